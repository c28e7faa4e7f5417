"""Kept crops, and what the network reads in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self, cast

import cv2
import numpy as np

from jutsud.capture.frame import Image
from jutsud.vision.observation import Floats
from jutsud.vision.pipeline import Vision
from jutsud.vision.reader import CropReading

_JPEG_QUALITY = 92


@dataclass(frozen=True, slots=True)
class Readings:
    """Of one sign's crops, in the order they were taken."""

    scores: Floats  # crops x CLASSES
    features: Floats  # crops x views x values; the first view is the crop as it is

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, crops: slice | np.ndarray) -> Self:
        return type(self)(self.scores[crops], self.features[crops])

    def as_taken(self) -> Iterator[CropReading]:
        for scores, features in zip(self.scores, self.features[:, 0], strict=True):
            yield CropReading(scores=scores, features=features)


def as_jpeg(image: Image) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def read_jpegs(vision: Vision, jpegs: Sequence[bytes]) -> Readings:
    scores, features = [], []
    for jpeg in jpegs:
        crop = cast(Image, cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
        reading = vision.read_crop(crop)
        # Either hand may lead, and a camera may mirror.
        mirrored = vision.describe_crop(np.ascontiguousarray(crop[:, ::-1]))
        scores.append(reading.scores)
        features.append([reading.features, mirrored])
    return Readings(np.array(scores, np.float32), np.array(features, np.float32))
