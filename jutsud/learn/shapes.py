"""Two opinions on a crop: what the shipped models read, and how like other crops it is.

Likeness runs up to 1. On the corpus, one person's frames of one seal in one sitting have 0.7 or
more, and frames of two seals under 0.4; in poor pictures ram and tiger reach 0.6.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from jutsud.learn.anchors import Anchors, place
from jutsud.learn.readings import Readings
from jutsud.signs import CONFUSABLE, HELD_SIGNS, NO_SIGN, TWINS
from jutsud.vision.observation import Floats

SAME_SHAPE = 0.8  # likeness above which two crops cannot be told apart
RELATED = 0.4  # and below which they are of two signs

_READ = 0.5  # the score from which a crop counts as read
_NEIGHBOURS = 3  # likeness to a set is that to its third nearest crop, so one stray counts nothing
_TWINS = [HELD_SIGNS.index(seal) for seal in TWINS]
_CHIN_ON_FIST = frozenset({NO_SIGN, "fist"})

Mask = NDArray[np.bool_]


def are_look_alikes(sign: str, other: str) -> bool:
    return {sign, other} in CONFUSABLE or {sign, other} == _CHIN_ON_FIST


def sign_read(scores: Floats) -> tuple[str, float]:
    """The shipped models' answer and its score. Ram and tiger pool theirs, as they split a lead."""
    top = int(scores[: len(HELD_SIGNS)].argmax())
    score = float(scores[_TWINS].sum() if top in _TWINS else scores[top])
    return HELD_SIGNS[top] if score >= _READ else NO_SIGN, score


def likeness(points: Floats, others: Floats) -> Floats:
    """Of each point to a set of crops x views, by each crop's nearer view. -1 for an empty set."""
    if not len(others):
        return np.full(len(points), -1, np.float32)
    each = (points @ others.reshape(-1, others.shape[-1]).T).reshape(-1, *others.shape[:2])
    return np.sort(each.max(axis=2), axis=1)[:, -min(_NEIGHBOURS, len(others))]


@dataclass(frozen=True, slots=True)
class Shapes:
    """Of some crops."""

    views: Floats  # crops x 2 x values: as taken and mirrored
    scores: Floats  # crops x CLASSES
    read: NDArray[np.str_]  # as `sign_read` answers
    sureness: Floats
    typicality: Floats  # crops x HELD_SIGNS: likeness to how most people make each

    @classmethod
    def of(cls, readings: Readings, anchors: Anchors) -> Self:
        views = place(readings.features[:, :2], anchors.centre, anchors.axes)
        read, sureness = zip(*map(sign_read, readings.scores), strict=True)
        typicality = views[:, 0] @ anchors.typical.T
        return cls(views, readings.scores, np.array(read), np.array(sureness), typicality)

    def likeness_to(self, others: Floats) -> Floats:
        return likeness(self.views[:, 0], others)

    def score_of(self, sign: str) -> Floats:
        return _column(self.scores, sign)

    def typicality_of(self, sign: str) -> Floats:
        return _column(self.typicality, sign)


def _column(values: Floats, sign: str) -> Floats:
    """0 for a taught sign and for rest, which the shipped models cannot vouch for."""
    if sign in HELD_SIGNS:
        return values[:, HELD_SIGNS.index(sign)]
    return np.zeros(len(values), np.float32)
