"""The kernel's key codes. Which characters they bear is learnt from XWayland, where it runs."""

from contextlib import suppress

from evdev import ecodes

from jutsud.actions.backend import Switch, Switches
from jutsud.actions.finding import UnavailableError
from jutsud.actions.layout import US_CODES, US_SHIFTED, Layout
from jutsud.actions.x11.connection import connect, disconnect
from jutsud.actions.x11.layout import EVDEV_OFFSET, X11Layout

# The names that are not the kernel's own, once underscores are dropped.
_KERNEL_NAMES = {
    "ctrl": "leftctrl", "ctrl_l": "leftctrl", "ctrl_r": "rightctrl",
    "shift": "leftshift", "shift_l": "leftshift", "shift_r": "rightshift",
    "alt": "leftalt", "alt_l": "leftalt", "alt_r": "rightalt", "alt_gr": "rightalt",
    "cmd": "leftmeta", "cmd_l": "leftmeta", "cmd_r": "rightmeta",
    "print_screen": "sysrq", "menu": "compose",
    "media_next": "nextsong", "media_previous": "previoussong", "media_stop": "stopcd",
    "media_volume_mute": "mute", "numpad_add": "kpplus", "numpad_subtract": "kpminus",
    "numpad_multiply": "kpasterisk", "numpad_divide": "kpslash", "numpad_decimal": "kpdot",
}  # fmt: skip


class WaylandLayout(Layout):
    def __init__(self) -> None:
        self._display = None
        with suppress(UnavailableError):
            self._display = connect()
        self._x11 = X11Layout(self._display) if self._display else None

    def writing(self, character: str) -> Switches:
        """The stroke that writes this character. Empty if no plain one does."""
        if self._x11:
            return from_x11(self._x11.writing(character))
        if character.isascii() and character.isupper():
            return (*self.find("shift"), *self.find(character.lower()))
        return self.find(character) if character in US_CODES or character in US_SHIFTED else ()

    def close(self) -> None:
        if self._display:
            disconnect(self._display)

    def _named(self, name: str) -> Switch | None:
        name = _KERNEL_NAMES.get(name, name).removeprefix("media_").replace("numpad", "kp")
        return Switch("key", ecodes.ecodes["KEY_" + name.replace("_", "").upper()])

    def _bearing(self, character: str) -> Switches:
        return from_x11(self._x11.find(character)) if self._x11 else ()

    def _at_us_place(self, character: str) -> Switch:
        return Switch("key", US_CODES[character])


def from_x11(switches: Switches) -> Switches:
    return tuple(Switch("key", int(switch.code) - EVDEV_OFFSET) for switch in switches)
