"""The foreground window."""

import ctypes
from ctypes import wintypes

from jutsud.actions.focus import Focus, Window
from jutsud.actions.windows.connection import process_of, program_of, user32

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
        known = self._last if self._last and self._last.id == handle else None
        apps = known.apps if known else (program_of(process_of(handle)),)
        self._last = Window(handle, apps, title.value)
        return self._last

    def has_pointer(self, window: Window) -> bool:
        point = wintypes.POINT()
        user32.GetCursorPos(ctypes.byref(point))
        return bool(user32.GetAncestor(user32.WindowFromPoint(point), _GA_ROOT) == window.id)


def open_focus() -> WindowsFocus:
    return WindowsFocus()
