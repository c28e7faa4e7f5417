"""The foreground window."""

import ctypes
from collections.abc import Callable
from ctypes import wintypes
from typing import Any

from jutsud.actions.focus import DesktopWindow, Focus
from jutsud.actions.windows.connection import (
    STORE_WINDOW_CLASS,
    content_of,
    process_of,
    program_of,
    user32,
)

_GA_ROOT = 2
_GWL_EXSTYLE, _WS_EX_TOOLWINDOW = -20, 0x80
# The task switchers of Windows 10 and 11, and the Start menu.
_SHELL_CLASSES = (
    "MultitaskingViewFrame", "XamlExplorerHostIslandWindow", "ForegroundStaging",
    STORE_WINDOW_CLASS,
)  # fmt: skip


class WindowsFocus(Focus):
    def current(self) -> DesktopWindow | None:
        handle = user32.GetForegroundWindow()
        return self.describe(handle) if handle else None

    def window_ids(self) -> set[int]:
        handles: set[int] = set()
        handle = None
        while (handle := user32.FindWindowExW(None, handle, None, None)) and handle not in handles:
            handles.add(handle)
        return set(filter(_is_on_the_task_bar, handles))

    def describe(self, window_id: int) -> DesktopWindow:
        pid = process_of(content_of(window_id))
        title = _text(user32.GetWindowTextW, window_id)
        return DesktopWindow(window_id, (program_of(pid),), title, pid)

    def has_pointer(self, window: DesktopWindow) -> bool:
        point = wintypes.POINT()
        user32.GetCursorPos(ctypes.byref(point))
        return bool(user32.GetAncestor(user32.WindowFromPoint(point), _GA_ROOT) == window.id)


def _is_on_the_task_bar(handle: int) -> bool:
    return bool(
        user32.IsWindowVisible(handle)
        and not user32.GetWindowLongW(handle, _GWL_EXSTYLE) & _WS_EX_TOOLWINDOW
        and _text(user32.GetWindowTextW, handle)
        and _text(user32.GetClassNameW, handle) not in _SHELL_CLASSES
    )


def _text(get: Callable[[int, Any, int], int], handle: int) -> str:
    text = ctypes.create_unicode_buffer(1024)
    get(handle, text, len(text))
    return text.value


def open_focus() -> WindowsFocus:
    return WindowsFocus()
