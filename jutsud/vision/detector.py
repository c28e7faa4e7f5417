"""Finds hands, single or joined, with our centre-point network."""

import math
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from jutsud.capture.frame import Image
from jutsud.vision import tuning
from jutsud.vision.boxes import overlap
from jutsud.vision.levelling import level
from jutsud.vision.network import Network
from jutsud.vision.observation import Box, Floats

FILE = "detector.tflite"
STRIDE_PX = 8
TRAINED_PX = 224  # the side of its training pictures; it runs on other shapes too
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_SAME_BOX = 0.4  # overlap
_MAX_BOXES = 4
_LEAST_FAR_SCORE = 0.32
_LEAST_NEAR_SIGNING = 0.1


@dataclass(frozen=True, slots=True)
class Detection:
    box: Box
    score: float  # that there are hands
    signing: float  # that they make a sign: a first guess, for choosing between boxes
    lone: bool = False  # the player's other hand is in view elsewhere

    @property
    def is_near(self) -> bool:
        return max(self.box.w, self.box.h) > tuning.NEAR_BOX

    @property
    def rank(self) -> float:
        """Boxes are read in this order, the highest first."""
        return self.score * (1 + self.signing)

    @property
    def sign_prior(self) -> float:
        """That reading it would find a sign. Any room is full of faint, small boxes."""
        if self.is_near:  # `signing` is near zero for some of a stranger's seals
            return self.score * max(self.signing, _LEAST_NEAR_SIGNING)
        return self.score * self.signing if self.score > _LEAST_FAR_SCORE else 0.0


def decode(logits: Floats, reach: Floats, threshold: float) -> list[tuple[Box, Floats]]:
    """Boxes with their channels' probabilities, the surest by channel 0 first.

    `reach` holds each cell's log distance, in cells, to its box's left, top, right and bottom.
    Cells that agree with a peak's box are averaged, which steadies it from frame to frame.
    """
    heat = np.ascontiguousarray(logits[..., 0])
    cells = np.flatnonzero(heat > math.log(threshold / (1 - threshold)))
    if not cells.size:
        return []
    scores = 1 / (1 + np.exp(-logits.reshape(heat.size, -1)[cells]))
    weights = scores[:, 0]
    peaks = np.flatnonzero((heat >= cv2.dilate(heat, _NEIGHBOURS)).ravel()[cells])
    peaks = peaks[np.argsort(-weights[peaks])[: 2 * _MAX_BOXES]]
    # Both corners are kept as distances outwards, so that an intersection is one minimum.
    sides = _outwards(*heat.shape)[cells] + np.exp(reach.reshape(-1, 4)[cells])
    areas = (sides[:, 0] + sides[:, 2]) * (sides[:, 1] + sides[:, 3])
    inner = np.minimum(sides[peaks, None], sides)
    spans = np.maximum(inner[..., :2] + inner[..., 2:], 0)
    shared = spans[..., 0] * spans[..., 1]
    votes = weights**2 * (3 * shared > areas + areas[peaks, None])  # an overlap of over a half
    means = votes @ sides / votes.sum(axis=1, keepdims=True)
    rows, columns = heat.shape
    found: list[tuple[Box, Floats]] = []
    for peak, (left, top, right, bottom) in zip(peaks, means.tolist(), strict=True):
        x, y = (right - left) / 2 / columns, (bottom - top) / 2 / rows
        box = Box(x, y, (left + right) / columns, (top + bottom) / rows)
        if all(overlap(box, other) < _SAME_BOX for other, _ in found):
            found.append((box, scores[peak]))
    return found[:_MAX_BOXES]


@lru_cache(8)
def _outwards(rows: int, columns: int) -> Floats:
    """Each cell's centre, as -x, -y, x and y."""
    y, x = np.indices((rows, columns), np.float32).reshape(2, -1) + 0.5
    return np.column_stack([-x, -y, x, y])


class Detector:
    def __init__(self, models: Path) -> None:
        self.network = Network(models / FILE, (TRAINED_PX, TRAINED_PX, 3))

    def find(self, small: Image, threshold: float) -> list[Detection]:
        """The hands in a picture from `looks`."""
        logits, reach = self.network(level(small))
        return [
            Detection(box, float(scores[0]), float(scores[1]))
            for box, scores in decode(logits, reach, threshold)
        ]
