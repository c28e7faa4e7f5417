"""Input through SendInput, with the scan codes that DirectInput and Raw Input games read."""

import ctypes
import os
from collections.abc import Iterator

import pynput._util.win32 as win32
from pynput import keyboard, mouse

from jutsud.actions.backend import Switch, Switches
from jutsud.actions.finding import Finding, UnavailableError
from jutsud.actions.windows.connection import is_elevated, process_of, user32
from jutsud.actions.windows.layout import EXTENDED, VIRTUAL_KEYS, WindowsLayout, virtual_key_of

_KEY = win32.KEYBDINPUT
_NO_VIRTUAL_KEY = 0xFF  # pynput takes 0 to mean a character
_ELEVATED = "Windows drops keys sent to a program that runs as administrator"
_ELEVATED_FIX = "start the game normally, or run jutsud as administrator too"


class WindowsBackend:
    name = "windows"

    def __init__(self) -> None:
        self._layout = WindowsLayout()
        self._keyboard = keyboard.Controller()
        self._mouse = mouse.Controller()
        self._elevated = is_elevated(os.getpid())

    def find(self, key: str) -> Switches:
        return self._layout.find(key)

    def spell(self, text: str) -> Iterator[Switches]:
        for character in text:
            for unit in memoryview(character.encode("utf-16-le")).cast("H"):
                yield (Switch("character", unit),)

    def send(self, switch: Switch, down: bool) -> None:
        if down:
            self._require_reach()
        if switch.kind == "button":
            (self._mouse.press if down else self._mouse.release)(mouse.Button[str(switch.code)])
        elif switch.kind == "character":
            # pynput would press a key for most characters, which Caps Lock then changes.
            flags = _KEY.UNICODE | (0 if down else _KEY.KEYUP)
            _send_input(win32.INPUT.KEYBOARD, ki=_KEY(wScan=switch.code, dwFlags=flags))
        else:
            self._keyboard.touch(_key_code(switch), down)

    def scroll(self, up_notches: int) -> None:
        self._require_reach()
        self._mouse.scroll(0, up_notches)

    def move(self, right_px: int, down_px: int) -> None:
        self._require_reach()
        motion = win32.MOUSEINPUT(dx=right_px, dy=down_px, dwFlags=win32.MOUSEINPUT.MOVE)
        _send_input(win32.INPUT.MOUSE, mi=motion)

    def close(self) -> None: ...

    def _require_reach(self) -> None:
        """SendInput reports success all the same."""
        if not self._elevated and is_elevated(process_of(user32.GetForegroundWindow())):
            raise UnavailableError(f"{_ELEVATED}, as the focused one does", _ELEVATED_FIX)


def _key_code(switch: Switch) -> keyboard.KeyCode:
    code = int(switch.code)
    if switch.kind == "media":
        flags = 0 if code == VIRTUAL_KEYS["pause"] else _KEY.EXTENDEDKEY
        return keyboard.KeyCode.from_vk(code, _flags=flags)
    flags = _KEY.SCANCODE | (_KEY.EXTENDEDKEY if code & EXTENDED else 0)
    virtual_key = virtual_key_of(code) or _NO_VIRTUAL_KEY
    return keyboard.KeyCode.from_vk(virtual_key, _scan=code & 0xFF, _flags=flags)


def _send_input(kind: int, **value: object) -> None:
    event = win32.INPUT(type=kind, value=win32.INPUT_union(**value))
    win32.SendInput(1, ctypes.byref(event), ctypes.sizeof(event))


def open_backend() -> WindowsBackend:
    return WindowsBackend()


def remarks() -> list[Finding]:
    if is_elevated(os.getpid()):
        return []
    return [Finding("permission", "ok", f"{_ELEVATED}; jutsud says so if that happens")]
