"""Bends the shipped network's scores towards the player's own examples, near them alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from jutsud.learn.anchors import place
from jutsud.signs import CLASSES
from jutsud.vision.observation import Floats
from jutsud.vision.reader import CropReading

_EDGE = 0.1  # of likeness: from where an example has no say to where it has all
_SHARPNESS = 30.0


@dataclass(frozen=True)
class PersonalAdapter:
    learned: NDArray[np.str_]  # the signs that have examples
    centre: Floats
    axes: Floats
    examples: Floats  # of unit length, one sign's after another's
    starts: NDArray[np.intp]  # each sign's first example
    reach: Floats  # per sign, the likeness below which it has no say

    @cached_property
    def signs(self) -> tuple[str, ...]:
        return tuple(sign for sign in self.learned.tolist() if sign not in CLASSES)

    @cached_property
    def _columns(self) -> NDArray[np.intp]:
        return np.array([(CLASSES + self.signs).index(sign) for sign in self.learned])

    def adjust(self, reading: CropReading) -> Floats:
        point = place(reading.features, self.centre, self.axes)
        likeness = np.maximum.reduceat(self.examples @ point, self.starts)
        say = np.clip((likeness - self.reach) / _EDGE, 0, 1)
        votes = np.exp(_SHARPNESS * (likeness - likeness.max()))
        claims = say * votes / votes.sum()
        scores = np.zeros(len(CLASSES) + len(self.signs), np.float32)
        scores[: len(CLASSES)] = reading.scores * max(0.0, 1 - claims.sum())
        scores[self._columns] += claims
        return scores
