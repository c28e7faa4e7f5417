"""Spliced casts through vision and the decoder, each after a rest in which vision dozes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from rich.progress import track

from jutsud.capture.frame import FPS
from jutsud.signs import GESTURES, SEALS
from jutsud.vision.observation import Observation
from jutsud.vision.pipeline import Vision
from training import corpus, splice
from training.decoder import judge, trials
from training.watching import watch

_REST_FRAMES = 4 * FPS
_picture = lru_cache(1500)(splice.picture)


def _observe(vision: Vision, shown: Sequence[corpus.Photo | None]) -> list[Observation]:
    seen = watch(vision, map(_picture, [*[None] * _REST_FRAMES, *shown]))
    return [replace(one, t=one.t - _REST_FRAMES / FPS) for one in seen]


def _trials(fold: str, count: int) -> Iterator[trials.CastTrial]:
    """In each condition, `count` casts of the fold's person and a third as many of gestures."""
    rng = np.random.default_rng(corpus.FOLDS.index(fold))
    observe = partial(_observe, Vision(corpus.fold_models(fold)))
    for person, known, share in ((fold, SEALS, 1), ("gestures", GESTURES, 3)):
        takes = splice.photo_takes(
            p for p in corpus.photos() if p.fold == fold and p.label in known
        )
        for condition in (trials.SPLICED, trials.QUICK):
            yield from trials.spliced(condition, person, takes, observe, count // share, rng)


def measure(count: int) -> dict[str, str]:
    tried = [(fold, one) for fold in track(corpus.FOLDS, "Casts") for one in _trials(fold, count)]
    return {
        f"{recognizer}, {name}": figure
        for recognizer in judge.RECOGNIZERS
        for name, figure in judge.figures(tried, recognizer)
    }
