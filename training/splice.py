"""Casts spliced from real takes of single signs. The corpus has no recorded casts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

import cv2
import numpy as np

from jutsud.capture.frame import FPS, Image
from jutsud.capture.pictures import read_picture
from jutsud.signs import GESTURES, HELD_SIGNS
from jutsud.vision.imaging import resize, window
from training import corpus

T = TypeVar("T")
SIZE = 640, 480
HOLD_FRAMES = 4, 8
AT_REST_CLIP = "ipn_no_gesture_01.mp4"  # it begins with no hand up


def takes(photos: Iterable[corpus.Photo]) -> list[list[corpus.Photo]]:
    """Runs of frames that follow each other. A gesture's photo is a take of one frame."""
    runs: dict[tuple[str, ...], list[corpus.Photo]] = defaultdict(list)
    for photo in sorted(photos, key=lambda photo: (photo.ms, photo.path)):
        if photo.label in HELD_SIGNS:
            take = photo.path.name if photo.label in GESTURES else photo.take
            runs[photo.person, photo.label, take].append(photo)
    return list(runs.values())


class Takes(Generic[T]):
    """Takes by sign, of photos or of what was made of them."""

    def __init__(self, labelled: Iterable[tuple[str, Sequence[T]]]) -> None:
        self._takes: dict[str, list[Sequence[T]]] = defaultdict(list)
        for sign, take in labelled:
            self._takes[sign].append(take)
        self.signs = sorted(self._takes)

    def hold(self, sign: str, frames: int, rng: np.random.Generator) -> list[T]:
        """That many frames from anywhere in a take. A short one plays to and fro."""
        lengths = np.array([len(take) for take in self._takes[sign]])
        take = self._takes[sign][rng.choice(len(lengths), p=lengths / lengths.sum())]
        start = int(rng.integers(max(len(take) - frames, 0) + 1))
        loop = [*take[start:], *take[::-1]]
        return [loop[index % len(loop)] for index in range(frames)]


def photo_takes(photos: Iterable[corpus.Photo]) -> Takes[corpus.Photo]:
    return Takes((take[0].label, take) for take in takes(photos))


def fitted(image: Image, size: tuple[int, int] = SIZE) -> Image:
    """In the middle of a frame of that size, with black bars."""
    zoom = min(size[0] / image.shape[1], size[1] / image.shape[0])
    width, height = round(image.shape[1] * zoom), round(image.shape[0] * zoom)
    left, top = (width - size[0]) // 2, (height - size[1]) // 2
    return window(resize(image, width, height), left, top, *size)


@cache
def _at_rest(root: Path) -> Image:
    return fitted(np.asarray(cv2.VideoCapture(str(root / "clips" / AT_REST_CLIP)).read()[1]))


def picture(photo: corpus.Photo | None, root: Path = corpus.CORPUS) -> Image:
    return fitted(read_picture(photo.path)) if photo else _at_rest(root)


def spliced(
    signs: Sequence[str | None], source: Takes[corpus.Photo], seed: int = 0, frames: int = 7
) -> Iterator[corpus.Photo | None]:
    """Each sign for that many frames, with a cut between. None is a second at rest."""
    rng = np.random.default_rng(seed)
    for sign in signs:
        yield from source.hold(sign, frames, rng) if sign else [None] * FPS


def write_video(path: Path, images: Iterable[Image], fps: int = FPS) -> None:
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, SIZE)
    for image in images:
        writer.write(image)
    writer.release()


def splice_video(
    path: Path,
    signs: Sequence[str | None],
    person: str = "p4",
    seed: int = 0,
    root: Path = corpus.CORPUS,
) -> Path:
    """An .mp4 of one person's seals, and anyone's gestures."""
    photos = [p for p in corpus.photos(root) if p.person == person or p.label in GESTURES]
    write_video(path, (picture(one, root) for one in spliced(signs, photo_takes(photos), seed)))
    return path
