"""The folder that holds what was learned, and how its files are changed together."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from jutsud import paths
from jutsud.atomic import UNFINISHED, replace_file, write_atomically
from jutsud.errors import JutsudError

_LOCK_TIMEOUT_S = 120  # longer than any fit


def folder() -> Path:
    return paths.data_dir() / "learned"


@contextmanager
def locked() -> Iterator[None]:
    """Held for every change to the folder. One thread may take it again."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder() / "lock", timeout=_LOCK_TIMEOUT_S, mode=0o600, is_singleton=True)
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise JutsudError("Another jutsud command is still learning. Let it finish.") from None
    except OSError as error:
        raise JutsudError(f"Cannot write in {folder()}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def change(contents: Mapping[Path, bytes | None]) -> None:
    """None deletes a file. All are written before any is replaced, in case the disk is full."""
    with locked():
        staged = {path: path.with_name(path.name + UNFINISHED) for path in contents}
        try:
            for path, data in contents.items():
                if data is not None:
                    write_atomically(staged[path], data)
            for path, data in contents.items():
                if data is None:
                    path.unlink(missing_ok=True)
                else:
                    replace_file(staged[path], path)
        except OSError as error:
            raise JutsudError(f"Cannot change {path}: {error.strerror}.") from None
        finally:
            for leftover in folder().glob(f"*{UNFINISHED}"):  # those of a killed command too
                with suppress(OSError):
                    leftover.unlink()
