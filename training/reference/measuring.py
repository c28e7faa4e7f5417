"""Splits the real seals, and scores what a model reads of those it was not trained on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from jutsud.signs import SEALS
from jutsud.vision.observation import Floats
from training.corpus import FOLDS, Photo

RANDOM = "random"
_TEST_SHARE = 0.2

Indices = NDArray[np.intp]
Figures = dict[str, float]
Results = Iterator[tuple[str, Figures]]  # by split, each as soon as it is known


@dataclass(frozen=True, slots=True)
class Split:
    name: str
    train: Indices
    test: Indices


class Contender(Protocol):
    """Is given the photos when it is made, and from then on their indices."""

    threshold: float  # below which its author takes a reading for no sign

    def fit(self, train: Indices) -> None:
        """From the start: it keeps nothing of an earlier split."""

    def read(self, test: Indices) -> Floats:
        """A score for each seal in each photo; all zero where it finds no hand."""


def held_out(count: int, seed: int) -> NDArray[np.bool_]:
    """True for a random fifth."""
    return np.random.default_rng(seed).permutation(count) < _TEST_SHARE * count


def splits(photos: Sequence[Photo], seed: int) -> Iterator[Split]:
    """A fifth of the frames at random, then each person who has a fold."""
    seal = np.array([photo.label in SEALS for photo in photos])
    drawn = held_out(len(photos), seed)
    yield Split(RANDOM, np.flatnonzero(~drawn), np.flatnonzero(drawn & seal))
    for fold in FOLDS:
        own = seal & [photo.person == fold for photo in photos]
        if own.any():
            yield Split(fold, np.flatnonzero([p.fold != fold for p in photos]), np.flatnonzero(own))


def figures(scores: Floats, labels: Sequence[str], threshold: float) -> Figures:
    found = scores.any(axis=1)
    right = found & (np.array(SEALS)[scores.argmax(axis=1)] == labels)
    return {
        "frames": len(labels),
        "top-1": float(right.mean()),
        "hand found": float(found.mean()),
        "top-1 where found": float(right.sum() / max(found.sum(), 1)),
        "right and over threshold": float((right & (scores.max(axis=1) >= threshold)).mean()),
    }


def measure(
    make: Callable[[Sequence[Photo]], Contender], photos: Sequence[Photo], seed: int
) -> Results:
    model = make(photos)
    for split in splits(photos, seed):
        model.fit(split.train)
        labels = [photos[index].label for index in split.test]
        yield split.name, figures(model.read(split.test), labels, model.threshold)
