"""The lock screen, another user's session, and the secure desktop of a prompt."""

import ctypes
from ctypes import wintypes as w

from jutsud.actions.lock import ScreenLock
from jutsud.actions.windows.connection import user32, wtsapi32

_THIS_SESSION, _WTS_SESSION_INFO_EX = 0xFFFF_FFFF, 25
_WTS_ACTIVE, _WTS_SESSIONSTATE_LOCK = 0, 0
_DESKTOP_READOBJECTS, _UOI_NAME = 1, 2


class _SessionInfo(ctypes.Structure):
    """The start of WTSINFOEX, whose second field is aligned to 8 bytes."""

    _fields_ = (
        ("level", w.DWORD), ("padding", w.DWORD), ("id", w.ULONG),
        ("state", w.LONG), ("flags", w.LONG),
    )  # fmt: skip


class WindowsLock(ScreenLock):
    def is_locked(self) -> bool:
        # The picture that covers a locked screen is on the usual desktop, so both are needed.
        return _session_is_locked() or _input_desktop().casefold() != "default"


def _session_is_locked() -> bool:
    info = ctypes.POINTER(_SessionInfo)()
    if not wtsapi32.WTSQuerySessionInformationW(
        None, _THIS_SESSION, _WTS_SESSION_INFO_EX, ctypes.byref(info), ctypes.byref(w.DWORD())
    ):
        return False
    locked = info[0].state != _WTS_ACTIVE or info[0].flags == _WTS_SESSIONSTATE_LOCK
    wtsapi32.WTSFreeMemory(info)
    return bool(locked)


def _input_desktop() -> str:
    """The name of the desktop that gets the keys. Empty for one that is closed to us."""
    name = ctypes.create_unicode_buffer(256)
    if desktop := user32.OpenInputDesktop(0, False, _DESKTOP_READOBJECTS):
        user32.GetUserObjectInformationW(desktop, _UOI_NAME, name, ctypes.sizeof(name), None)
        user32.CloseDesktop(desktop)
    return name.value


def open_lock() -> WindowsLock:
    return WindowsLock()
