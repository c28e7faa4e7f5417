"""Runs the decoder over trials and over hands that mean nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations

import numpy as np

from jutsud import paths
from jutsud.recognizers.lstm import Lstm
from jutsud.sequence.decoder import Decoder, Task
from jutsud.sequence.events import Cast, Event, Miss
from jutsud.sequence.evidence import Beliefs, fallback_beliefs
from jutsud.sequence.model import Model
from jutsud.signs import GESTURES, SEALS
from jutsud.table.loading import load_table
from jutsud.table.model import Jutsu, Key, Settings
from jutsud.vision.observation import Observation
from training.decoder import traces
from training.decoder.trials import Signs, Trial, made_up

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


def decode(task: Task, model: Model, video: Video) -> list[Event]:
    decoder = Decoder(task, model)
    return [event for step in video for event in decoder.step(*step)] + decoder.finish()


def outcome(
    trial: Trial, video: Video, model: Model, confidence: float = _SETTINGS.confidence
) -> Outcome:
    """The cast's jutsu stands among the starter table's. The near miss's stands alone."""
    settings = Settings(confidence=confidence)
    table = [jutsu(signs) for signs in dict.fromkeys([*_starter(), trial.signs])]
    events = decode(Task(settings, table), model, video)
    casts = [event for event in events if isinstance(event, Cast)]
    fired = [cast.jutsu.signs for cast in casts] == [trial.signs]
    near = decode(Task(settings, [jutsu(trial.near_miss)]), model, video)
    return Outcome(
        fired,
        wrong=any(cast.jutsu.signs != trial.signs for cast in casts),
        near_miss_fired=any(isinstance(event, Cast) for event in near),
        delay_s=casts[0].t - trial.last_began_t if fired else None,
        stray_miss=fired and any(isinstance(event, Miss) for event in events),
    )


@cache
def _baits() -> list[Task]:
    rng = np.random.default_rng(0)
    triples = {made_up(SEALS, 3, rng) for _ in range(1000)}
    triples |= {made_up(GESTURES, 3, rng) for _ in range(500)}
    pairs = set(permutations(SEALS, 2))
    return [Task(_SETTINGS, [jutsu(one) for one in sorted(signs)]) for signs in (triples, pairs)]


def chance_casts(video: Video, model: Model, confidence: float = _SETTINGS.confidence) -> int:
    """No real table fires by chance often enough to count, so these hold 1,200 short jutsus."""
    settings = Settings(confidence=confidence)
    events = (
        e for bait in _baits() for e in decode(replace(bait, settings=settings), model, video)
    )
    return sum(isinstance(event, Cast) for event in events)
