"""Keys and mouse on Windows."""

import ctypes
import math
import os
from collections.abc import Collection, Iterator
from ctypes import wintypes

from jutsud.actions.backend import Backend, Switch, Switches
from jutsud.actions.finding import Finding, UnavailableError
from jutsud.actions.windows.connection import is_elevated, process_of, user32
from jutsud.actions.windows.layout import WindowsLayout, virtual_key_of
from jutsud.actions.windows.sender import WindowsSender

# Virtual keys. Those of the first two mean the physical buttons, whichever is the primary one.
_BUTTONS = {"mouse_left": 1, "mouse_right": 2, "mouse_middle": 4, "mouse4": 5, "mouse5": 6}
_SWAPPED = {"mouse_left": "mouse_right", "mouse_right": "mouse_left"}
_MODIFIERS = {
    "shift_l": 0xA0, "shift_r": 0xA1, "ctrl_l": 0xA2, "ctrl_r": 0xA3,
    "alt_l": 0xA4, "alt_r": 0xA5, "cmd_l": 0x5B, "cmd_r": 0x5C,
}  # fmt: skip
_OPEN_MENUS = {_MODIFIERS[name] for name in ("alt_l", "alt_r", "cmd_l", "cmd_r")}
_UNASSIGNED_KEY = Switch("media", 0xE8)
_KEYPAD_SCAN_CODES = range(0x47, 0x54)
_MOVE, _WHEEL, _VIRTUAL_DESKTOP, _ABSOLUTE = 0x0001, 0x0800, 0x4000, 0x8000
_WHEEL_DELTA = 120
_PER_MONITOR_DPI = -3
_SM_SWAPBUTTON, _SM_VIRTUAL_SCREEN = 23, range(76, 80)  # its left, top, width and height
_ELEVATED = "Windows drops keys sent to a program that runs as administrator"
_ELEVATED_FIX = "start the game normally, or run jutsud as administrator too"


class WindowsBackend(Backend):
    name = "windows"
    shares_keys = True

    def __init__(self) -> None:
        self._layout = WindowsLayout()
        self._sender = WindowsSender()
        self._elevated = is_elevated(os.getpid())
        self._modifiers = {self._layout.find(name)[0]: key for name, key in _MODIFIERS.items()}

    def find(self, key: str) -> Switches:
        if key in _SWAPPED and user32.GetSystemMetrics(_SM_SWAPBUTTON):
            key = _SWAPPED[key]
        return (Switch("button", _BUTTONS[key]),) if key in _BUTTONS else self._layout.find(key)

    def spell(self, text: str) -> Iterator[Switches]:
        for unit in memoryview(text.encode("utf-16-le")).cast("H"):
            yield (Switch("character", unit),)

    def send(self, switch: Switch, down: bool) -> None:
        if down:
            self._require_reach()
        self._sender.send(switch, down)

    def scroll(self, up_notches: int) -> None:
        self._require_reach()
        self._sender.mouse(_WHEEL, data=up_notches * _WHEEL_DELTA)

    def move(self, right_px: int, down_px: int) -> None:
        self._require_reach()
        self._sender.mouse(_MOVE, right_px, down_px)

    def point(self, x: float, y: float) -> None:
        self._require_reach()
        place = math.ceil(x * 0xFFFF), math.ceil(y * 0xFFFF)  # Windows rounds down to a pixel
        self._sender.mouse(_MOVE | _ABSOLUTE | _VIRTUAL_DESKTOP, *place)

    def pointer(self) -> tuple[float, float]:
        left, top, width, height = _desktop_px()
        at = wintypes.POINT()
        user32.GetCursorPos(ctypes.byref(at))
        return (at.x - left) / (width - 1), (at.y - top) / (height - 1)

    def size_px(self) -> tuple[int, int]:
        *_, width, height = _desktop_px()
        return width, height

    def modifiers(self) -> Collection[Switch]:
        return self._modifiers

    def down_among(self, switches: Collection[Switch]) -> set[Switch]:
        return {switch for switch in switches if user32.GetAsyncKeyState(self._key_of(switch)) < 0}

    def mask(self, modifier: Switch) -> None:
        if self._modifiers.get(modifier) in _OPEN_MENUS:
            self.send(_UNASSIGNED_KEY, True)
            self.send(_UNASSIGNED_KEY, False)

    def _key_of(self, switch: Switch) -> int:
        """Its virtual key. 0 for the keypad, whose keys share theirs with the arrows."""
        if switch.kind != "key":
            return int(switch.code)
        if switch.code in _KEYPAD_SCAN_CODES:
            return 0
        return self._modifiers.get(switch) or virtual_key_of(int(switch.code))

    def _require_reach(self) -> None:
        """SendInput reports success all the same."""
        if not self._elevated and is_elevated(process_of(user32.GetForegroundWindow())):
            raise UnavailableError(f"{_ELEVATED}, as the focused one does", _ELEVATED_FIX)


def _desktop_px() -> tuple[int, ...]:
    """Unless a thread asks for true pixels, Windows scales those of each monitor differently."""
    user32.SetThreadDpiAwarenessContext(_PER_MONITOR_DPI)
    return tuple(map(user32.GetSystemMetrics, _SM_VIRTUAL_SCREEN))


def open_backend() -> WindowsBackend:
    return WindowsBackend()


def remarks() -> list[Finding]:
    if is_elevated(os.getpid()):
        return []
    return [Finding("permission", "ok", f"{_ELEVATED}; jutsud says so if that happens")]
