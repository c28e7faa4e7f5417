"""Runs the decoder over trials and over hands that mean nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations

import numpy as np

from jutsud import paths
from jutsud.recognizers.lstm import Lstm
from jutsud.recognizers.parameters import load_model
from jutsud.sequence.decoder import Decoder, Task
from jutsud.sequence.events import Cast, Event, Miss
from jutsud.sequence.evidence import Beliefs, fallback_beliefs
from jutsud.sequence.model import CostModel
from jutsud.signs import GESTURES, SEALS
from jutsud.table.loading import load_table
from jutsud.table.model import Jutsu, Key, Settings, Table
from jutsud.vision.observation import Observation
from training.corpus import FOLDS
from training.decoder import traces
from training.decoder.trials import CastTrial, Signs, made_up

RECOGNIZERS = "lstm", "mlp"
Video = Sequence[tuple[Observation, Beliefs]]
_SETTINGS = Settings()


@dataclass(frozen=True, slots=True)
class Outcome:
    fired: bool  # the right jutsu, once, and no other
    wrong: bool  # another jutsu fired
    near_miss_fired: bool
    delay_s: float | None
    stray_miss: bool  # it fired, and yet a miss was told


@cache
def _lstm(fold: str) -> Lstm:
    return Lstm(traces.left_out(fold))


def model_without(fold: str, recognizer: str) -> CostModel:
    return load_model(recognizer, traces.left_out(fold))


def believe(frames: Iterable[Observation], recognizer: str, fold: str) -> Video:
    """The LSTM is the one that never saw that fold."""
    if recognizer == "mlp":
        return [(frame, fallback_beliefs(frame)) for frame in frames]
    lstm = _lstm(fold)
    lstm.reset()
    return [(frame, lstm.step(frame)) for frame in frames]


@cache
def jutsu(signs: Signs) -> Jutsu:
    return Jutsu(name=" ".join(signs), signs=signs, do=(Key(chord=("a",)),))


@cache
def _starter() -> list[Signs]:
    return [one.signs for one in load_table(paths.STARTER_TABLE).jutsus.values()]


def decode(task: Task, model: CostModel, video: Video) -> list[Event]:
    decoder = Decoder(task, model)
    return [event for step in video for event in decoder.step(*step)] + decoder.finish()


def events(
    table: Table, frames: Iterable[Observation], fold: str, recognizer: str = "lstm"
) -> list[Event]:
    """By what was fitted without that fold."""
    task, video = Task(table.settings, table.active(None)), believe(frames, recognizer, fold)
    return decode(task, model_without(fold, recognizer), video)


def outcome(
    trial: CastTrial, video: Video, model: CostModel, confidence: float = _SETTINGS.confidence
) -> Outcome:
    """The cast's jutsu stands among the starter table's. The near miss's stands alone."""
    settings = Settings(confidence=confidence)
    table = [jutsu(signs) for signs in dict.fromkeys([*_starter(), trial.signs])]
    decoded = decode(Task(settings, table), model, video)
    casts = [event for event in decoded if isinstance(event, Cast)]
    fired = [cast.jutsu.signs for cast in casts] == [trial.signs]
    near = decode(Task(settings, [jutsu(trial.near_miss)]), model, video)
    return Outcome(
        fired,
        wrong=any(cast.jutsu.signs != trial.signs for cast in casts),
        near_miss_fired=any(isinstance(event, Cast) for event in near),
        delay_s=casts[0].t - trial.last_began_t if fired else None,
        stray_miss=fired and any(isinstance(event, Miss) for event in decoded),
    )


def figures(
    tried: Iterable[tuple[str, CastTrial]],
    recognizer: str,
    confidence: float = _SETTINGS.confidence,
) -> Iterator[tuple[str, str]]:
    """For each condition and person. Each trial comes with the fold that left its person out."""
    groups = defaultdict(list)
    for fold, trial in tried:
        video = believe(trial.frames, recognizer, fold)
        one = outcome(trial, video, model_without(fold, recognizer), confidence)
        groups[f"{trial.condition}, {trial.person}"].append(one)
        if trial.person in FOLDS:
            groups[f"{trial.condition}, all seals"].append(one)
    for name, own in sorted(groups.items()):
        delays = [1000 * one.delay_s for one in own if one.delay_s is not None] or [np.nan]
        yield (
            name,
            f"of {len(own)}, fired {np.mean([o.fired for o in own]):.1%}, "
            f"another jutsu {sum(o.wrong for o in own)}, "
            f"near misses fired {np.mean([o.near_miss_fired for o in own]):.1%}, "
            f"fired and told a miss {sum(o.stray_miss for o in own)}, "
            f"delay {np.median(delays):.0f} ms, 95th percentile {np.percentile(delays, 95):.0f} ms",
        )


@cache
def _baits() -> list[Task]:
    rng = np.random.default_rng(0)
    triples = {made_up(SEALS, 3, rng) for _ in range(1000)}
    triples |= {made_up(GESTURES, 3, rng) for _ in range(500)}
    pairs = set(permutations(SEALS, 2))
    return [Task(_SETTINGS, [jutsu(one) for one in sorted(signs)]) for signs in (triples, pairs)]


def chance_casts(video: Video, model: CostModel, confidence: float = _SETTINGS.confidence) -> int:
    """No real table fires by chance often enough to count, so these hold 1,200 short jutsus."""
    settings = Settings(confidence=confidence)
    runs = (decode(replace(bait, settings=settings), model, video) for bait in _baits())
    return sum(isinstance(event, Cast) for run in runs for event in run)
