"""The detector alone: our nano detector with a channel per seal, trained on real seals only."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from keras import ops
from numpy.typing import NDArray

from jutsud.signs import SEALS
from jutsud.vision.detector import decode
from jutsud.vision.observation import Box, Floats
from training.corpus import Photo
from training.images import collage
from training.images.scenes import SIZE_PX, targets
from training.nets import detector
from training.reference import pictures
from training.reference.measuring import Indices

_STEPS = 2000
_FAINTEST = 0.05  # a box that scores less is no hand


def _marks(label: str) -> list[float]:
    return [label == seal for seal in SEALS]


def _heat_loss(truth: Any, logits: Any) -> Any:
    """The shipped detector's marks are a side job, and weigh little. Here they are the answer."""
    near = truth[..., 0]
    entropy = -ops.sum(truth[..., 1:] * ops.log_softmax(logits[..., 1:]), axis=-1)
    naming = ops.sum(near * entropy, axis=(1, 2)) / (1 + ops.sum(near, axis=(1, 2)))
    return detector.heat_loss(truth, logits) + naming


class LoneDetector:
    threshold = 0.25  # as is usual for a YOLO

    def __init__(self, photos: Sequence[Photo], effort: float, seed: int) -> None:
        self._images, shares = pictures.squares(photos, SIZE_PX)
        self._labels = [photo.label for photo in photos]
        self._boxes = [
            Box(0.5 + (box.cx - 0.5) * w, 0.5 + (box.cy - 0.5) * h, box.w * w, box.h * h)
            for box, (w, h) in zip((photo.boxes[0] for photo in photos), shares, strict=True)
        ]
        model, steps = detector.build(len(SEALS))[0], max(round(effort * _STEPS), 1)
        self._learner = pictures.Learner(
            model, (_heat_loss, detector.reach_loss), steps, 2e-3, seed
        )

    def _example(self, index: int, rng: np.random.Generator) -> list[NDArray[Any]]:
        image, matrix = pictures.varied(self._images[index], 0.4, rng)
        box = collage.moved(self._boxes[index], image, matrix, SIZE_PX)
        return [image, *targets([(box, self._labels[index])], _marks)]

    def fit(self, train: Indices) -> None:
        self._learner.fit(self._example, train)

    def read(self, test: Indices) -> Floats:
        scores = np.zeros((len(test), len(SEALS)), np.float32)
        for row, logits, reach in zip(
            scores, *self._learner.predict(self._images[test]), strict=True
        ):
            for _, channels in decode(logits, reach, _FAINTEST):
                np.maximum(row, channels[0] * channels[1:], out=row)
        return scores
