"""Crops of the player's hands, and what the network reads in them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self, cast

import cv2
import numpy as np

from jutsud.capture.frame import Image
from jutsud.learn.anchors import Anchors
from jutsud.signs import CLASSES
from jutsud.vision.imaging import CROP_PX
from jutsud.vision.observation import Box, Floats
from jutsud.vision.pipeline import Vision
from jutsud.vision.reader import CropReading

_JPEG_QUALITY = 92
# Each view costs a run of the crop network. A taught sign has no shipped scores to lean on, so
# it gets more pairs of jittered views than a calibrated sign's one, the more the fewer its crops.
_PAIRS_PER_TAUGHT_SIGN = 60
_LEAST_PAIRS, _MOST_PAIRS = 3, 8


@dataclass(frozen=True, slots=True)
class LessonExample:
    """A crop as it will be stored, and what the shipped models read in it."""

    jpeg: bytes
    reading: CropReading
    box: Box


Cut = Callable[[Image], LessonExample | None]


@dataclass(frozen=True, slots=True)
class Readings:
    """Of one sign's crops, in the order they were taken."""

    scores: Floats  # crops x CLASSES
    features: Floats  # crops x views x values; the first two are as taken and mirrored

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, crops: slice | np.ndarray) -> Self:
        return type(self)(self.scores[crops], self.features[crops])

    def __add__(self, other: Self) -> Self:
        return type(self)(
            np.concatenate([self.scores, other.scores]),
            np.concatenate([self.features, other.features]),
        )

    def as_taken(self) -> Iterator[CropReading]:
        for scores, features in zip(self.scores, self.features[:, 0], strict=True):
            yield CropReading(scores=scores, features=features)


def cut_example(vision: Vision, anchors: Anchors, image: Image) -> LessonExample | None:
    """The detector may take a pillow for hands, and a sign taught on that would never end."""
    if found := vision.cut_and_read(image):
        crop, reading = found
        if anchors.are_hands(reading.features):
            return LessonExample(as_jpeg(crop.image), reading, crop.box)
    return None


def as_jpeg(image: Image) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def read_examples(vision: Vision, sign: str, examples: Sequence[LessonExample]) -> Readings:
    crops = [cast(Image, _decoded(example.jpeg)) for example in examples]
    return _with_views(vision, sign, crops, [example.reading for example in examples])


def read_jpegs(vision: Vision, sign: str, jpegs: Sequence[bytes]) -> Readings | None:
    """None if one of them is damaged."""
    crops = [crop for jpeg in jpegs if (crop := _decoded(jpeg)) is not None]
    if len(crops) < len(jpegs):
        return None
    return _with_views(vision, sign, crops, [vision.glance_crop(crop) for crop in crops])


def _decoded(jpeg: bytes) -> Image | None:
    try:
        crop = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:  # its header claims a huge size
        return None
    return cast(Image, crop) if crop is not None and crop.shape[:2] == (CROP_PX, CROP_PX) else None


def _with_views(
    vision: Vision, sign: str, crops: Sequence[Image], read: Sequence[CropReading]
) -> Readings:
    rng = np.random.default_rng(0)
    pairs = min(max(_PAIRS_PER_TAUGHT_SIGN // len(crops), _LEAST_PAIRS), _MOST_PAIRS)
    pairs = 1 if sign in CLASSES else pairs
    features = [
        [reading.features, *map(vision.describe_crop, _other_views(crop, pairs, rng))]
        for crop, reading in zip(crops, read, strict=True)
    ]
    scores = [reading.scores for reading in read]
    return Readings(np.array(scores, np.float32), np.array(features, np.float32))


def _other_views(crop: Image, pairs: int, rng: np.random.Generator) -> Iterator[Image]:
    """Mirrored, as either hand may lead; then cut by boxes that are off, in other light."""
    mirrored = cast(Image, cv2.flip(crop, 1))
    yield mirrored
    side = len(crop)
    for image in (crop, mirrored) * pairs:
        zoom = np.exp(rng.normal(0.08, 0.18))
        matrix = cv2.getRotationMatrix2D((side / 2, side / 2), rng.normal(0, 10), zoom)
        matrix = matrix + np.outer(rng.normal(0, 0.06 * side, 2), (0, 0, 1))
        light = np.linspace(0, 1, 256)[:, None, None] ** np.exp(rng.normal(0, 0.3))
        light = (255 * light * rng.uniform(0.75, 1, 3)).astype(np.uint8)
        yield cast(Image, cv2.warpAffine(cv2.LUT(image, light), matrix, (side, side)))
