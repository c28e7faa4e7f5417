"""What is worked out from the kept crops, saved so that a start takes milliseconds.

Each file holds a key made of all that it came from. When the models or the crops change, or the
file is damaged, the work is done again.
"""

import hashlib
import io
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from jutsud.atomic import write_atomically
from jutsud.errors import JutsudError
from jutsud.learn import archive, store
from jutsud.learn.adapter import PersonalAdapter
from jutsud.learn.anchors import Anchors, load_anchors
from jutsud.learn.archive import DamagedFileError, UnusableFileError
from jutsud.learn.fitting import fit
from jutsud.learn.readings import Readings, read_jpegs
from jutsud.vision.pipeline import Vision

log = logging.getLogger(__name__)

FORMAT = 2  # raise it with any change to the views or to the fit

_Kind = TypeVar("_Kind", Readings, PersonalAdapter)
Jpegs = Mapping[str, Sequence[bytes]]


def current_adapter(vision: Vision, models: Path) -> PersonalAdapter | None:
    """Never raises: without its lessons, jutsud still reads the built-in signs."""
    kept = store.load_all()
    if not kept:
        return None
    try:
        anchors = load_anchors(models, vision.model_id)
    except JutsudError as error:
        log.warning("Calibration and taught signs are off. %s", error)
        return None
    key = _fit_key(vision, anchors, kept)
    adapter = _read(store.fit_path(), key, PersonalAdapter)
    if adapter is None and (readings := kept_readings(vision, kept)):
        adapter = fit(readings, anchors)
        if readings.keys() == kept.keys():  # or the next start would not warn
            _write(store.fit_path(), key, adapter)
    return adapter


def kept_readings(vision: Vision, kept: Jpegs) -> dict[str, Readings]:
    found = {}
    for sign, jpegs in kept.items():
        readings = _read(store.readings_path(sign), _key(vision, jpegs), Readings)
        if readings is None and (readings := read_jpegs(vision, sign, jpegs)):
            remember_readings(vision, sign, jpegs, readings)
        if readings:
            found[sign] = readings
        else:
            store.warn_of(sign, DamagedFileError(store.path_of(sign)))
    return found


def remember_readings(
    vision: Vision, sign: str, jpegs: Sequence[bytes], readings: Readings
) -> None:
    _write(store.readings_path(sign), _key(vision, jpegs), readings)


def remember_fit(vision: Vision, anchors: Anchors, kept: Jpegs, adapter: PersonalAdapter) -> None:
    _write(store.fit_path(), _fit_key(vision, anchors, kept), adapter)


def _key(vision: Vision, sources: Sequence[bytes]) -> str:
    return f"{FORMAT} {vision.model_id} {hashlib.sha256(b''.join(sources)).hexdigest()}"


def _fit_key(vision: Vision, anchors: Anchors, kept: Jpegs) -> str:
    crops = (part for sign in sorted(kept) for part in (sign.encode(), *kept[sign]))
    return _key(vision, [anchors.stamp, *crops])


def _read(path: Path, key: str, kind: type[_Kind]) -> _Kind | None:
    with suppress(UnusableFileError):
        if data := archive.read_bytes(path):
            with archive.checked_zip(data, path), np.load(io.BytesIO(data)) as arrays:
                if arrays["key"] == key:
                    return kind(**{field.name: arrays[field.name] for field in fields(kind)})
    return None


def _write(path: Path, key: str, value: Readings | PersonalAdapter) -> None:
    buffer = io.BytesIO()
    arrays: dict[str, Any] = {field.name: getattr(value, field.name) for field in fields(value)}
    np.savez(buffer, key=key, **arrays)
    try:
        write_atomically(path, buffer.getvalue())
    except JutsudError as error:
        log.warning("%s Your signs work, but take longer to load.", error)
