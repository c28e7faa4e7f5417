"""A right hand's bones: fingers along y, palm facing z, thumb towards x. A left hand is its mirror.

Points 0 to 20 are MediaPipe's landmarks; two more mark the heel of the palm. Each digit has four
angles. A finger's: knuckle bend, spread towards the thumb, and the bends of its two other joints.
The thumb's: swing round to the front of the palm, angle from the index, and its two bends.
"""

from dataclasses import dataclass

import numpy as np

from training.render.geometry import Array, Rng, compiled

POINTS = 23
THUMB_TIP, INDEX_TIP, MIDDLE_TIP, RING_TIP, LITTLE_TIP = 4, 8, 12, 16, 20

_ROOTS = np.array(
    [(2.8, 2.8, 1.7), (2.3, 8.1, 0.5), (0.15, 8.4, 0.05), (-1.75, 7.7, 0.45), (-3.5, 6.6, 1.15)]
)
_HEEL = np.array([(1.4, 2.0, 0.6), (-2.0, 2.0, 0.6)])
_LENGTHS = np.array(
    [(3.3, 3.35, 1.9), (4.5, 2.45, 1.7), (4.7, 2.75, 1.75), (4.3, 2.65, 1.7), (3.45, 2.05, 1.6)]
)
# Each digit is rolled a little about its length, so that a closing hand's tips converge.
_ROLLS = np.radians([-25.0, -2.0, 0.0, 3.0, 8.0])
LOWEST = np.radians([(-15, 5, -20, -35)] + [(-30, -s, -6, -12) for s in (20, 28, 30, 62)])
HIGHEST = np.radians([(125, 75, 70, 85)] + [(98, s, 112, 85) for s in (42, 28, 20, 18)])

# The flesh, as tapered capsules: three for each digit, then the palm.
CAPSULES = np.array(
    [(4 * digit + bone, 4 * digit + bone + 1) for digit in range(5) for bone in (1, 2, 3)]
    + [(21, 5), (0, 9), (22, 13), (22, 17), (0, 1)]
)
RADII = np.array([
    1.9,
    1.7, 1.25, 1.0, 0.85,
    1.15, 0.92, 0.8, 0.7,
    1.2, 0.95, 0.82, 0.72,
    1.1, 0.88, 0.77, 0.68,
    1.05, 0.78, 0.7, 0.62,
    1.7, 1.7,
])  # fmt: skip


@dataclass(frozen=True, slots=True)
class Build:
    """One person's proportions."""

    palm: Array  # scale across, along and through
    lengths: Array  # digits x bones, cm
    girth: float

    @classmethod
    def average(cls) -> "Build":
        return cls(np.ones(3), _LENGTHS, 1.0)

    @classmethod
    def random(cls, rng: Rng) -> "Build":
        girth = rng.uniform(0.88, 1.14)
        palm = np.array([girth**0.5 * rng.uniform(0.94, 1.07), rng.uniform(0.96, 1.08), 1.0])
        return cls(palm, _LENGTHS * rng.uniform(0.9, 1.07) * rng.normal(1, 0.02, (5, 1)), girth)

    @property
    def fixed(self) -> Array:
        """The points that move with the palm alone: the digits' roots, then the heel."""
        return np.asarray(np.concatenate([_ROOTS, _HEEL]) * self.palm)


@compiled
def spin(axes: Array, about: int, angle: float) -> None:
    """Turns a frame about one of its own axes, in place."""
    a, b = (about + 1) % 3, (about + 2) % 3
    cos, sin = np.cos(angle), np.sin(angle)
    for row in range(3):
        p, q = axes[row, a], axes[row, b]
        axes[row, a], axes[row, b] = cos * p + sin * q, cos * q - sin * p


@compiled
def articulate(
    rotation: Array, wrist: Array, angles: Array, fixed: Array, lengths: Array
) -> tuple[Array, Array, Array]:
    """The points, the frames of the digits' 15 bones, and the axis that each angle turns about."""
    points, frames, hinges = np.empty((POINTS, 3)), np.empty((15, 3, 3)), np.empty((5, 4, 3))
    points[0] = wrist
    for index, point in enumerate((1, 5, 9, 13, 17, 21, 22)):
        for row in range(3):
            points[point, row] = wrist[row]
            for column in range(3):
                points[point, row] += rotation[row, column] * fixed[index, column]
    for digit in range(5):
        axes = rotation.copy()
        for hinge in range(4):
            about, sign = 0, 1.0
            if hinge == 1:
                about, sign = 2, -1.0
            elif hinge == 0 and digit == 0:
                about, sign = 1, -1.0
            elif hinge == 0:
                spin(axes, 1, _ROLLS[digit])
            for row in range(3):
                hinges[digit, hinge, row] = sign * axes[row, about]
            spin(axes, about, sign * angles[digit, hinge])
            if hinge == 1 and digit == 0:
                spin(axes, 1, _ROLLS[0])
            if hinge:
                point = 4 * digit + hinge
                frames[3 * digit + hinge - 1] = axes
                for row in range(3):
                    reach = axes[row, 1] * lengths[digit, hinge - 1]
                    points[point + 1, row] = points[point, row] + reach
    return points, frames, hinges
