"""Kept crops, and what the network reads in them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self, cast

import cv2
import numpy as np

from jutsud.capture.frame import Image
from jutsud.learn.anchors import Anchors
from jutsud.vision.imaging import HandCrop
from jutsud.vision.observation import Floats
from jutsud.vision.pipeline import Vision
from jutsud.vision.reader import CropReading

_JPEG_QUALITY = 92
# Few crops get more views each, so that every sign takes about as long to fit.
_PAIRS_PER_SIGN = 60
_LEAST_PAIRS, _MOST_PAIRS = 3, 8

Cut = Callable[[Image], HandCrop | None]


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


def cut_example(vision: Vision, anchors: Anchors, image: Image) -> HandCrop | None:
    """The detector may take a pillow for hands, and a sign taught on that would never end."""
    crop = vision.cut_hands(image)
    return crop if crop and anchors.are_hands(vision.describe_crop(crop.image)) else None


def as_jpeg(image: Image) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def read_jpegs(vision: Vision, jpegs: Sequence[bytes]) -> Readings:
    rng = np.random.default_rng(0)
    pairs = min(max(_PAIRS_PER_SIGN // len(jpegs), _LEAST_PAIRS), _MOST_PAIRS)
    scores, features = [], []
    for jpeg in jpegs:
        crop = cast(Image, cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
        if crop is None:
            continue
        reading = vision.read_crop(crop)
        views = _other_views(crop, pairs, rng)
        scores.append(reading.scores)
        features.append([reading.features, *map(vision.describe_crop, views)])
    return Readings(np.array(scores, np.float32), np.array(features, np.float32))


def _other_views(crop: Image, pairs: int, rng: np.random.Generator) -> Iterator[Image]:
    """Mirrored, as either hand may lead; then cut by boxes that are off, in other light."""
    mirrored = np.ascontiguousarray(crop[:, ::-1])
    yield mirrored
    side = len(crop)
    for image in (crop, mirrored) * pairs:
        zoom = np.exp(rng.normal(0.08, 0.18))
        matrix = cv2.getRotationMatrix2D((side / 2, side / 2), rng.normal(0, 10), zoom)
        matrix = matrix + np.outer(rng.normal(0, 0.06 * side, 2), (0, 0, 1))
        light = np.linspace(0, 1, 256)[:, None, None] ** np.exp(rng.normal(0, 0.3))
        light = (255 * light * rng.uniform(0.75, 1, 3)).astype(np.uint8)
        yield cast(Image, cv2.warpAffine(cv2.LUT(image, light), matrix, (side, side)))
