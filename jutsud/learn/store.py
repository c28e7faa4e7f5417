"""The hand crops that are kept: one zip file of JPEGs for each sign. Light on purpose."""

import io
import json
import logging
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, unquote

from jutsud.errors import JutsudError
from jutsud.learn import disk
from jutsud.signs import CLASSES

log = logging.getLogger(__name__)

FORMAT = 1

_ABOUT = "about.json"
_PREFIX = "sign-"  # Windows has no files called `con` or `nul`


class NewerFormatError(JutsudError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is from a newer jutsud, and is left alone. Upgrade jutsud.")


def path_of(sign: str) -> Path:
    return disk.folder() / f"{_PREFIX}{quote(sign)}.zip"


def readings_path(sign: str) -> Path:
    return path_of(sign).with_suffix(".npz")


def fit_path() -> Path:
    return disk.folder() / "fit.npz"


def kept_signs() -> tuple[str, ...]:
    """Every sign that has a file, sound or not."""
    files = disk.folder().glob(f"{_PREFIX}*.zip")
    signs = {unquote(file.stem.removeprefix(_PREFIX)) for file in files}
    # A file manager's "sign-ram (copy).zip" is no sign.
    return tuple(sorted(sign for sign in signs if path_of(sign).is_file()))


def taught_signs() -> tuple[str, ...]:
    return tuple(sign for sign in kept_signs() if sign not in CLASSES and load(sign))


def load(sign: str) -> list[bytes]:
    """A sign's JPEGs; none, with a warning, if its file is damaged or too new."""
    try:
        try:
            return _read(path_of(sign))
        except zipfile.BadZipFile:
            return _read_or_set_aside(sign)
    except NewerFormatError as error:
        log.warning("%s", error)
        return []


def load_all() -> dict[str, list[bytes]]:
    return {sign: jpegs for sign in kept_signs() if (jpegs := load(sign))}


def refuse_newer(signs: Iterable[str]) -> None:
    for sign in signs:
        _read_or_set_aside(sign)


def save(jpegs: Mapping[str, Sequence[bytes]]) -> None:
    """Replaces what was kept of these signs."""
    with disk.locked():
        refuse_newer(jpegs)
        disk.write_all({path_of(sign): _zipped(crops) for sign, crops in jpegs.items()})


def remove(signs: Sequence[str]) -> None:
    with disk.locked():
        refuse_newer(signs)
        for sign in signs:
            for path in (path_of(sign), readings_path(sign), fit_path()):
                path.unlink(missing_ok=True)


@contextmanager
def checked_zip(data: bytes) -> Iterator[zipfile.ZipFile]:
    """Whatever goes wrong in reading it is a `BadZipFile`: one flipped bit has a dozen ways."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except Exception as error:
        raise zipfile.BadZipFile from error


def _zipped(jpegs: Sequence[bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(_ABOUT, json.dumps({"format": FORMAT, "crops": len(jpegs)}))
        for number, jpeg in enumerate(jpegs):
            archive.writestr(f"{number:03}.jpg", jpeg)
    return buffer.getvalue()


def _read(path: Path) -> list[bytes]:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return []
    with checked_zip(data) as archive:
        about = json.loads(archive.read(_ABOUT))
        if about["format"] <= FORMAT:
            return [archive.read(f"{number:03}.jpg") for number in range(about["crops"])]
    raise NewerFormatError(path)


def _read_or_set_aside(sign: str) -> list[bytes]:
    with disk.locked():  # or a sound file, saved this instant, could be the one set aside
        try:
            return _read(path_of(sign))
        except zipfile.BadZipFile:
            verb = "calibrate" if sign in CLASSES else "teach"
            disk.set_aside(path_of(sign), f"Run `jutsud {verb} {sign}` again.")
            return []
