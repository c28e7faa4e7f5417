"""Bends the shipped models' scores towards the player's own examples, near them alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from jutsud.learn.anchors import place
from jutsud.signs import CLASSES, NO_SIGN
from jutsud.vision.observation import Floats
from jutsud.vision.reader import CropReading

_KERNEL_SHARPNESS = 4.0
# A sign's fit is 1 at its examples, and 0 at other hands and far from everything.
_EVEN_FIT = 0.27  # the fit at which it weighs as much as the shipped models
# So much more where they read a sign that the player never showed, which must not suffer. A
# calibrated sign needs the most, as it is often that sign's nearest neighbour.
_TO_OVERRULE_CALIBRATED, _TO_OVERRULE_TAUGHT = 0.4, 0.2
_STEEPNESS = 6  # of the rise in its weight round that fit
_VOTE_SHARPNESS = 12.0  # between two learned signs, a lead of 0.1 gives odds of 3 to 1


def nearness(points: Floats, pivots: Floats) -> Floats:
    """1 where a point is on a pivot, falling towards 0 away from it."""
    return np.exp(_KERNEL_SHARPNESS * (points @ pivots.T - 1))


@dataclass(frozen=True)
class PersonalAdapter:
    learned: NDArray[np.str_]  # the signs that have examples
    centre: Floats
    axes: Floats
    pivots: Floats  # some of the examples, and the other hands that are most like them
    weights: Floats  # pivots x learned

    @cached_property
    def signs(self) -> tuple[str, ...]:
        return tuple(sign for sign in self.learned.tolist() if sign not in CLASSES)

    @cached_property
    def _columns(self) -> NDArray[np.intp]:
        return np.array([(CLASSES + self.signs).index(sign) for sign in self.learned])

    @cached_property
    def _unlearned(self) -> Floats:
        return np.array([c != NO_SIGN and c not in self.learned for c in CLASSES], np.float32)

    def adjust(self, reading: CropReading) -> Floats:
        point = place(reading.features, self.centre, self.axes)
        fits = nearness(point, self.pivots) @ self.weights
        top = fits.argmax()
        best, taught = float(fits[top]), self._columns[top] >= len(CLASSES)
        extra = _TO_OVERRULE_TAUGHT if taught else _TO_OVERRULE_CALIBRATED
        needed = _EVEN_FIT + extra * float(reading.scores @ self._unlearned)
        odds = (max(best, 0) / needed) ** _STEEPNESS
        weight = odds / (1 + odds)
        votes = np.exp(_VOTE_SHARPNESS * (fits - best))
        scores = np.zeros(len(CLASSES) + len(self.signs), np.float32)
        scores[: len(CLASSES)] = (1 - weight) * reading.scores
        scores[self._columns] += weight / votes.sum() * votes
        return scores
