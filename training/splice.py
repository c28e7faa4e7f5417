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
_HOLD_FRAMES = 4, 8
_VIDEO_FPS = 30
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


def cast(
    signs: Sequence[str], source: Takes[T], quick: bool, rng: np.random.Generator
) -> tuple[list[T | None], float]:
    """The frames of one cast, with None for no hands, and the time of the last sign's first.

    Signs are held for 0.4 to 0.8 s, or come three a second if `quick`. Half follow a plain cut, and
    the rest a moment with no hands or of some other sign. It is laid out at 30 FPS, and every third
    frame is kept.
    """
    every = _VIDEO_FPS // FPS
    video: list[T | None] = [None] * int(rng.integers(6, 9))
    for sign in signs:
        chance, brief = rng.random(), int(rng.integers(1, 4))
        between: Sequence[T | None] = []
        if chance < 0.25:
            between = [None] * (brief if quick else every * int(rng.integers(1, 3)))
        elif chance < 0.5:
            other = str(rng.choice([one for one in source.signs if one != sign]))
            between = source.hold(other, 1, rng) * (brief if quick else every)
        video += between
        began = len(video)
        if quick:
            length = int(rng.integers(9, 12)) - len(between)
        else:
            length = every * int(rng.integers(*_HOLD_FRAMES, endpoint=True))
        shown = source.hold(sign, length // every + 1, rng)
        video += [shown[n // every] for n in range(length)]
    return [*video[::every], None, None, None], -(-began // every) / FPS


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
