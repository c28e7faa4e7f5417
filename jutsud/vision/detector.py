"""Finds hands, single or joined, with our centre-point network."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from jutsud.capture.frame import Image
from jutsud.vision import tuning
from jutsud.vision.imaging import resize
from jutsud.vision.levelling import level
from jutsud.vision.network import Network
from jutsud.vision.observation import Box, Floats

FILE = "detector.tflite"
STRIDE_PX = 8
TRAINED_PX = 224  # the side of its training pictures; it runs on other shapes too
_AREA_PX = 256 * 192
# Zooms. A glance will do for large hands, at a quarter or half the cost; a closer look finds
# hands that are far away, at over twice the cost.
GLANCES, USUAL, CLOSER = (0.5, 0.7), 1.0, 1.5
_GRAIN_PX = 32  # the network halves its input five times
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


def shrink(image: Image, zoom: float = USUAL) -> Image:
    """The frame at the detector's size, in about its own shape."""
    aspect = min(max(image.shape[1] / image.shape[0], 0.4), 2.5)
    height = round(math.sqrt(_AREA_PX / aspect) * zoom / _GRAIN_PX) * _GRAIN_PX
    return resize(image, round(height * aspect / _GRAIN_PX) * _GRAIN_PX, height)


def decode(logits: Floats, reach: Floats, threshold: float) -> list[tuple[Box, Floats]]:
    """Boxes with their channels' probabilities, the surest by channel 0 first.

    `reach` holds each cell's log distance, in cells, to its box's left, top, right and bottom.
    Cells that agree on a box are averaged, which steadies it from frame to frame.
    """
    rows, columns = np.nonzero(logits[..., 0] > math.log(threshold / (1 - threshold)))
    if not rows.size:
        return []
    scores = 1 / (1 + np.exp(-logits[rows, columns]))
    centres = np.stack([columns, rows], axis=1) + 0.5
    distances = np.exp(reach[rows, columns])
    corners = np.hstack([centres - distances[:, :2], centres + distances[:, 2:]])
    corners /= np.tile(logits.shape[1::-1], 2)
    areas = (corners[:, 2:] - corners[:, :2]).prod(axis=1)
    weights = scores[:, 0].copy()
    found: list[tuple[Box, Floats]] = []
    while weights.any() and len(found) < _MAX_BOXES:
        top = weights.argmax()
        sides = np.minimum(corners[:, 2:], corners[top, 2:])
        sides -= np.maximum(corners[:, :2], corners[top, :2])
        shared = sides.clip(0).prod(axis=1)
        overlap = shared / (areas + areas[top] - shared)
        votes = weights**2 * (overlap > 0.5)
        x0, y0, x1, y1 = (votes @ corners / votes.sum()).tolist()
        found.append((Box((x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0), scores[top]))
        weights[overlap > 0.4] = 0
    return found


class Detector:
    def __init__(self, models: Path) -> None:
        self.network = Network(models / FILE, (TRAINED_PX, TRAINED_PX, 3))

    def find(self, small: Image, threshold: float) -> list[Detection]:
        """The hands in a frame that `shrink` has prepared."""
        logits, reach = self.network(level(small))
        return [
            Detection(box, float(scores[0]), float(scores[1]))
            for box, scores in decode(logits, reach, threshold)
        ]
