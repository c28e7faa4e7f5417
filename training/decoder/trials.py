"""Casts to judge the decoder by, spliced from the traces' takes or cut from rendered clips."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeVar

import numpy as np

from jutsud import paths
from jutsud.capture.frame import FPS
from jutsud.sequence.model import LOOK_ALIKES
from jutsud.signs import GESTURES, HELD_SIGNS, SEALS
from jutsud.table.loading import load_table
from jutsud.vision.observation import Observation
from training import corpus, splice
from training.decoder import traces

T = TypeVar("T")
Signs = tuple[str, ...]
Rng = np.random.Generator
NO_HANDS = Observation(0)
SPLICED, QUICK, DEGRADED = "spliced", "spliced, three a second", "spliced, poor cameras"
_RENDERED_SHARE = 0.2  # of the runs of signs in a clip, which overlap


@dataclass(frozen=True, slots=True)
class CastTrial:
    condition: str
    person: str  # a fold's, or "gestures", or "rendered"
    signs: Signs
    near_miss: Signs  # a jutsu of which those frames leave a sign out, or show another
    frames: Sequence[Observation]
    last_began_t: float


def takes(fold: str, kind: traces.Kind, signs: Signs) -> splice.Takes[Observation]:
    own = [one for one in traces.load(fold) if one.kind == kind and one.labels[0] in signs]
    return splice.Takes((one.labels[0], one.frames) for one in own)


def timed(frames: Sequence[Observation]) -> list[Observation]:
    return [replace(frame, t=n / FPS) for n, frame in enumerate(frames)]


def background(fold: str) -> list[Observation]:
    """The fold's clips and its third of the sign language, as one video."""
    (signing,) = traces.load(traces.SIGNING)
    third, at = len(signing.frames) // len(corpus.FOLDS), corpus.FOLDS.index(fold)
    clips = [f for one in traces.load(fold) if one.kind == "background" for f in one.frames]
    return timed([*signing.frames[at * third : (at + 1) * third], *clips])


def made_up(known: Sequence[str], length: int, rng: Rng) -> Signs:
    """Never the same sign twice running."""
    places = rng.integers(1, len(known), length).cumsum() + rng.integers(len(known))
    return tuple(known[place] for place in places % len(known))


def _near_miss(signs: Signs, rng: Rng) -> Signs:
    known = GESTURES if signs[0] in GESTURES else SEALS
    left_out = rng.random() < 0.5
    at = int(rng.integers(len(signs) + left_out))
    barred = {*signs[max(at - 1, 0) : at + 2 - left_out]}
    if not left_out and signs[at] in LOOK_ALIKES:
        barred.add(LOOK_ALIKES[signs[at]][0])
    sign = str(rng.choice([sign for sign in known if sign not in barred]))
    return (*signs[:at], sign, *signs[at + (not left_out) :])


def spliced(
    condition: str,
    person: str,
    source: splice.Takes[T],
    observe: Callable[[list[T | None]], Sequence[Observation]],
    count: int,
    rng: Rng,
) -> Iterator[CastTrial]:
    """Two in five are jutsus of the starter table, and the rest are made up."""
    starter = [j.signs for j in load_table(paths.STARTER_TABLE).jutsus.values() if len(j.signs) < 7]
    possible = [signs for signs in starter if set(signs) <= set(source.signs)]
    for _ in range(count):
        signs = made_up(source.signs, int(rng.integers(3, 7)), rng)
        if possible and rng.random() < 0.4:
            signs = possible[rng.integers(len(possible))]
        shown, began_t = splice.cast(signs, source, condition == QUICK, rng)
        yield CastTrial(condition, person, signs, _near_miss(signs, rng), observe(shown), began_t)


def _as_video(shown: list[Observation | None]) -> list[Observation]:
    return timed([one or NO_HANDS for one in shown])


def _rendered(trace: traces.Trace, rng: Rng) -> Iterator[CastTrial]:
    """Runs of three to six signs, with the movements before and after it."""
    runs = [list(run) for _, run in groupby(range(len(trace.labels)), trace.labels.__getitem__)]
    holds = [run for run in runs if trace.labels[run[0]]]
    edges = [-1, *(n for run in holds for n in (run[0], run[-1])), len(trace.labels)]
    for first in range(len(holds)):
        for end in range(first + 3, min(first + 6, len(holds)) + 1):
            signs = tuple(trace.labels[run[0]] for run in holds[first:end])
            if set(signs) <= set(HELD_SIGNS) and rng.random() < _RENDERED_SHARE:
                start, stop = edges[2 * first] + 1, edges[2 * end + 1]
                frames = trace.frames[
                    (start + holds[first][0]) // 2 : (edges[2 * end] + stop + 2) // 2
                ]
                began_t = trace.frames[holds[end - 1][0]].t
                yield CastTrial(
                    trace.kind, "rendered", signs, _near_miss(signs, rng), frames, began_t
                )


def trials(fold: str, count: int, seed: int) -> Iterator[CastTrial]:
    """In each condition, `count` casts of the fold's person and a third as many of gestures."""
    rng = np.random.default_rng([seed, corpus.FOLDS.index(fold)])
    for condition in (SPLICED, QUICK, DEGRADED):
        for person, known, share in ((fold, SEALS, 1), ("gestures", GESTURES, 3)):
            source = takes(fold, "degraded take" if condition == DEGRADED else "take", known)
            yield from spliced(condition, person, source, _as_video, count // share, rng)
    for trace in traces.load(fold):
        if trace.kind.startswith("rendered"):
            yield from _rendered(trace, rng)
