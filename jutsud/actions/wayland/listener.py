"""Key events from the keyboards themselves: Wayland shows a program only its own."""

import select
import socket
import threading
from contextlib import suppress

import evdev
from evdev import ecodes

from jutsud.actions.backend import Switch
from jutsud.actions.finding import Finding, UnavailableError
from jutsud.actions.hotkey import OnKey
from jutsud.actions.layout import Layout
from jutsud.actions.linux.keymap import EVDEV_OFFSET
from jutsud.actions.wayland.compositor import DEVICE_NAME
from jutsud.actions.wayland.echoes import ECHOES
from jutsud.actions.wayland.layout import WaylandLayout
from jutsud.actions.x11.listener import X11Listener

_RESCAN_S = 3.0  # for keyboards plugged in, or woken, later
_HIDDEN = "Wayland hides the keyboard, so only XWayland windows pass the pause hotkey on"
_FIX = (
    "bind `jutsud pause` and `jutsud resume` in your desktop's keyboard shortcuts, or join the"
    " input group (which lets all your programs read the keyboard)"
)


class WaylandListener:
    def __init__(self) -> None:
        self._keyboards: dict[str, evdev.InputDevice[str]] = {}
        self._seen: set[str] = set()
        self._scan()
        if not self._keyboards:
            raise UnavailableError(_HIDDEN, _FIX)
        self._layout = WaylandLayout()
        self.layout: Layout = self._layout
        self._stopped, self._stopper = socket.socketpair()
        self._thread: threading.Thread | None = None

    def start(self, on_key: OnKey) -> None:
        for keyboard in self._keyboards.values():
            with suppress(OSError):
                for code in keyboard.active_keys():
                    on_key(Switch("key", code), True)
        self._thread = threading.Thread(target=self._read, args=[on_key], name="keys", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopper.close()
        if self._thread:
            self._thread.join()
        self._stopped.close()
        self._layout.close()
        for keyboard in self._keyboards.values():
            keyboard.close()

    def _scan(self) -> None:
        paths = set(evdev.list_devices())
        for path in paths - self._seen:
            with suppress(OSError):
                device = evdev.InputDevice(path)
                keys = device.capabilities().get(ecodes.EV_KEY, [])
                if ecodes.KEY_SPACE in keys and device.name != DEVICE_NAME:
                    self._keyboards[path] = device
                else:
                    device.close()
        self._seen = paths | self._keyboards.keys()

    def _read(self, on_key: OnKey) -> None:
        while True:
            waiting = [self._stopped.fileno(), *(k.fileno() for k in self._keyboards.values())]
            ready = select.select(waiting, [], [], _RESCAN_S)[0]
            if self._stopped.fileno() in ready:
                return
            if not ready:
                self._scan()
            for path, keyboard in list(self._keyboards.items()):
                try:
                    for event in keyboard.read() if keyboard.fileno() in ready else ():
                        if event.type == ecodes.EV_KEY:
                            on_key(Switch("key", event.code), event.value != 0)
                except OSError:  # unplugged
                    self._seen.discard(path)
                    self._keyboards.pop(path).close()


class XWaylandListener(X11Listener):
    """Hears keys only while an X11 window has the focus, as most games' windows are."""

    def __init__(self) -> None:
        super().__init__()
        self.layout = self._kernel_layout = WaylandLayout()

    def start(self, on_key: OnKey) -> None:
        def on_x11_key(x11_key: Switch, down: bool) -> None:
            switch = Switch("key", int(x11_key.code) - EVDEV_OFFSET)
            if not ECHOES.is_ours(switch, down):
                on_key(switch, down)

        super().start(on_x11_key)

    def close(self) -> None:
        super().close()
        self._kernel_layout.close()


def open_listener() -> WaylandListener | XWaylandListener:
    try:
        return WaylandListener()
    except UnavailableError:
        return XWaylandListener()


def remarks() -> list[Finding]:
    try:
        WaylandListener().close()
    except UnavailableError as error:
        return [Finding("hotkey", "warn", error.cause, error.fix)]
    return []
