"""Spliced casts through the whole pipeline, for the LSTM beside the fallback."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from rich.progress import track

from jutsud import paths
from jutsud.capture.frame import FPS, Image
from jutsud.rules import Rules
from jutsud.sequence.events import Cast, Event
from jutsud.signs import GESTURES
from jutsud.table.loading import load_table
from jutsud.table.model import Table
from jutsud.vision.observation import Observation
from jutsud.vision.pipeline import Vision
from training import corpus, splice
from training.watching import watch

RECOGNIZERS = {"LSTM": "lstm", "fallback": "mlp"}
_TARGET = "target"
_picture = lru_cache(1500)(splice.picture)


class Judge:
    """One fold's models."""

    def __init__(self, fold: str) -> None:
        self.vision = Vision(corpus.fold_models(fold))
        self._models = corpus.fold_models(fold)

    def watch(self, images: Iterable[Image]) -> list[Observation]:
        return watch(self.vision, images)

    def events(self, table: Table, seen: Sequence[Observation]) -> dict[str, list[Event]]:
        def play(recognizer: str) -> list[Event]:
            settings = table.settings.model_copy(update={"recognizer": recognizer})
            rules = Rules(table.model_copy(update={"settings": settings}), self._models)
            return list(rules.play(seen))

        return {name: play(recognizer) for name, recognizer in RECOGNIZERS.items()}


@dataclass(frozen=True, slots=True)
class Trial:
    group: str
    signs: tuple[str, ...]
    recognizer: str
    fired: bool  # the right jutsu, once, and no other
    wrong: bool
    delay_s: float | None
    near_miss_fired: bool


def _with_target(starter: Table, signs: tuple[str, ...]) -> Table:
    others = {name: jutsu for name, jutsu in starter.jutsus.items() if jutsu.signs != signs}
    target = next(iter(others.values())).model_copy(update={"name": _TARGET, "signs": signs})
    return starter.model_copy(update={"jutsus": others | {_TARGET: target}})


def _sequence(starter: Table, known: list[str], rng: np.random.Generator) -> tuple[str, ...]:
    """A jutsu of the starter table, or more often one made up now."""
    possible = [j.signs for j in starter.jutsus.values() if set(j.signs) <= set(known)]
    possible = [signs for signs in possible if len(signs) <= 6]
    if possible and rng.random() < 0.4:
        return possible[rng.integers(len(possible))]
    steps = rng.integers(1, len(known), rng.integers(3, 7))  # never the same sign twice running
    return tuple(known[index] for index in (steps.cumsum() + rng.integers(len(known))) % len(known))


def _spoiled(signs: tuple[str, ...], known: list[str], rng: np.random.Generator) -> tuple[str, ...]:
    at = int(rng.integers(len(signs)))
    instead = () if rng.random() < 0.5 else (str(rng.choice([s for s in known if s != signs[at]])),)
    return signs[:at] + instead + signs[at + 1 :]


def _film(
    signs: Sequence[str], takes: splice.Takes[corpus.Photo], rng: np.random.Generator
) -> tuple[list[Image], float]:
    """The frames, and the time of the last sign's first. Half the signs follow a plain cut, and
    the rest a frame or two with no hands, or a frame of some other sign."""
    frames: list[corpus.Photo | None] = [None] * 2
    for sign in signs:
        if (chance := rng.random()) < 0.25:
            frames += [None] * int(rng.integers(1, 3))
        elif chance < 0.5:
            frames += takes.hold(str(rng.choice([s for s in takes.signs if s != sign])), 1, rng)
        began_t = len(frames) / FPS
        frames += takes.hold(sign, int(rng.integers(*splice.HOLD_FRAMES, endpoint=True)), rng)
    return [_picture(photo) for photo in [*frames, None, None, None]], began_t


def _holds(signs: tuple[str, ...], part: tuple[str, ...]) -> bool:
    return any(signs[at : at + len(part)] == part for at in range(len(signs)))


def trials(count: int, seed: int = 0) -> list[Trial]:
    """`count` casts of each left-out person's seals, and as many of gestures in all."""
    starter, rng, done = load_table(paths.STARTER_TABLE), np.random.default_rng(seed), []
    for fold in corpus.FOLDS:
        judge, own = Judge(fold), [photo for photo in corpus.photos() if photo.fold == fold]
        seals = splice.photo_takes(p for p in own if p.label not in GESTURES)
        gestures = splice.photo_takes(p for p in own if p.label in GESTURES)
        plan = [(fold, seals)] * count + [("gestures", gestures)] * (count // 3)
        for group, takes in track(plan, f"Casts, {fold}"):
            signs = _sequence(starter, takes.signs, rng)
            table, spoiled = _with_target(starter, signs), _spoiled(signs, takes.signs, rng)
            images, began_t = _film(signs, takes, rng)
            whole = judge.events(table, judge.watch(images))
            near = judge.events(table, judge.watch(_film(spoiled, takes, rng)[0]))
            for name in RECOGNIZERS:
                casts = [event for event in whole[name] if isinstance(event, Cast)]
                fired = [cast.jutsu.name for cast in casts] == [_TARGET]
                wrong = any(cast.jutsu.name != _TARGET for cast in casts)
                # What is left of a spoiled cast may spell another jutsu, which rightly fires.
                slipped = any(
                    isinstance(e, Cast) and not _holds(spoiled, e.jutsu.signs) for e in near[name]
                )
                delay_s = casts[0].t - began_t if fired else None
                done.append(Trial(group, signs, name, fired, wrong, delay_s, slipped))
    return done


def summarise(done: Sequence[Trial]) -> dict[str, str]:
    groups = defaultdict(list)
    for trial in done:
        groups[f"{trial.group}, {trial.recognizer}"].append(trial)
        groups[f"all, {trial.recognizer}"].append(trial)
        if trial.group == "p1" and "ram" not in trial.signs:  # p1's ram is most people's tiger
            groups[f"p1 with no ram, {trial.recognizer}"].append(trial)
    figures = {}
    for name, own in sorted(groups.items()):
        delays = [1000 * trial.delay_s for trial in own if trial.delay_s is not None]
        figures[f"{len(own)} spliced casts, {name}"] = (
            f"fired {np.mean([t.fired for t in own]):.1%}, "
            f"another jutsu {np.mean([t.wrong for t in own]):.1%}, "
            f"near misses fired {np.mean([t.near_miss_fired for t in own]):.1%}, "
            f"delay {np.median(delays):.0f} ms, 95th percentile {np.percentile(delays, 95):.0f} ms"
        )
    return figures
