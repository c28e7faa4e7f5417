"""The screen lock on Wayland. Our device types into whatever session has the screen."""

import os
import time
from contextlib import suppress

import psutil

from jutsud.actions.linux.lockers import LOCKERS
from jutsud.actions.linux.session import SessionLock

_YOUNG_S = 5.0  # a process this new may yet turn into another program


class WaylandLock(SessionLock):
    """The lockers of sway and its kin tell nobody, so they are looked for among the processes."""

    def __init__(self) -> None:
        super().__init__("wayland")
        self._first_seen_at: dict[int, float] = {}
        self._lockers: set[int] = set()

    def is_locked(self) -> bool:
        return self._locker_runs() or super().is_locked()

    def _locker_runs(self) -> bool:
        now, earlier = time.monotonic(), self._first_seen_at
        new_at = now if earlier else now - _YOUNG_S  # those from before our start are read once
        self._first_seen_at = {pid: earlier.get(pid, new_at) for pid in psutil.pids()}
        young = {
            p for p, at in self._first_seen_at.items() if p not in earlier or now - at < _YOUNG_S
        }
        self._lockers = set(filter(_is_locker, self._lockers | young))
        return bool(self._lockers)


def _is_locker(pid: int) -> bool:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return (
            process.name() in LOCKERS
            and process.uids().real == os.getuid()
            and process.status() != psutil.STATUS_ZOMBIE
        )
    return False


def open_lock() -> WaylandLock:
    return WaylandLock()
