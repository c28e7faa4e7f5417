"""The window that has X's input focus.

That is where keys go; _NET_ACTIVE_WINDOW is the window manager's later report of it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import psutil
from Xlib import X, Xatom, error

from jutsud.actions.focus import Focus, Window
from jutsud.actions.x11.connection import GONE, EventThread, connect, disconnect

_VANISHED = (error.XError, *GONE)


class X11Focus(Focus):
    def __init__(self) -> None:
        self._display = connect()
        self._events = connect()
        self._thread: EventThread | None = None
        self._watched: list[Any] = []
        self._focused: Any = None
        self._grabbed = False

    def current(self) -> Window | None:
        with suppress(*_VANISHED):
            while self._display.pending_events():  # layout changes come to every connection
                self._display.next_event()
            self._focused = self._display.get_input_focus().focus
            for window in _lineage(self._focused):
                classes = self._text(window, "WM_CLASS").split("\0")
                title = self._text(window, "_NET_WM_NAME") or self._text(window, "WM_NAME")
                if any(classes) or title:
                    apps = (*classes, *self._process_names(window))
                    return Window(window.id, tuple(filter(None, apps)), title)
        return None

    def has_keyboard(self) -> bool:
        # Asked again, as the last thing before a press: reading the names took a moment.
        return not self._grabbed and self._display.get_input_focus().focus == self._focused

    def has_pointer(self, window: Window) -> bool:
        with suppress(*_VANISHED):
            under = self._display.screen().root
            while under := under.query_pointer().child:
                if under.id == window.id:
                    return True
        return False

    def watch(self, on_change: Callable[[], None]) -> None:
        titles = {Xatom.WM_NAME, Xatom.WM_CLASS, self._events.get_atom("_NET_WM_NAME")}

        def on_event(event: Any) -> None:
            if event.type in (X.FocusIn, X.FocusOut):
                if event.window in self._watched and event.detail != X.NotifyPointer:
                    self._grabbed = _is_grab_from_outside(event)
                self._follow()
                on_change()
            elif event.type == X.PropertyNotify and event.atom in titles:
                on_change()

        self._events.screen().root.change_attributes(event_mask=X.FocusChangeMask)
        self._follow()
        self._thread = EventThread(self._events, on_event)

    def close(self) -> None:
        if self._thread:
            self._thread.stop()
        disconnect(self._events)
        disconnect(self._display)

    def _follow(self) -> None:
        """Listens to the focused window, until the focus stays put while that is set up."""
        while True:
            try:
                lineage = list(_lineage(self._events.get_input_focus().focus))
            except error.XError:
                continue  # it closed, so the focus is elsewhere by now
            if lineage == self._watched:
                return
            for window in self._watched:
                window.change_attributes(event_mask=X.NoEventMask)
            for window in lineage:
                window.change_attributes(event_mask=X.FocusChangeMask | X.PropertyChangeMask)
            self._watched, self._grabbed = lineage, False

    def _property(self, window: Any, name: str) -> Any:
        return window.get_property(self._display.get_atom(name), X.AnyPropertyType, 0, 1024)

    def _text(self, window: Any, name: str) -> str:
        found = self._property(window, name)
        if not found or found.format != 8:
            return ""
        encoding = "latin-1" if found.property_type == Xatom.STRING else "utf-8"
        return bytes(found.value).decode(encoding, "replace")

    def _process_names(self, window: Any) -> list[str]:
        """Proton calls every window steam_app_N; only the command line has the game's .exe."""
        found = self._property(window, "_NET_WM_PID")
        if found and found.format == 32 and found.value:
            with suppress(psutil.Error):
                process = psutil.Process(found.value[0])
                return [process.name(), *process.cmdline()[:1]]
        return []


def _is_grab_from_outside(event: Any) -> bool:
    """A window switcher, launcher or screen lock takes the keys, but not the focus."""
    left = event.type == X.FocusOut and event.detail != X.NotifyInferior
    return bool(left and event.mode in (X.NotifyGrab, X.NotifyWhileGrabbed))


def _lineage(window: Any) -> Iterator[Any]:
    """A window and its parents, short of the root. Some toolkits focus a nameless child."""
    while not isinstance(window, int) and (parent := window.query_tree().parent):
        yield window
        window = parent


def open_focus() -> X11Focus:
    return X11Focus()
