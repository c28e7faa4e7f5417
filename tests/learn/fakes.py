"""A stand-in for the networks. A "hand" is a 6 x 6 pattern of colours, and black is no hand."""

import zlib

import cv2
import numpy as np

from jutsud.learn.anchors import Anchors, place, save_anchors
from jutsud.signs import CLASSES, HELD_SIGNS
from jutsud.vision.imaging import CROP_PX, HandCrop
from jutsud.vision.observation import Box
from jutsud.vision.reader import CropReading, softmax

SIDE = 6
EMPTY = np.zeros((96, 96, 3), np.uint8)


def pattern(shape):
    """`a+b` is a player's a that the shipped models take for b."""
    if "+" in shape:
        own, other = shape.split("+")
        return 0.3 * pattern(own) + 0.7 * pattern(other) + 0.65 * pattern(f"my own {own}")
    return np.random.default_rng(zlib.crc32(shape.encode())).normal(size=(SIDE, SIDE, 3))


def picture(shape, seed=0):
    if shape is None:
        return EMPTY
    noise = np.random.default_rng(seed).normal(size=(SIDE, SIDE, 3))
    small = np.clip(128 + 35 * pattern(shape) + 6 * noise, 0, 255).astype(np.uint8)
    return cv2.resize(small, EMPTY.shape[:2], interpolation=cv2.INTER_NEAREST)


_KNOWN = np.array([[pattern(s).ravel(), pattern(s)[:, ::-1].ravel()] for s in HELD_SIGNS])
_KNOWN /= np.linalg.norm(_KNOWN, axis=-1, keepdims=True)


class FakeVision:
    """A models folder's `id` file stands for its weights, and shuffles the features."""

    reads = 0

    def __init__(self, models, adapter=None):
        self.model_id = (models / "id").read_text()
        self.adapter = adapter
        self._order = np.random.default_rng(zlib.crc32(self.model_id.encode())).permutation(108)

    def cut_and_read(self, image):
        if image.mean() <= 20:
            return None
        return HandCrop(crop_of(image), Box(0.5, 0.5, 0.4, 0.4), (1, 1)), self.glance_crop(image)

    def describe_crop(self, crop):
        FakeVision.reads += 1
        return _values(crop)[self._order]

    def glance_crop(self, crop):
        values = _values(crop)
        likeness = (_KNOWN @ values).max(axis=1) / np.linalg.norm(values)
        scores = softmax(10 * np.append(likeness, 0.5).astype(np.float32))
        return CropReading(scores, self.describe_crop(crop))


def crop_of(image):
    return cv2.resize(image, (CROP_PX, CROP_PX), interpolation=cv2.INTER_NEAREST)


def _values(crop):
    small = cv2.resize(crop, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return (small.astype(np.float32).ravel() - 128) / 35


def write_models(folder, model_id):
    folder.mkdir(exist_ok=True)
    (folder / "id").write_text(model_id)
    vision = FakeVision(folder)
    shapes = [*HELD_SIGNS, *(f"stranger {number}" for number in range(200))]
    features = np.array([vision.describe_crop(picture(shape, 999)) for shape in shapes])
    labels = np.minimum(np.arange(len(shapes)), len(CLASSES) - 1).astype(np.uint8)
    # People differ: each sign also has an odd way, so that its pattern is only fairly typical.
    usual, odd = features[: len(HELD_SIGNS)], features[len(HELD_SIGNS) : 2 * len(HELD_SIGNS)]
    odd -= usual * ((odd * usual).sum(axis=1) / (usual**2).sum(axis=1) + 0.4)[:, None]
    labels[len(HELD_SIGNS) : 2 * len(HELD_SIGNS)] = range(len(HELD_SIGNS))
    centre, axes = np.zeros(108, np.float32), np.eye(108, dtype=np.float32)
    pillow = place(vision.describe_crop(picture("pillow")), centre, axes)
    anchors = Anchors(
        centre, axes, place(features, centre, axes), labels, 10 * np.append(pillow, -0.8)
    )
    save_anchors(anchors, folder, model_id)
    return folder


def write_pictures(folder, shape, count=12):
    """`shape` may be a list, with one for each picture."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, one in enumerate(shape if isinstance(shape, list) else [shape] * count):
        _, png = cv2.imencode(".png", picture(one, number))
        (folder / f"{number}.png").write_bytes(png.tobytes())
    return folder


def write_video(path, *spans):
    """Each span is a shape, or None for no hands, and its seconds."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, EMPTY.shape[:2])
    for shape, seconds in spans:
        for number in range(round(seconds * 10)):
            writer.write(picture(shape, number))
    writer.release()
    return path
