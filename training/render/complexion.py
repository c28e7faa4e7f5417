"""Where a hand's nails, creases, knuckles and palm are, and one person's colours for them."""

from dataclasses import dataclass, replace

import numpy as np

from training.render.geometry import Array, Rng, smoothstep
from training.render.hand_mesh import FOREARM, PALM, RestHand
from training.render.skeleton import CAPSULES

_BLOTCHES = 6
_NAILS, _TIPS, _ARM = 1, 3, 5  # among the marks
# sRGB as BGR, from very light to very dark.
_TONES = np.array(
    [(200, 212, 244), (168, 188, 232), (135, 166, 216), (104, 138, 190), (72, 102, 152),
     (50, 68, 106), (36, 44, 66)]
) / 255  # fmt: skip
_PALM_LINES = (
    ((-4.2, 5.4), (-1.5, 6.0), (1.4, 7.6)),
    ((3.4, 6.4), (0.5, 5.3), (-2.8, 3.9)),
    ((3.2, 6.2), (0.6, 4.2), (0.1, 1.2)),
    ((-2.4, 0.4), (0.0, 0.6), (2.4, 0.4)),
)


@dataclass(frozen=True, slots=True)
class Complexion:
    colour: Array  # linear BGR
    marks: Array  # for each of `mark_maps`, the log of what it multiplies the colour by
    relief: float  # how far knuckles and tendons stand out
    gloss: float

    def without_blotches(self) -> "Complexion":
        marks = self.marks.copy()
        marks[-_BLOTCHES:] = 0
        return replace(self, marks=marks)

    def gloved(self, colour: Array, fingerless: bool) -> "Complexion":
        marks = np.zeros_like(self.marks)
        marks[-_BLOTCHES:] = 1.5 * self.marks[-_BLOTCHES:]
        marks[[_ARM, _NAILS, _TIPS] if fingerless else [_ARM]] = np.log(self.colour / colour)
        return Complexion(colour, marks, 0.0, self.gloss)

    @classmethod
    def random(cls, rng: Rng, darkness: float | None = None) -> "Complexion":
        u = rng.uniform
        darkness = u() ** 1.4 if darkness is None else darkness
        steps = np.linspace(0, 1, len(_TONES))
        colour = np.array([np.interp(darkness, steps, channel) for channel in _TONES.T]) ** 2
        colour *= rng.normal(1, (0.07, 0.03, 0.02))
        palm = np.log(np.array([0.42, 0.46, 0.76]) / colour) * u(0.3, 0.65)
        nail = np.log(np.array([0.55, 0.54, 0.8]) / colour) * u(0.35, 0.75)
        if rng.random() < 0.07:
            nail = np.log(u(0.1, 0.9, 3) ** 3 / colour)
        flush = np.array([-0.22, -0.3, -0.06])
        marks = [
            palm,
            nail,
            flush * u(0, 1.1) - 0.4 * darkness * u(),
            flush * u(0, 1.2),
            np.array([-0.5, -0.55, -0.38]) * u(0.3, 1.1),
            np.array([-0.3, -0.25, -0.18]) * u(-0.2, 1.2),
            np.array([0.0, -0.06, -0.16]) * u(0, 1.3),
            *(rng.normal(0, u(0.008, 0.04), (_BLOTCHES, 1)) * (1.1, 1.2, 0.7)),
        ]
        return cls(colour, np.array(marks, np.float32), u(0.2, 1.4), u(0.02, 0.16))


def _bell(distance: Array, width: float) -> Array:
    return np.exp(-((distance / width) ** 2))


def nearest_on(points: Array, start: Array, end: Array) -> Array:
    span = end - start
    return np.asarray(
        start + np.clip((points - start) @ span / (span @ span), 0, 1)[:, None] * span
    )


def _from_line(points: Array, start: Array, end: Array) -> Array:
    return np.asarray(np.linalg.norm(points - nearest_on(points, start, end), axis=1))


def mark_maps(rest: RestHand, normals: Array) -> tuple[Array, Array]:
    """Each mark's strength at each vertex, and the cm by which the vertex stands out."""
    vertices, weights = rest.vertices, rest.weights
    pads = weights[:, :15] @ rest.frames[:, :, 2] + weights[:, 15:].sum(1)[:, None] * (0, 0, 1)
    front = smoothstep(-0.35, 0.35, (normals * pads).sum(axis=1))
    nails, knuckles, tips, creases, relief = np.zeros((5, len(vertices)))
    for bone, (start, end) in enumerate(CAPSULES[:15]):
        digit = bone // 3
        own = smoothstep(0.1, 0.5, weights[:, 3 * digit : 3 * digit + 3].sum(axis=1))
        across, along, _ = ((vertices - rest.points[start]) @ rest.frames[bone]).T
        if bone % 3:
            knuckles += own * (1 - front) * _bell(along, 0.65)
            creases += own * _bell(along, 0.2) * (0.35 + 0.65 * front)
            relief += own * _bell(along, 0.6) * (0.1 - 0.16 * front)
        elif digit:
            bump = (1 - front) * _bell(np.hypot(across, along), 0.8)
            knuckles += bump
            creases += own * front * _bell(along - 2.1, 0.22)
            tendon = _from_line(
                vertices[:, :2], rest.points[start, :2] * 0.3, rest.points[start, :2]
            )
            relief += 0.24 * bump + 0.09 * (1 - front) * _bell(tendon, 0.4)
        if bone % 3 == 2:
            beyond = along - np.linalg.norm(rest.points[end] - rest.points[start])
            oval = np.hypot(across / (0.72 if digit == 0 else 0.58), (beyond + 0.05) / 0.75)
            nails += own * smoothstep(0.4, 0.1, front) * smoothstep(1.12, 0.85, oval)
            tips += own * smoothstep(-1.8, 0.2, beyond)
    for line in np.array(_PALM_LINES):
        distance = np.minimum(*(_from_line(vertices[:, :2], *line[k : k + 2]) for k in (0, 1)))
        creases += 0.8 * front * _bell(distance, 0.18) * (vertices[:, 2] < 3)
    rng = np.random.default_rng(0)
    waves = rng.normal(0, 1, (_BLOTCHES, 3, 6)) * np.linspace(0.4, 2.2, _BLOTCHES)[:, None, None]
    blotches = np.sin(vertices @ waves + rng.uniform(0, 7, (_BLOTCHES, 1, 6))).sum(axis=2) / 1.7
    veins = _bell(blotches[1], 0.25) * (1 - front) * weights[:, PALM]
    arm = weights[:, FOREARM]
    maps = [front * (1 - 0.7 * arm), nails, knuckles, tips * (1 - nails), creases, arm, veins]
    return np.column_stack([*maps, *blotches]).astype(np.float32), relief + 0.04 * veins
