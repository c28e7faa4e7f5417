"""What is worked out from the kept crops, saved so that a start takes milliseconds.

Each file holds a key made of all that it came from. When the models or the crops change, the key
no longer matches and the work is done again.
"""

import hashlib
import io
import logging
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from jutsud.errors import JutsudError
from jutsud.learn import disk, store
from jutsud.learn.adapter import PersonalAdapter
from jutsud.learn.anchors import load_anchors
from jutsud.learn.fitting import fit
from jutsud.learn.readings import Readings, read_jpegs
from jutsud.vision.pipeline import Vision

log = logging.getLogger(__name__)

FORMAT = 1  # raise it with any change to the views or to the fit

_Kind = TypeVar("_Kind", Readings, PersonalAdapter)


def current_adapter(vision: Vision, models: Path) -> PersonalAdapter | None:
    kept = store.load_all()
    if not kept:
        return None
    anchors = load_anchors(models, vision.model_id)
    sources = [anchors.stamp, *(part for sign in kept for part in (sign.encode(), *kept[sign]))]
    return _cached(
        store.fit_path(),
        _key(vision, sources),
        PersonalAdapter,
        lambda: fit(kept_readings(vision, kept), anchors),
    )


def kept_readings(vision: Vision, kept: Mapping[str, Sequence[bytes]]) -> dict[str, Readings]:
    def read(sign: str) -> Readings:
        path, key = store.readings_path(sign), _key(vision, kept[sign])
        return _cached(path, key, Readings, lambda: read_jpegs(vision, kept[sign]))

    return {sign: read(sign) for sign in kept}


def remember(vision: Vision, sign: str, jpegs: Sequence[bytes], readings: Readings) -> None:
    _write(store.readings_path(sign), _key(vision, jpegs), readings)


def _key(vision: Vision, sources: Sequence[bytes]) -> str:
    return f"{FORMAT} {vision.model_id} {hashlib.sha256(b''.join(sources)).hexdigest()}"


def _cached(path: Path, key: str, kind: type[_Kind], work_out: Callable[[], _Kind]) -> _Kind:
    try:
        found = _read(path, key, kind)
    except zipfile.BadZipFile:
        found = None
        with disk.locked():
            if path.exists():
                disk.set_aside(path, "Nothing is lost: it is made again from the kept crops.")
    if found is None:
        found = work_out()
        _write(path, key, found)
    return found


def _read(path: Path, key: str, kind: type[_Kind]) -> _Kind | None:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return None
    with store.checked_zip(data), np.load(io.BytesIO(data)) as arrays:
        if arrays["key"] != key:
            return None
        return kind(**{field.name: arrays[field.name] for field in fields(kind)})


def _write(path: Path, key: str, value: Readings | PersonalAdapter) -> None:
    buffer = io.BytesIO()
    arrays: dict[str, Any] = {field.name: getattr(value, field.name) for field in fields(value)}
    np.savez(buffer, key=key, **arrays)
    try:
        disk.write_all({path: buffer.getvalue()})
    except (JutsudError, OSError) as error:
        log.warning("%s Your signs work, but take longer to load.", error)
