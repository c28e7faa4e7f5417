"""The foreground window."""

import ctypes
from contextlib import suppress
from ctypes import wintypes

import psutil

from jutsud.actions.focus import Focus, Window
from jutsud.actions.windows.connection import process_of, user32

_GA_ROOT = 2


class WindowsFocus(Focus):
    needs_polling = True

    def __init__(self) -> None:
        self._last: Window | None = None

    def current(self) -> Window | None:
        if not (handle := user32.GetForegroundWindow()):
            return None
        title = ctypes.create_unicode_buffer(1024)
        user32.GetWindowTextW(handle, title, len(title))
        apps = self._last.apps if self._last and self._last.id == handle else _apps(handle)
        self._last = Window(handle, apps, title.value)
        return self._last

    def has_pointer(self, window: Window) -> bool:
        point = wintypes.POINT()
        user32.GetCursorPos(ctypes.byref(point))
        return bool(user32.GetAncestor(user32.WindowFromPoint(point), _GA_ROOT) == window.id)


def _apps(handle: int) -> tuple[str, ...]:
    with suppress(psutil.Error):
        return (psutil.Process(process_of(handle)).name(),)
    return ()


def open_focus() -> WindowsFocus:
    return WindowsFocus()
