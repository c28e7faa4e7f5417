"""Model-labelled boxes, from MediaPipe, for the frames and clips that the corpus has none for."""

import json
from contextlib import closing
from dataclasses import astuple
from typing import TYPE_CHECKING

import numpy as np
from rich.progress import track

from jutsud.capture.frame import Image
from jutsud.capture.pictures import read_picture
from jutsud.capture.video import read_video
from jutsud.vision.imaging import level
from jutsud.vision.observation import Box, Floats
from jutsud.vision.player import overlap
from training import corpus

if TYPE_CHECKING:
    from training.mediapipe_hands import MediaPipeHands

_CACHE = corpus.BUILD / "boxes.json"
_SKIN = 0.09  # a hand reaches past its landmarks by this share of its length


def _box(points: Floats, image: Image) -> Box:
    size = np.array(image.shape[1::-1])
    low, high = points[:, :2].min(axis=0), points[:, :2].max(axis=0)
    skin = _SKIN * ((high - low) * size).max() / size
    return Box(*((low + high) / 2).tolist(), *(high - low + 2 * skin).tolist())


def _find(hands: "MediaPipeHands", image: Image) -> list[Box]:
    """The highest hand first, and hands that touch in one box."""
    image = level(image)
    found = hands(image)
    if not found:  # its palm detector sees 192 px, so small hands need a closer look
        height, width = image.shape[:2]
        part = np.ascontiguousarray(image[height // 8 : -(height // 4), width // 6 : -(width // 6)])
        scale = np.array([part.shape[1] / width, part.shape[0] / height, 1], np.float32)
        found = [hand * scale + np.array([1 / 6, 1 / 8, 0], np.float32) for hand in hands(part)]
    boxes = sorted((_box(hand, image) for hand in found), key=lambda box: box.cy)
    if len(boxes) == 2 and overlap(*boxes) > 0.03:
        return [_box(np.vstack(found), image)]
    return boxes


def _label() -> dict[str, list[Box]]:
    from training.mediapipe_hands import MediaPipeHands

    boxes = {}
    with closing(MediaPipeHands(0.4)) as hands:
        for photo in track([p for p in corpus.photos() if not p.boxes], "Boxing photos"):
            key = f"{photo.path.parent.name}/{photo.path.name}"
            boxes[key] = _find(hands, read_picture(photo.path))
        for clip in track(corpus.clips(), "Boxing clips"):
            for index, frame in enumerate(read_video(clip.path)):
                boxes[f"{clip.path.name}/{index}"] = _find(hands, frame.image)
    return boxes


def labelled_boxes() -> dict[str, tuple[Box, ...]]:
    """By "folder/file" for a photo and "file/frame" for a clip."""
    if not _CACHE.exists():
        plain = {key: [astuple(box) for box in boxes] for key, boxes in _label().items()}
        _CACHE.parent.mkdir(parents=True, exist_ok=True)
        _CACHE.write_text(json.dumps(plain))
    stored = json.loads(_CACHE.read_text())
    return {key: tuple(Box(*box) for box in boxes) for key, boxes in stored.items()}
