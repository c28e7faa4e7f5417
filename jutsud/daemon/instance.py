"""One daemon per user. The system drops the lock however its holder ends."""

import os
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from jutsud import paths
from jutsud.errors import JutsudError

_PROBE_S = 0.25  # `ends_within` holds the lock for a moment, and is no daemon


class Instance:
    """The right to be the daemon, for as long as its `with` block lasts."""

    def __enter__(self) -> Self:
        self._acquire()
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    @property
    def is_in_place(self) -> bool:
        """False once the lock's file was moved or deleted: it then keeps nobody out."""
        return is_same_file(Path(self._lock.lock_file), self._file)

    def renew(self) -> None:
        """Raises `JutsudError` if another daemon was quicker."""
        if not self.is_in_place:
            self._lock.release()
            self._acquire()

    def _acquire(self) -> None:
        self._lock = _lock()
        try:
            self._lock.acquire(timeout=_PROBE_S)
        except Timeout:
            raise JutsudError("jutsud is already running. `jutsud stop` ends it.") from None
        self._file = Path(self._lock.lock_file).stat()


def is_same_file(path: Path, known: os.stat_result) -> bool:
    try:
        return os.path.samestat(path.stat(), known)
    except OSError:
        return False


def ends_within(seconds: float) -> bool:
    try:
        with _lock().acquire(timeout=seconds):
            return True
    except Timeout:
        return False


def _lock() -> FileLock:
    paths.state_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(paths.state_dir() / "daemon.lock", thread_local=False)
