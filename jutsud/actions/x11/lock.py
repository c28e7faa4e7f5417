"""The screen lock on X11, where a locker is just a program that grabs the keyboard, as games do."""

import re
from contextlib import suppress
from typing import Any

import psutil
from Xlib import X, error
from Xlib.ext import res

from jutsud.actions.linux.lockers import LOCKERS
from jutsud.actions.linux.session import SessionLock
from jutsud.actions.x11.connection import GONE, connect, disconnect
from jutsud.actions.x11.focus import lineage_of, shown_windows

_LOCKER_NAME = re.compile(r"screen.?(saver|lock)|lock.?screen|\b(locker|greeter)\b", re.IGNORECASE)


class X11Lock(SessionLock):
    def __init__(self) -> None:
        self._display = connect()
        self._root = self._display.screen().root
        self._hidden = self._root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly)
        self._grab_is_a_lock: bool | None = None  # None while there is no grab
        super().__init__("x11")

    def is_locked(self) -> bool:
        with suppress(*GONE):
            if self._locker_has_keyboard():
                return True
        return super().is_locked()

    def close(self) -> None:
        super().close()
        disconnect(self._display)

    def _locker_has_keyboard(self) -> bool:
        # A grab on a hidden window fails and disturbs nobody, but says if there is one already.
        refusal = self._hidden.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
        changed = self._grab_is_a_lock is None
        while self._display.pending_events():
            changed |= self._display.next_event().type in (X.MapNotify, X.UnmapNotify)
        if refusal != X.AlreadyGrabbed:
            if self._grab_is_a_lock is not None:
                self._root.change_attributes(event_mask=X.NoEventMask)
            self._grab_is_a_lock = None
        elif changed or self._grab_is_a_lock:
            self._root.change_attributes(event_mask=X.SubstructureNotifyMask)
            self._grab_is_a_lock = self._locker_is_connected() or self._lock_window_is_shown()
        return bool(self._grab_is_a_lock)

    def _locker_is_connected(self) -> bool:
        if not self._display.has_extension(res.extname):
            return False
        every_client = {"client": 0, "mask": res.LocalClientPIDMask}
        for client in self._display.res_query_client_ids([every_client]).ids:
            with suppress(psutil.Error):
                if client.value and psutil.Process(client.value[0]).name() in LOCKERS:
                    return True
        return False

    def _lock_window_is_shown(self) -> bool:
        """A locker's window bypasses the window manager. So may an old game's, but with a name."""
        for window, attributes in shown_windows(self._root):
            with suppress(error.XError):
                if attributes.override_redirect and self._is_a_lock(window):
                    return True
        return False

    def _is_a_lock(self, window: Any) -> bool:
        if names := [str(n) for n in (*(window.get_wm_class() or ()), window.get_wm_name()) if n]:
            return any(name.casefold() in LOCKERS or _LOCKER_NAME.search(name) for name in names)
        size, screen = window.get_geometry(), self._root.get_geometry()
        covers = size.width >= screen.width and size.height >= screen.height
        return covers and window not in lineage_of(self._display.get_input_focus().focus)


def open_lock() -> X11Lock:
    return X11Lock()
