"""The compositor's keymap, in the kernel's key codes."""

import math
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from jutsud.actions.finding import UnavailableError
from jutsud.actions.linux.keymap import CAPS_LOCK, EVDEV_OFFSET, Keymap, Locks
from jutsud.actions.linux.layout import XkbLayout
from jutsud.actions.linux.xkbcommon import new_keymap, xkb
from jutsud.actions.wayland.compositor import read_keymap
from jutsud.actions.x11.layout import X11Layout
from jutsud.errors import JutsudError

_FRESH_S = 0.5
_TEXT_FORMAT = 1
_LEDS = Path("/sys/class/leds")


class WaylandLayout(XkbLayout):
    """Only the focused window is told the locks, so they come from XWayland and the lamps."""

    code_offset = -EVDEV_OFFSET

    def __init__(self) -> None:
        xkb()  # a missing library is told at the start
        self._x11: X11Layout | None = None
        with suppress(UnavailableError):
            self._x11 = X11Layout()
        self._text: bytes | None = None
        self._compiled: Keymap | None = None
        self._read_at = -math.inf

    def read(self) -> tuple[Keymap, Locks]:
        keymap, locks = self._x11.read() if self._x11 else (None, Locks())
        if (lit := _caps_lock_lamp()) is not None:
            locks = locks._replace(modifiers=locks.modifiers & ~CAPS_LOCK | lit * CAPS_LOCK)
        return self._compositors_keymap() or keymap or self._default_keymap, locks

    def close(self) -> None:
        if self._x11:
            self._x11.close()

    @cached_property
    def _default_keymap(self) -> Keymap:
        """XKB_DEFAULT_LAYOUT's, or else US: what a compositor takes when it is told nothing."""
        if not (handle := new_keymap(xkb().xkb_keymap_new_from_names, None)):
            raise JutsudError("no keyboard layout can be read; install the xkb-data package")
        return Keymap(handle)

    def _compositors_keymap(self) -> Keymap | None:
        if time.monotonic() - self._read_at > _FRESH_S:
            text = read_keymap()
            self._read_at = time.monotonic()
            if text and text != self._text:
                handle = new_keymap(xkb().xkb_keymap_new_from_string, text, _TEXT_FORMAT)
                self._text, self._compiled = text, Keymap(handle) if handle else None
        return self._compiled


def _caps_lock_lamp() -> bool | None:
    """None if no keyboard has one."""
    with suppress(OSError, ValueError):
        if lamps := list(_LEDS.glob("*::capslock/brightness")):
            return any(int(lamp.read_bytes()) for lamp in lamps)
    return None
