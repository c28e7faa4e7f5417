"""Reads a YOLO set: a `data.yaml`, with `images/` and `labels/`."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from jutsud.errors import JutsudError
from jutsud.learn.folders import picture_files
from jutsud.learn.names import known_sign_name
from jutsud.signs import NO_SIGN
from jutsud.vision.observation import Box
from training.corpus import Photo

log = logging.getLogger(__name__)

_Places = Annotated[list[Path], BeforeValidator(lambda v: [v] if isinstance(v, str) else v or [])]


class _Description(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    path: Path | None = None
    train: _Places
    val: _Places = []
    test: _Places = []
    names: Annotated[
        dict[int, str], BeforeValidator(lambda v: dict(enumerate(v)) if isinstance(v, list) else v)
    ]


def _describe(file: Path) -> _Description:
    try:
        return _Description.model_validate(yaml.safe_load(file.read_bytes()))
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"]), first["msg"]])
    except yaml.YAMLError as error:
        cause = " ".join(str(error).split())
    raise JutsudError(f"{file} does not describe a YOLO set: {cause}")


def _pictures(file: Path, described: _Description) -> Iterator[Path]:
    for place in (*described.train, *described.val, *described.test):
        # Exports write ../train/images for a folder beside the file, and a moved set keeps its
        # old `path`.
        beside = file.parent.joinpath(*(part for part in place.parts if part != ".."))
        named = file.parent / (described.path or "") / place
        if named.exists() or beside.exists():
            found = named if named.exists() else beside
        elif place in described.train:
            raise JutsudError(f"{file} names {named}, which is missing.")
        else:
            continue
        if found.is_file():
            lines = found.read_text("utf-8-sig").splitlines()
            yield from (found.parent / line.strip() for line in lines if line.strip())
        else:
            yield from filter(Path.is_file, picture_files([found, *found.glob("**/*/")]))


def _label_file(picture: Path) -> Path:
    parts = list(picture.parts)
    if "images" in parts:
        parts[-1 - parts[::-1].index("images")] = "labels"
    return Path(*parts).with_suffix(".txt")


def _box(numbers: list[float]) -> Box:
    """From its centre and size, or round an outline."""
    if len(numbers) != 4:
        points = np.reshape(numbers, (-1, 2))
        low, high = points.min(axis=0), points.max(axis=0)
        numbers = [*((low + high) / 2).tolist(), *(high - low).tolist()]
    if not all(0 < number <= 1.01 for number in numbers):
        raise ValueError
    return Box(*numbers)


def _labels(file: Path, names: dict[int, str]) -> Iterator[tuple[int, Box]]:
    for number, line in enumerate(file.read_text("utf-8-sig", "replace").splitlines(), 1):
        if words := line.split():
            try:
                index, box = int(words[0]), _box([float(word) for word in words[1:]])
            except ValueError:
                raise JutsudError(
                    f"{file}:{number}: expected `class cx cy w h`, as fractions of the picture."
                ) from None
            if index not in names:
                raise JutsudError(f"{file}:{number}: `names` has no class {index}.")
            yield index, box


def yolo_photos(file: Path) -> list[Photo]:
    """One for each box of a known sign, from all parts. An empty label file means no sign."""
    described, signs = _describe(file), {}
    for index, name in described.names.items():
        try:
            signs[index] = known_sign_name(name, ())
        except JutsudError as error:
            log.warning("Class %d of %s is left out: %s", index, file, error)
    photos = []
    for picture in dict.fromkeys(_pictures(file, described)):
        if (labels := _label_file(picture)).exists():
            boxes = list(_labels(labels, described.names))
            photos += [Photo(picture, signs[i], (box,)) for i, box in boxes if i in signs]
            photos += [] if boxes else [Photo(picture, NO_SIGN, ())]
    if not any(photo.boxes for photo in photos):
        raise JutsudError(f"{file} leads to no picture with a box round a known sign.")
    return photos
