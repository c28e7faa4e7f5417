"""The player's recordings and YOLO sets, as frames with a box round the hands."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from rich.progress import track

from jutsud.capture.frame import Image
from jutsud.capture.sources import VIDEO_SUFFIXES
from jutsud.errors import JutsudError
from jutsud.learn.folders import images_of, picture_files, sign_folders, spread
from jutsud.learn.steps import Caution, Step
from jutsud.signs import HELD_SIGNS, NO_SIGN
from jutsud.vision.pipeline import Vision
from training.corpus import Photo
from training.images.library import Shot, shot
from training.own.yolo import yolo_photos

T = TypeVar("T")
Footage = dict[str, list[Shot]]  # by sign, in the order of taking
_MOST_FRAMES = 100  # of one sign: each takes a megabyte, and more add little
LEAST_FRAMES = 5

log = logging.getLogger(__name__)


def _warn(step: Step) -> None:
    if isinstance(step, Caution):
        log.warning("%s", step.text)


def listed(data: Path) -> list[Photo]:
    """A photo's path may be a clip's."""
    described = data if data.is_file() else data / "data.yaml"
    if described.is_file():
        return yolo_photos(described)
    folders = sign_folders(data, (), (), _warn)
    return [Photo(file, sign, ()) for sign in folders for file in picture_files(folders[sign])]


def _frames(file: Path, most: int) -> Iterator[Image]:
    """Reads it twice, as a long clip would not fit in memory."""
    wanted = set(spread([index for index, _ in enumerate(images_of(file))], most))
    return (image for index, image in enumerate(images_of(file)) if index in wanted)


def _shots(photo: Photo, most: int, vision: Vision) -> Iterator[Shot]:
    for image in _frames(photo.path, most):
        if photo.boxes:
            yield shot(image, [(photo.boxes[0], photo.label)], "own", None)
        elif crop := vision.cut_hands(image):
            yield shot(image, [(crop.box, photo.label)], "own", None)


def read_footage(photos: Sequence[Photo], vision: Vision) -> Footage:
    by_sign: dict[str, list[Photo]] = defaultdict(list)
    for photo in photos:
        by_sign[photo.label].append(photo)
    footage: Footage = {}
    for sign, own in track(by_sign.items(), "Finding hands"):
        chosen, shots = spread(own, _MOST_FRAMES), list[Shot]()
        clips = sum(photo.path.suffix.lower() in VIDEO_SUFFIXES for photo in chosen)
        for photo in chosen:
            try:
                shots += _shots(photo, _MOST_FRAMES // max(clips, 1), vision)
            except JutsudError as error:
                log.warning("Left out: %s", error)
        if len(shots) >= LEAST_FRAMES:
            footage[sign] = shots
        elif sign != NO_SIGN:
            log.warning("%s is left out: it needs %d frames with hands in.", sign, LEAST_FRAMES)
    if not footage.keys() & HELD_SIGNS:
        raise JutsudError(
            f"No sign has {LEAST_FRAMES} frames with hands in. Add some with `jutsud record`."
        )
    return footage


def parted(footage: dict[str, list[T]]) -> tuple[dict[str, list[T]], dict[str, list[T]]]:
    """Each sign's last fifth is kept apart: frames picked at random would have twins."""
    cuts = {sign: len(shots) * 4 // 5 for sign, shots in footage.items()}
    return (
        {sign: shots[: cuts[sign]] for sign, shots in footage.items()},
        {sign: shots[cuts[sign] :] for sign, shots in footage.items()},
    )
