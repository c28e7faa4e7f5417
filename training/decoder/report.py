"""The decoder's figures, from the traces. Each fold is judged by what was fitted without it."""

import time
from collections.abc import Iterator, Sequence

import numpy as np
from rich.progress import track

from jutsud import paths
from jutsud.rules import Rules
from jutsud.sequence.decoder import Task
from jutsud.sequence.events import Cast, Event, Miss
from jutsud.signs import SEALS
from jutsud.table.loading import load_table
from jutsud.table.model import Table
from training.corpus import FOLDS
from training.decoder import judge, trials

_SEED = 2  # not the fit's
_LOWER_CONFIDENCES = 0.6, 0.5, 0.4, 0.3, 0.2, 0.1
_HIGHER_CONFIDENCES = 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9


def _casts(recognizer: str, confidence: float, count: int) -> Iterator[str]:
    folds = track(FOLDS, f"Casts, {recognizer}")
    tried = ((fold, trial) for fold in folds for trial in trials.trials(fold, count, _SEED))
    return map(": ".join, judge.figures(tried, recognizer, confidence))


def _idle_events(
    recognizer: str, idle: Sequence[judge.Video], table: Table, confidence: float
) -> list[Event]:
    """With all its profiles in force at once."""
    settings = table.settings.model_copy(update={"confidence": confidence})
    task = Task(settings, list({one.signs: one for one in table.all_jutsus()}.values()))
    models = (judge.model_without(fold, recognizer) for fold in FOLDS)
    return [
        e
        for model, video in zip(models, idle, strict=True)
        for e in judge.decode(task, model, video)
    ]


def _margins(recognizer: str, idle: Sequence[judge.Video]) -> Iterator[str]:
    for path in [paths.STARTER_TABLE, *sorted(paths.EXAMPLES.glob("*.yaml"))]:
        table = load_table(path)
        runs = [_idle_events(recognizer, idle, table, c) for c in _LOWER_CONFIDENCES]
        casts = [sum(isinstance(event, Cast) for event in events) for events in runs]
        misses = sum(isinstance(event, Miss) for event in runs[0])
        yield f"{path.name}: {misses} misses; casts at confidence {_LOWER_CONFIDENCES}: {casts}"


def _cpu() -> Iterator[str]:
    """All that follows vision, with the LSTM, while seals are cast without a rest."""
    rng = np.random.default_rng(_SEED)
    frames = trials.timed([f for one in trials.trials(FOLDS[0], 60, _SEED) for f in one.frames])
    starter = load_table(paths.STARTER_TABLE)
    tables = {"the starter table": starter}
    for name, lengths in (("3 to 8", (3, 9)), ("3", (3, 4))):
        made = (trials.made_up(SEALS, int(rng.integers(*lengths)), rng) for _ in range(9000))
        jutsus = map(judge.jutsu, list(dict.fromkeys(made))[:1000])
        many = starter.model_copy(update={"jutsus": {one.name: one for one in jutsus}})
        tables[f"1,000 jutsus of {name} seals"] = many
    for name, table in tables.items():
        rules, began_s = Rules(table), time.process_time()
        for frame in frames:
            rules.step(frame)
            rules.progress()
        yield f"CPU, {name}: {1000 * (time.process_time() - began_s) / len(frames):.2f} ms a frame"


def report(count: int) -> Iterator[str]:
    """`count` casts of each person in each condition."""
    most_chance_casts = None
    for recognizer in judge.RECOGNIZERS:
        idle = [judge.believe(trials.background(fold), recognizer, fold) for fold in FOLDS]
        yield from (f"{recognizer}, {line}" for line in _margins(recognizer, idle))
        # The fallback is judged again with `confidence` raised until it is as safe as the LSTM.
        for confidence in _HIGHER_CONFIDENCES:
            chance = sum(
                judge.chance_casts(video, judge.model_without(fold, recognizer), confidence)
                for video, fold in zip(idle, FOLDS, strict=True)
            )
            most_chance_casts = chance if most_chance_casts is None else most_chance_casts
            if confidence == _HIGHER_CONFIDENCES[0] or chance <= most_chance_casts:
                name = f"{recognizer} at confidence {confidence}"
                yield f"{name}: {chance} chance casts with 1,200 short jutsus"
                yield from (f"{name}, {line}" for line in _casts(recognizer, confidence, count))
            if chance <= most_chance_casts:
                break
    yield from _cpu()
