"""One window per user: a second `jutsud app` leaves its request for the first. No Qt."""

import ctypes
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from jutsud import paths
from jutsud.atomic import write_atomically
from jutsud.errors import JutsudError

# A request is a page's name, or one of these.
RAISE = "raise"
CLOSE = "close"
PRACTISE = "practise"  # the dojo, with nothing pressed until the player leaves it

_POLL_INTERVAL_S = 0.05
_ANSWER_TIMEOUT_S = 30.0
_ANY_PROCESS = -1


def request_folder() -> Path:
    folder = paths.state_dir() / "window"
    for level in (folder.parent, folder):
        level.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def take_request() -> str | None:
    with suppress(OSError):
        file = request_folder() / "request"
        request = file.read_text(encoding="ascii", errors="replace")
        file.unlink()
        return request
    return None


@contextmanager
def only_window(request: str) -> Iterator[bool]:
    """Yields whether this process is to open the window. If not, the open one has the request."""
    lock = _lock()
    if not _acquire(lock, 0) and _hand_over(request, lock):
        yield False
        return
    try:
        take_request()  # left for a window that has closed since
        yield True
    finally:
        lock.release()


def is_window_open() -> bool:
    lock = _lock()
    is_free = _acquire(lock, 0)
    lock.release()
    return not is_free


def ask_to_close() -> None:
    if is_window_open():
        _leave(CLOSE)


def close_window() -> None:
    """Returns once there is none."""
    ask_to_close()
    lock = _lock()
    if not _acquire(lock, _ANSWER_TIMEOUT_S):
        raise JutsudError("The jutsud window is still open. Close it, and try again.")
    lock.release()


def let_others_take_focus() -> None:
    """Windows lets a window come to the front only if the program that is there allows it."""
    if sys.platform == "win32":
        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)


def _lock() -> FileLock:
    return FileLock(request_folder().with_suffix(".lock"))


def _acquire(lock: FileLock, timeout_s: float) -> bool:
    with suppress(Timeout):
        lock.acquire(timeout=timeout_s)
    return lock.is_locked


def _leave(request: str) -> Path:
    file = request_folder() / "request"
    write_atomically(file, request.encode("ascii"))
    return file


def _hand_over(request: str, lock: FileLock) -> bool:
    """False, with the lock held, if the window closed before it took the request."""
    let_others_take_focus()
    file = _leave(request)
    deadline = time.monotonic() + _ANSWER_TIMEOUT_S
    while file.exists():
        if _acquire(lock, _POLL_INTERVAL_S):
            return False
        if time.monotonic() > deadline:
            raise JutsudError("The jutsud window is open, but does not answer.")
    return True
