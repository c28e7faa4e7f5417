"""The one way to write a file: a reader, a crash or a full disk never meets half of it."""

import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from jutsud.errors import JutsudError

UNFINISHED = ".unfinished"  # the suffix of what a process leaves that is killed while it writes

# Windows refuses to replace a file while a watcher or a virus scanner is reading it.
_RETRIES = 10 if sys.platform == "win32" else 0
_RETRY_INTERVAL_S = 0.05


def write_atomically(path: Path, data: bytes) -> None:
    """Raises JutsudError, and then the file is as it was.

    A link stays a link, and a file keeps its permissions. A new file is private to its
    owner, as is its folder if that has to be made.
    """
    target = Path(os.path.realpath(path))
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(UNFINISHED, ".", target.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(handle)
            if sys.platform != "win32":  # there a read-only copy could not be cleared away
                with suppress(FileNotFoundError):
                    shutil.copymode(target, name)
            replace_file(Path(name), target)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise JutsudError(f"Cannot write {path}: {error.strerror}.") from error


def set_aside(path: Path) -> Path:
    """Renames a damaged file, so that a new one can take its place. Returns the new path."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))


def replace_file(source: Path, target: Path) -> None:
    """`Path.replace`, which on Windows waits a moment for the target's readers."""
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(_RETRY_INTERVAL_S)
    source.replace(target)
