"""A virtual keyboard and mouse, which every compositor and game takes for real ones."""

import math
import os
import time
import unicodedata
from collections.abc import Iterator

import evdev
from evdev import ecodes

from jutsud.actions.backend import Backend, Switch, Switches
from jutsud.actions.linux.keymap import keysym
from jutsud.actions.linux.uinput import axis, create_device
from jutsud.actions.wayland.compositor import DEVICE_NAME, is_left_handed
from jutsud.actions.wayland.echoes import ECHOES
from jutsud.actions.wayland.layout import WaylandLayout
from jutsud.actions.wayland.sender import UinputSender
from jutsud.errors import JutsudError

_BUTTONS = {
    "mouse_left": ecodes.BTN_LEFT, "mouse_right": ecodes.BTN_RIGHT,
    "mouse_middle": ecodes.BTN_MIDDLE, "mouse4": ecodes.BTN_SIDE, "mouse5": ecodes.BTN_EXTRA,
}  # fmt: skip
_SWAPPED = {"mouse_left": "mouse_right", "mouse_right": "mouse_left"}
_HANDEDNESS_FRESH_S = 10.0  # asking starts a program
_DEAD_KEYS = {
    "\u0300": "grave", "\u0301": "acute", "\u0302": "circumflex", "\u0303": "tilde",
    "\u0308": "diaeresis", "\u030a": "abovering", "\u030c": "caron", "\u0327": "cedilla",
}  # fmt: skip
_LAST_POSITION = 0xFFFF
_PURPOSE = "input on Wayland"


class WaylandBackend(Backend):
    name = "wayland"

    def __init__(self) -> None:
        # Nothing more: a device with joystick buttons would show up in games as a controller.
        events = {
            ecodes.EV_KEY: [*range(ecodes.KEY_ESC, ecodes.KEY_MICMUTE), *_BUTTONS.values()],
            ecodes.EV_REL: [ecodes.REL_X, ecodes.REL_Y, ecodes.REL_WHEEL],
        }
        self._device = create_device(_PURPOSE, events, name=DEVICE_NAME)
        self.descriptor = self._device.fd
        self._sender = UinputSender(self._device.fd)
        self._layout = WaylandLayout()
        self._absolute: evdev.UInput | None = None
        self._left_handed, self._handedness_read_at = False, -math.inf

    def find(self, key: str) -> Switches:
        if key in _SWAPPED and self._is_left_handed():
            key = _SWAPPED[key]
        return (Switch("button", _BUTTONS[key]),) if key in _BUTTONS else self._layout.find(key)

    def spell(self, text: str) -> Iterator[Switches]:
        """All of the text or none of it."""
        return iter([stroke for character in text for stroke in self._strokes(character)])

    def send(self, switch: Switch, down: bool) -> None:
        ECHOES.expect(switch, down)
        self._sender.send(switch, down)

    def scroll(self, up_notches: int) -> None:
        self._sender.write(ecodes.EV_REL, {ecodes.REL_WHEEL: up_notches})

    def move(self, right_px: int, down_px: int) -> None:
        self._sender.write(ecodes.EV_REL, {ecodes.REL_X: right_px, ecodes.REL_Y: down_px})

    def point(self, x: float, y: float) -> None:
        """With a second device, like a virtual machine's mouse: none may be of both kinds."""
        if not self._absolute:
            axes = [axis(code, 0, _LAST_POSITION) for code in (ecodes.ABS_X, ecodes.ABS_Y)]
            events = {ecodes.EV_ABS: axes, ecodes.EV_KEY: [ecodes.BTN_LEFT]}
            self._absolute = create_device(_PURPOSE, events, name=f"{DEVICE_NAME} pointer")
        place = {ecodes.ABS_X: round(x * _LAST_POSITION), ecodes.ABS_Y: round(y * _LAST_POSITION)}
        UinputSender(self._absolute.fd).write(ecodes.EV_ABS, place)

    def modifiers(self) -> Switches:
        return self._layout.modifiers()

    def close(self) -> None:
        for part in (self._absolute, self._device, self._layout):
            if part:
                part.close()

    def _strokes(self, character: str) -> list[Switches]:
        """A keyboard cannot say more than its layout, with its dead keys and input method."""
        writing = self._layout.writing
        if stroke := writing(character):
            return [stroke]
        letter, *marks = list(unicodedata.normalize("NFD", character))
        if len(marks) == 1 and marks[0] in _DEAD_KEYS:
            strokes = [writing(keysym(f"dead_{_DEAD_KEYS[marks[0]]}")), writing(letter)]
            if all(strokes):
                return strokes
        if not _has_input_method():
            raise JutsudError(
                f"the keyboard layout lacks U+{ord(character):04X}, and Wayland then needs"
                " IBus or Fcitx to type it"
            )
        by_number = (*self.find("ctrl"), *self.find("shift"), *self.find("u"))
        return [by_number, *(writing(d) or self.find(d) for d in f"{ord(character):x} ")]

    def _is_left_handed(self) -> bool:
        if time.monotonic() - self._handedness_read_at > _HANDEDNESS_FRESH_S:
            self._left_handed, self._handedness_read_at = is_left_handed(), time.monotonic()
        return self._left_handed


def _has_input_method() -> bool:
    """One that takes Ctrl+Shift+U and a character's number. Without, that is some shortcut."""
    return any(name in os.environ.get("XMODIFIERS", "") for name in ("ibus", "fcitx"))


def open_backend() -> WaylandBackend:
    return WaylandBackend()
