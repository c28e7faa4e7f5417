"""The folder that holds what was learned, and the ways its files are written and given up."""

import logging
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from jutsud import paths
from jutsud.errors import JutsudError

log = logging.getLogger(__name__)

_PATIENCE_S = 120  # longer than any fit
_UNFINISHED = ".unfinished"


def folder() -> Path:
    return paths.data_dir() / "learned"


@contextmanager
def locked() -> Iterator[None]:
    """Held for every change to the folder. One thread may take it again."""
    from filelock import FileLock, Timeout

    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(folder() / "lock", timeout=_PATIENCE_S, mode=0o600, is_singleton=True)
    try:
        lock.acquire()
    except Timeout:
        raise JutsudError("Another jutsud command is still learning. Let it finish.") from None
    try:
        yield
    finally:
        lock.release()


def write_all(contents: Mapping[Path, bytes]) -> None:
    """No file is replaced until all are on the disk, so a full one changes nothing."""
    with locked():
        try:
            for spare, path in [(_spare(data), path) for path, data in contents.items()]:
                spare.replace(path)
        except OSError as error:
            raise JutsudError(f"Cannot write in {folder()}: {error.strerror}.") from None
        finally:
            for spare in folder().glob(f"*{_UNFINISHED}"):  # those of a killed command too
                spare.unlink()


def _spare(data: bytes) -> Path:
    """Readable by its owner alone, as every temporary file is."""
    with tempfile.NamedTemporaryFile(dir=folder(), suffix=_UNFINISHED, delete=False) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return Path(file.name)


def set_aside(path: Path, consequence: str) -> None:
    """Call with the lock held."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = path.rename(next(name for name in names if not name.exists()))
    log.warning("%s is damaged, and is set aside as %s. %s", path, aside.name, consequence)
