"""Raw key events, which arrive even while a full-screen game has grabbed the keyboard."""

import struct
from typing import Any

from Xlib.ext import ge, xinput

from jutsud.actions.backend import Switch
from jutsud.actions.hotkey import OnKey
from jutsud.actions.layout import Layout
from jutsud.actions.x11.connection import EventThread, connect, disconnect
from jutsud.actions.x11.layout import X11Layout

_RAW_EVENT = struct.Struct("=HIIH")  # device, time, key code, the device it came from


class X11Listener:
    def __init__(self) -> None:
        self._events = connect(xinput.extname)
        self._layout = X11Layout()
        self.layout: Layout = self._layout
        self._thread: EventThread | None = None

    def start(self, on_key: OnKey) -> None:
        def on_event(event: Any) -> None:
            if event.type == ge.GenericEventCode:
                core_keyboard, _, code, source = _RAW_EVENT.unpack_from(event.data)
                if source != core_keyboard:  # as which jutsud sends its keys
                    on_key(Switch("key", code), event.evtype == xinput.RawKeyPress)

        # python-xlib would announce version 2.0, whose raw events stop during a grab.
        xinput.XIQueryVersion(
            display=self._events.display,
            opcode=self._events.display.get_extension_major(xinput.extname),
            major_version=2,
            minor_version=2,
        )
        mask = xinput.RawKeyPressMask | xinput.RawKeyReleaseMask
        self._events.screen().root.xinput_select_events([(xinput.AllMasterDevices, mask)])
        self._events.sync()
        self._thread = EventThread(self._events, on_event)

    def close(self) -> None:
        if self._thread:
            self._thread.stop()
        disconnect(self._events)
        self._layout.close()


def open_listener() -> X11Listener:
    return X11Listener()
