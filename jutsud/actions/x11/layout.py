"""The core keyboard's XKB map and state, which are those of the keyboard last typed on."""

from Xlib import X

from jutsud.actions.linux.keymap import Keymap, Locks, locks_of
from jutsud.actions.linux.layout import XkbLayout
from jutsud.actions.linux.xkbcommon import new_keymap, xkb, xkb_x11
from jutsud.actions.x11.connection import connect, disconnect
from jutsud.errors import JutsudError


class X11Layout(XkbLayout):
    def __init__(self) -> None:
        library = xkb_x11()
        self._changes = connect("XKEYBOARD")  # every connection is told of a new map
        self._connection = library.xcb_connect(None, None)
        library.xkb_x11_setup_xkb_extension(self._connection, 1, 0, 0, *[None] * 4)
        self._keyboard = library.xkb_x11_get_core_keyboard_device_id(self._connection)
        self._current: Keymap | None = None

    def read(self) -> tuple[Keymap, Locks]:
        library, device = xkb_x11(), (self._connection, self._keyboard)
        self._changes.sync()
        while self._changes.pending_events():
            event = self._changes.next_event()
            if event.type == X.MappingNotify and event.request != X.MappingPointer:
                self._current = None
        if not self._current:
            handle = new_keymap(library.xkb_x11_keymap_new_from_device, *device)
            self._current = Keymap(handle) if handle else None
        keymap = self._current
        if not (
            keymap and (state := library.xkb_x11_state_new_from_device(keymap.handle, *device))
        ):
            raise JutsudError("the X server does not give its keyboard layout")
        locks = locks_of(state)
        xkb().xkb_state_unref(state)
        return keymap, locks

    def close(self) -> None:
        xkb_x11().xcb_disconnect(self._connection)
        self._connection = None
        disconnect(self._changes)
