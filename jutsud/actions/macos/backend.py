"""Input as Quartz events."""

from collections.abc import Iterator

import Quartz
from pynput import keyboard, mouse

from jutsud.actions.backend import Switch, Switches
from jutsud.actions.macos.connection import require_accessibility
from jutsud.actions.macos.layout import MacLayout


class MacBackend:
    name = "macos"

    def __init__(self) -> None:
        require_accessibility()
        self._layout = MacLayout()
        self._keyboard = keyboard.Controller()  # keeps the modifier flags that each event needs
        self._mouse = mouse.Controller()

    def find(self, key: str) -> Switches:
        return self._layout.find(key)

    def spell(self, text: str) -> Iterator[Switches]:
        return ((Switch("character", character),) for character in text)

    def send(self, switch: Switch, down: bool) -> None:
        if down:
            require_accessibility()  # it can be taken away while jutsud runs
        if switch.kind == "button":
            (self._mouse.press if down else self._mouse.release)(mouse.Button[str(switch.code)])
        elif switch.kind == "character":
            _send_character(str(switch.code), down)
        else:
            is_media = switch.kind == "media" or None
            self._keyboard.touch(
                keyboard.KeyCode.from_vk(int(switch.code), _is_media=is_media), down
            )

    def scroll(self, up_notches: int) -> None:
        # pynput scrolls by pixels, as a trackpad does; games count lines.
        line = Quartz.kCGScrollEventUnitLine
        _post(Quartz.CGEventCreateScrollWheelEvent(None, line, 1, up_notches))

    def move(self, right_px: int, down_px: int) -> None:
        x, y = self._mouse.position
        event = Quartz.CGEventCreateMouseEvent(
            None, Quartz.kCGEventMouseMoved, (x + right_px, y + down_px), 0
        )
        # A game that has captured the pointer reads only these.
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventDeltaX, right_px)
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventDeltaY, down_px)
        _post(event)

    def close(self) -> None: ...


def _send_character(character: str, down: bool) -> None:
    """pynput gives the length in characters, and so cuts an emoji in half."""
    event = Quartz.CGEventCreateKeyboardEvent(None, 0, down)
    Quartz.CGEventSetFlags(event, 0)
    length = len(character.encode("utf-16-le")) // 2
    Quartz.CGEventKeyboardSetUnicodeString(event, length, character)
    _post(event)


def _post(event: object) -> None:
    Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)


def open_backend() -> MacBackend:
    return MacBackend()
