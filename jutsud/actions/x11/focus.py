"""The window that has X's input focus.

That is where keys go; _NET_ACTIVE_WINDOW is the window manager's later report of it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import psutil
from Xlib import X, Xatom, error

from jutsud.actions.focus import DesktopWindow, Focus
from jutsud.actions.x11.connection import GONE, EventThread, connect, disconnect

_VANISHED = (error.XError, *GONE)


class X11Focus(Focus):
    def __init__(self) -> None:
        self._display = connect()
        self._events = connect()
        self._thread: EventThread | None = None
        self._watched: list[Any] = []
        self._root = self._display.screen().root
        self._last: tuple[Any, Any, DesktopWindow] | None = (
            None  # focused, its top level, as described
        )
        self._grabbed = self._grabbed_so_far = False  # the second is while events are read

    def current(self) -> DesktopWindow | None:
        with suppress(*_VANISHED):
            while self._display.pending_events():  # layout changes come to every connection
                self._display.next_event()
            focused = self._display.get_input_focus().focus
            if focused in (X.PointerRoot, self._root):  # with no window manager
                focused = self._root.query_pointer().child
            if isinstance(focused, int):
                return None
            if self._last and self._last[0] == focused:
                _, top_level, window = self._last
                return replace(window, title=self._title(top_level))
            top_level = self._program_window(focused)
            window = self._described(top_level)
            self._last = (focused, top_level, window) if window.apps else None
            return window
        return None

    def window_ids(self) -> set[int]:
        with suppress(*_VANISHED):
            if managed := self._property(self._root, "_NET_CLIENT_LIST"):
                return set(managed.value)
            return {
                w.id
                for w, attributes in shown_windows(self._root)
                if not attributes.override_redirect
            }
        return set()

    def describe(self, window_id: int) -> DesktopWindow | None:
        with suppress(*_VANISHED):
            return self._described(self._display.create_resource_object("window", window_id))
        return None

    def has_keyboard(self) -> bool:
        return not self._grabbed or self._shows_popup()

    def has_pointer(self, window: DesktopWindow) -> bool:
        with suppress(*_VANISHED):
            under = self._root
            while under := under.query_pointer().child:
                if under.id == window.id:
                    return True
        return False

    def watch(self, on_change: Callable[[], None]) -> None:
        titles = {Xatom.WM_NAME, Xatom.WM_CLASS, self._events.get_atom("_NET_WM_NAME")}

        def on_event(event: Any) -> None:
            if is_focus := event.type in (X.FocusIn, X.FocusOut):
                if event.window in self._watched and event.detail != X.NotifyPointer:
                    self._grabbed_so_far = _is_grab_from_outside(event)
                self._follow()
            # A game's own grab is a focus out and then a focus in: the first alone would mislead.
            if not self._events.pending_events() and self._grabbed != self._grabbed_so_far:
                self._grabbed = self._grabbed_so_far
                on_change()
            elif is_focus or (event.type == X.PropertyNotify and event.atom in titles):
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
                lineage = list(lineage_of(self._events.get_input_focus().focus))
            except error.XError:
                continue  # it closed, so the focus is elsewhere by now
            if lineage == self._watched:
                return
            for window in self._watched:
                window.change_attributes(event_mask=X.NoEventMask)
            for window in lineage:
                window.change_attributes(event_mask=X.FocusChangeMask | X.PropertyChangeMask)
            self._watched, self._grabbed_so_far = lineage, False

    def _shows_popup(self) -> bool:
        """A program's own menu or list of completions grabs the keyboard too."""
        with suppress(*_VANISHED):
            if not isinstance(focused := self._display.get_input_focus().focus, int):
                client_bits = ~self._display.display.info.resource_id_mask
                return any(
                    attributes.override_redirect and not (window.id ^ focused.id) & client_bits
                    for window, attributes in shown_windows(self._root)
                )
        return False

    def _property(self, window: Any, name: str) -> Any:
        return window.get_property(self._display.get_atom(name), X.AnyPropertyType, 0, 1024)

    def _text(self, window: Any, name: str) -> str:
        found = self._property(window, name)
        if not found or found.format != 8:
            return ""
        encoding = "latin-1" if found.property_type == Xatom.STRING else "utf-8"
        return bytes(found.value).decode(encoding, "replace")

    def _title(self, window: Any) -> str:
        return self._text(window, "_NET_WM_NAME") or self._text(window, "WM_NAME")

    def _program_window(self, focused: Any) -> Any:
        """Some toolkits give the focus to a child of the window that the player sees."""
        lineage = list(lineage_of(focused)) or [focused]
        for mark in ("WM_STATE", "WM_CLASS", "WM_NAME"):
            if window := next((w for w in lineage if self._property(w, mark)), None):
                return window
        return lineage[-1]

    def _described(self, window: Any) -> DesktopWindow:
        """Proton calls every window steam_app_N; only the command line has the game's .exe."""
        names = self._text(window, "WM_CLASS").split("\0")[::-1]
        found = self._property(window, "_NET_WM_PID")
        pid = found.value[0] if found and found.format == 32 and found.value else None
        if pid:
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                names += [*process.cmdline()[:1], process.name()]
        apps = sorted(filter(None, names), key=lambda name: not name.casefold().endswith(".exe"))
        return DesktopWindow(window.id, tuple(apps), self._title(window), pid)


def shown_windows(root: Any) -> Iterator[tuple[Any, Any]]:
    """The top-level windows on screen, with their attributes."""
    for window in root.query_tree().children:
        with suppress(error.XError):
            if (attributes := window.get_attributes()).map_state == X.IsViewable:
                yield window, attributes


def _is_grab_from_outside(event: Any) -> bool:
    """A window switcher, launcher or screen lock takes the keys, but not the focus."""
    left = event.type == X.FocusOut and event.detail != X.NotifyInferior
    return bool(left and event.mode in (X.NotifyGrab, X.NotifyWhileGrabbed))


def lineage_of(window: Any) -> Iterator[Any]:
    """A window and its parents, short of the root."""
    while not isinstance(window, int) and (parent := window.query_tree().parent):
        yield window
        window = parent


def open_focus() -> X11Focus:
    return X11Focus()
