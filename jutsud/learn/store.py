"""The hand crops that are kept, and those that lessons replaced. Imports nothing heavy.

Reading changes no file and never raises: a sign whose file is unusable is left out, with a warning.
"""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal
from urllib.parse import quote, unquote

from jutsud.atomic import set_aside
from jutsud.errors import JutsudError
from jutsud.learn import archive, disk
from jutsud.learn.archive import Archive, DamagedFileError, NewerFormatError, UnusableFileError
from jutsud.signs import CLASSES, SWIPES

log = logging.getLogger(__name__)

Command = Literal["calibrate", "teach"]

_PREFIX = "sign-"  # Windows has no files called `con` or `nul`
_FILE_NAME = re.compile(rf"{_PREFIX}([\w%]+)\.")  # not a file manager's "sign-ram (copy).zip"


def path_of(sign: str) -> Path:
    return disk.folder() / f"{_PREFIX}{quote(sign)}.zip"


def replaced_path(sign: str) -> Path:
    return path_of(sign).with_suffix(".replaced.zip")


def readings_path(sign: str) -> Path:
    return path_of(sign).with_suffix(".npz")


def fit_path() -> Path:
    return disk.folder() / "fit.npz"


def files_by_sign() -> dict[str, list[Path]]:
    """Crops, replaced crops, cached numbers and damaged files."""
    files: dict[str, list[Path]] = {}
    with suppress(OSError):
        for path in sorted(disk.folder().iterdir()):
            if (match := _FILE_NAME.match(path.name)) and match[1] not in SWIPES:
                files.setdefault(unquote(match[1]), []).append(path)
    return dict(sorted(files.items()))


def kept_signs() -> tuple[str, ...]:
    """Every sign that has a file of crops, sound or not."""
    return tuple(sign for sign, files in files_by_sign().items() if path_of(sign) in files)


def taught_signs() -> tuple[str, ...]:
    return tuple(sign for sign in kept_signs() if sign not in CLASSES and load(sign))


def calibrated_signs() -> tuple[str, ...]:
    return tuple(sign for sign in kept_signs() if sign in CLASSES and load(sign))


def lost_signs() -> tuple[str, ...]:
    """Those that were taught, and whose file is now unusable or gone."""
    return tuple(sign for sign in files_by_sign() if sign not in CLASSES and not load(sign))


def load(sign: str) -> list[bytes]:
    """A sign's JPEGs."""
    try:
        return _jpegs(sign)
    except UnusableFileError as error:
        warn_of(sign, error)
        return []


def load_all() -> dict[str, list[bytes]]:
    return {sign: jpegs for sign in kept_signs() if (jpegs := load(sign))}


def warn_of(sign: str, error: UnusableFileError) -> None:
    command = "calibrate" if sign in CLASSES else "teach"
    advice = "" if isinstance(error, NewerFormatError) else f" Run `jutsud {command} {sign}` again."
    _warn_once(f"{error}{advice}")


def refuse_newer(signs: Iterable[str]) -> None:
    for sign in signs:
        try:
            _jpegs(sign)
        except NewerFormatError:
            raise
        except UnusableFileError:
            pass


def save(jpegs: Mapping[str, Sequence[bytes]], command: Command) -> None:
    """What was kept of these signs stays for `undo`. An unusable file is set aside."""
    with disk.locked():
        refuse_newer(jpegs)
        replaced = _replaced()
        lesson = 1 + max((old.lesson for old in replaced.values()), default=0)
        # Calibrations overlap, so undoing the one before this would put back only part of it.
        contents: dict[Path, bytes | None] = {
            replaced_path(sign): None
            for sign, old in replaced.items()
            if old.replaced_by == command == "calibrate"
        }
        for sign in jpegs:
            old = Archive(_jpegs_or_set_aside(sign), command, lesson)
            contents[replaced_path(sign)] = archive.pack(old)
            contents[path_of(sign)] = archive.pack(Archive(jpegs[sign]))
        disk.change(contents)


def undo(command: Command, signs: Sequence[str] = ()) -> list[str]:
    """Of these signs, or else of that command's last lesson. Returns the signs put back."""
    with disk.locked():
        replaced = _replaced()
        if not signs:
            lessons = [old.lesson for old in replaced.values() if old.replaced_by == command]
            signs = [s for s, old in replaced.items() if old.lesson == max(lessons, default=None)]
        signs = [sign for sign in signs if sign in replaced]
        refuse_newer(signs)
        contents: dict[Path, bytes | None] = {}
        for sign in signs:
            jpegs = replaced[sign].jpegs
            contents[path_of(sign)] = archive.pack(Archive(jpegs)) if jpegs else None
            contents |= dict.fromkeys([replaced_path(sign), readings_path(sign), fit_path()])
        disk.change(contents)
    return signs


def remove(signs: Sequence[str]) -> None:
    """Every file of these signs, and whatever a killed lesson left half written."""
    with disk.locked():
        refuse_newer(signs)
        files = [path for sign in signs for path in files_by_sign().get(sign, ())]
        disk.change(dict.fromkeys([*files, fit_path()] if files else []))


@cache
def _warn_once(text: str) -> None:
    log.warning("%s", text)


def _jpegs(sign: str) -> list[bytes]:
    kept = archive.read(path_of(sign))
    if kept and not kept.jpegs:
        raise DamagedFileError(path_of(sign))
    return list(kept.jpegs) if kept else []


def _jpegs_or_set_aside(sign: str) -> list[bytes]:
    try:
        return _jpegs(sign)
    except UnusableFileError:
        try:
            set_aside(path_of(sign))
        except OSError as error:
            raise JutsudError(f"Cannot replace {path_of(sign)}: {error.strerror}.") from None
        return []


def _replaced() -> dict[str, Archive]:
    found = {}
    for sign in files_by_sign():
        with suppress(UnusableFileError):
            if old := archive.read(replaced_path(sign)):
                found[sign] = old
    return found
