"""Model-labelled boxes, from MediaPipe, for the frames and clips that the corpus has none for."""

import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import astuple, replace
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from rich.progress import track

from jutsud.capture.frame import Image
from jutsud.capture.pictures import read_picture
from jutsud.capture.video import read_video
from jutsud.vision.boxes import overlap
from jutsud.vision.embedding import describe_pose
from jutsud.vision.levelling import level
from jutsud.vision.observation import Box, Floats
from training import corpus
from training.landmark_sets import hagrid_hands

if TYPE_CHECKING:
    from training.mediapipe_hands import MediaPipeHands

_CACHE = corpus.BUILD / "boxes.json"
_SKIN = 0.09  # a hand reaches past its landmarks by this share of its length


def _box(points: Floats, image: Image) -> Box:
    size = np.array(image.shape[1::-1])
    low, high = points[:, :2].min(axis=0), points[:, :2].max(axis=0)
    skin = _SKIN * ((high - low) * size).max() / size
    return Box(*((low + high) / 2).tolist(), *(high - low + 2 * skin).tolist())


def _looks(hands: "MediaPipeHands", image: Image) -> Iterator[list[Floats]]:
    """At the whole picture, then closer: MediaPipe sees 192 px, and misses small hands."""
    image = level(image)
    yield hands(image)
    height, width = image.shape[:2]
    for left, top, share in [(1 / 6, 1 / 8, 2 / 3), (0.05, 0.2, 0.5), (0.45, 0.2, 0.5)]:
        part = image[int(top * height) :, int(left * width) :]
        part = np.ascontiguousarray(part[: int(share * height), : int(share * width)])
        yield [hand * share + np.array([left, top, 0], np.float32) for hand in hands(part)]


class _Neighbours:
    """Says which gestures a hand resembles, so that a box on the wrong thing is not kept."""

    def __init__(self) -> None:
        known = hagrid_hands()
        mirrors = np.array([[1, 1, 1], [-1, 1, 1]], np.float32)
        self._poses = np.stack([describe_pose([h.landmarks * m]) for h in known for m in mirrors])
        self._labels = np.repeat([hand.label for hand in known], 2)

    def agree(self, hand: Floats, image: Image, label: str) -> bool:
        pose = describe_pose([hand * np.array([*image.shape[1::-1], 0], np.float32)])
        nearest = np.linalg.norm(self._poses - pose, axis=1).argsort()[:12]
        return label in self._labels[nearest]


def _photo_boxes(hands: "MediaPipeHands", known: _Neighbours, photo: corpus.Photo) -> list[Box]:
    image = read_picture(photo.path)
    for found in _looks(hands, image):
        found.sort(key=lambda hand: float(hand[:, 1].mean()))
        if found and known.agree(found[0], image, photo.label):
            boxes = [_box(hand, image) for hand in found]
            return boxes[:1] + [box for box in boxes[1:] if not overlap(box, boxes[0])]
    return []


def _frame_boxes(hands: "MediaPipeHands", image: Image) -> list[Box]:
    found = next(filter(None, islice(_looks(hands, image), 2)), [])
    boxes = [_box(hand, image) for hand in found]
    touching = len(boxes) == 2 and overlap(*boxes) > 0.03
    return [_box(np.vstack(found), image)] if touching else boxes


def _key(photo: corpus.Photo) -> str:
    return f"{photo.path.parent.name}/{photo.path.name}"


def _label() -> dict[str, list[Box]]:
    from training.mediapipe_hands import MediaPipeHands

    boxes, known = {}, _Neighbours()
    with closing(MediaPipeHands(0.4)) as hands:
        for photo in track([p for p in corpus.photos() if not p.boxes], "Boxing photos"):
            boxes[_key(photo)] = _photo_boxes(hands, known, photo)
        for clip in track(corpus.clips(), "Boxing clips"):
            for index, frame in enumerate(read_video(clip.path)):
                boxes[f"{clip.path.name}/{index}"] = _frame_boxes(hands, frame.image)
    return boxes


def labelled_boxes() -> dict[str, tuple[Box, ...]]:
    """By "folder/file" for a photo and "file/frame" for a clip."""
    if not _CACHE.exists():
        plain = {key: [astuple(box) for box in boxes] for key, boxes in _label().items()}
        _CACHE.parent.mkdir(parents=True, exist_ok=True)
        _CACHE.write_text(json.dumps(plain))
    stored = json.loads(_CACHE.read_text())
    return {key: tuple(Box(*box) for box in boxes) for key, boxes in stored.items()}


def boxed_photos() -> list[corpus.Photo]:
    """All that may be trained on, with the corpus's boxes or else ours."""
    found = labelled_boxes()
    photos = (replace(p, boxes=p.boxes or found[_key(p)]) for p in corpus.photos())
    return [photo for photo in photos if photo.boxes and corpus.trainable(photo)]
