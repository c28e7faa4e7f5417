"""Posts Quartz events. Each carries the modifiers in force, and programs go by those alone."""

import math
import time
from typing import Any

import Quartz

from jutsud.actions.backend import STATE_LAG_S, Switch

SENT_BY_US = 0x6A757473  # "juts", in each event's user data

# By key code: the modifier's flag, and among the low bits the one for its side.
MODIFIER_FLAGS = {
    0x38: 0x02_0002, 0x3C: 0x02_0004,  # shift
    0x3B: 0x04_0001, 0x3E: 0x04_2000,  # control
    0x3A: 0x08_0020, 0x3D: 0x08_0040,  # option
    0x37: 0x10_0008, 0x36: 0x10_0010,  # command
}  # fmt: skip
SIDE_BITS = 0xFFFF
_ALL_MODIFIERS = 0x1E_207F
_SYSTEM_DEFINED, _MEDIA_KEYS, _MEDIA_DOWN, _MEDIA_UP = 14, 8, 0xA00, 0xB00


class MacSender:
    def __init__(self) -> None:
        self._released_at: dict[int, float] = {}  # by modifier; infinity while we hold it
        self._buttons: list[int] = []

    def send(self, switch: Switch, down: bool) -> None:
        if switch.kind == "character":
            _post(_character_event(str(switch.code), down), flags=0)
            return
        code = int(switch.code)
        if switch.kind == "button":
            self._buttons = [button for button in self._buttons if button != code] + [code] * down
            event = _mouse_event(code, "Down" if down else "Up", pointer_position())
            Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventClickState, 1)
        elif switch.kind == "media":
            event = _media_event(code, down)
        else:
            event = Quartz.CGEventCreateKeyboardEvent(None, code, down)
            if code in MODIFIER_FLAGS:
                self._released_at[code] = math.inf if down else time.monotonic()
        self.post(event)

    def move(self, to: tuple[float, float], right_px: int, down_px: int) -> None:
        if self._buttons:
            event = _mouse_event(self._buttons[0], "Dragged", to)
        else:
            event = Quartz.CGEventCreateMouseEvent(None, Quartz.kCGEventMouseMoved, to, 0)
        # A game that has captured the pointer reads only these.
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventDeltaX, right_px)
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventDeltaY, down_px)
        self.post(event)

    def post(self, event: Any) -> None:
        """With our modifiers and the player's. The system's state may not show ours yet."""
        system = Quartz.CGEventSourceFlagsState(Quartz.kCGEventSourceStateHIDSystemState)
        flags = Quartz.CGEventGetFlags(event) & ~_ALL_MODIFIERS
        for code, bits in MODIFIER_FLAGS.items():
            up_s = time.monotonic() - self._released_at.get(code, -math.inf)
            if up_s < 0 or (up_s > STATE_LAG_S and system & bits & SIDE_BITS):
                flags |= bits
        _post(event, flags)

    def close(self) -> None: ...


def pointer_position() -> tuple[float, float]:
    x, y = Quartz.CGEventGetLocation(Quartz.CGEventCreate(None))
    return x, y


def _mouse_event(button: int, motion: str, at: tuple[float, float]) -> Any:
    side = ("Left", "Right", "Other")[min(button, 2)]
    kind = getattr(Quartz, f"kCGEvent{side}Mouse{motion}")
    return Quartz.CGEventCreateMouseEvent(None, kind, at, button)


def _character_event(character: str, down: bool) -> Any:
    event = Quartz.CGEventCreateKeyboardEvent(None, 0, down)
    Quartz.CGEventKeyboardSetUnicodeString(
        event, len(character.encode("utf-16-le")) // 2, character
    )
    return event


def _media_event(key: int, down: bool) -> Any:
    from AppKit import NSEvent

    make = NSEvent.otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2_  # noqa: E501
    state = _MEDIA_DOWN if down else _MEDIA_UP
    return make(
        _SYSTEM_DEFINED, (0, 0), state, 0, 0, 0, _MEDIA_KEYS, key << 16 | state, -1
    ).CGEvent()


def _post(event: Any, flags: int) -> None:
    Quartz.CGEventSetFlags(event, flags)
    Quartz.CGEventSetIntegerValueField(event, Quartz.kCGEventSourceUserData, SENT_BY_US)
    Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)


def open_sender(descriptor: int | None) -> MacSender:
    return MacSender()
