"""What vision makes of a frame. Holds no pixels."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Box:
    """Centre and size, as fractions of the frame's width and height."""

    cx: float
    cy: float
    w: float
    h: float


@dataclass(frozen=True, slots=True)
class Hand:
    landmarks: Floats  # 21 x 3: x and y as fractions of the frame, z on the scale of x
    embedding: Floats  # 20 distances between landmarks, of unit length


@dataclass(frozen=True, slots=True)
class Palm:
    """A point on the hand to steer by: measured in this very frame, and not smoothed."""

    x: float  # as a fraction of the frame's width
    y: float  # and of its height
    size: float  # the hand's, in frame heights


@dataclass(frozen=True, slots=True)
class Observation:
    t: float
    box: Box | None = None  # round the hand, or joined hands, that the scores are about
    hands: tuple[Hand, ...] = ()  # up to two; hands that make no sign may have a box and none
    # Probability per held sign, taught ones too. What is left of 1 is "no sign".
    scores: Mapping[str, float] = field(default_factory=dict)
    brightness: float = 0.5  # the frame's mean, 0 to 1
    aspect: float = 4 / 3  # the frame's width over its height
    track: int | None = None  # the same for as long as the box is round the same hands
    palm: Palm | None = None  # only while `Vision.steering`

    @property
    def best(self) -> str | None:
        """The likeliest real sign; None if no hand was found, or in video none worth reading."""
        return max(self.scores, key=self.scores.__getitem__, default=None)
