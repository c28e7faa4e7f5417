"""Runs the decoder over trials and over hands that mean nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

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
from training.decoder.trials import Signs, Trial, made_up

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
def _lstm(folder: Path) -> Lstm:
    return Lstm(folder)


def believe(frames: Iterable[Observation], lstm_folder: Path | None) -> Video:
    """With no folder, as the fallback does."""
    if lstm_folder is None:
        return [(frame, fallback_beliefs(frame)) for frame in frames]
    lstm = _lstm(lstm_folder)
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


def outcome(trial: Trial, video: Video, model: Model) -> Outcome:
    """The cast's jutsu stands among the starter table's. The near miss's stands alone."""
    table = [jutsu(signs) for signs in {*_starter(), trial.signs}]
    events = decode(Task(_SETTINGS, table), model, video)
    casts = [event for event in events if isinstance(event, Cast)]
    fired = [cast.jutsu.signs for cast in casts] == [trial.signs]
    near = decode(Task(_SETTINGS, [jutsu(trial.near_miss)]), model, video)
    return Outcome(
        fired,
        wrong=any(cast.jutsu.signs != trial.signs for cast in casts),
        near_miss_fired=any(isinstance(event, Cast) for event in near),
        delay_s=casts[0].t - trial.last_began_t if fired else None,
        stray_miss=fired and any(isinstance(event, Miss) for event in events),
    )


@cache
def bait() -> Task:
    """So many short jutsus that chance casts, which no real table shows, can be counted."""
    rng = np.random.default_rng(0)
    signs = {made_up(SEALS, 3, rng) for _ in range(1000)}
    signs |= {made_up(GESTURES, 3, rng) for _ in range(500)}
    return Task(_SETTINGS, [jutsu(one) for one in sorted(signs)])


def chance_casts(video: Video, model: Model) -> list[Cast]:
    return [event for event in decode(bait(), model, video) if isinstance(event, Cast)]
