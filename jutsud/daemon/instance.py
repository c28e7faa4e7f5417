"""One daemon per user. The system drops the lock however its holder ends."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from jutsud import paths
from jutsud.errors import JutsudError


@contextmanager
def only_instance() -> Iterator[None]:
    lock = _lock()
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise JutsudError("jutsud is already running. `jutsud stop` ends it.") from None
    try:
        yield
    finally:
        lock.release()


def ends_within(seconds: float) -> bool:
    try:
        with _lock().acquire(timeout=seconds):
            return True
    except Timeout:
        return False


def _lock() -> FileLock:
    paths.state_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(paths.state_dir() / "daemon.lock")
