"""SendInput, with the scan codes that DirectInput and Raw Input games read."""

import ctypes
from ctypes import wintypes as w

from jutsud.actions.backend import Switch
from jutsud.actions.windows.connection import user32
from jutsud.actions.windows.layout import EXTENDED, VIRTUAL_KEYS, virtual_key_of

SENT_BY_US = 0x6A757473  # "juts", in each event's extra information

_INPUT_MOUSE, _INPUT_KEYBOARD = 0, 1
_EXTENDED_KEY, _KEY_UP, _UNICODE, _SCAN_CODE = 1, 2, 4, 8
# By the button's virtual key: the flag that presses it, and its data. The next bit releases it.
_BUTTONS = {0x01: (0x02, 0), 0x02: (0x08, 0), 0x04: (0x20, 0), 0x05: (0x80, 1), 0x06: (0x80, 2)}


class _Mouse(ctypes.Structure):
    _fields_ = (
        ("x", w.LONG), ("y", w.LONG), ("data", w.LONG), ("flags", w.DWORD),
        ("time", w.DWORD), ("extra", w.WPARAM),
    )  # fmt: skip


class _Key(ctypes.Structure):
    _fields_ = (
        ("virtual_key", w.WORD), ("scan", w.WORD), ("flags", w.DWORD),
        ("time", w.DWORD), ("extra", w.WPARAM),
    )  # fmt: skip


class _Event(ctypes.Union):
    _fields_ = (("mouse", _Mouse), ("key", _Key))


class _Input(ctypes.Structure):
    _fields_ = (("type", w.DWORD), ("event", _Event))


class WindowsSender:
    def send(self, switch: Switch, down: bool) -> None:
        code, up = int(switch.code), 0 if down else _KEY_UP
        if switch.kind == "button":
            flag, data = _BUTTONS[code]
            self.mouse(flag if down else flag << 1, data=data)
        elif switch.kind == "character":
            _key(0, code, _UNICODE | up)
        elif switch.kind == "media":
            _key(code, 0, up if code == VIRTUAL_KEYS["pause"] else _EXTENDED_KEY | up)
        else:
            extended = _EXTENDED_KEY if code & EXTENDED else 0
            _key(virtual_key_of(code), code & 0xFF, _SCAN_CODE | extended | up)

    def mouse(self, flags: int, x: int = 0, y: int = 0, data: int = 0) -> None:
        _send(_INPUT_MOUSE, _Event(mouse=_Mouse(x, y, data, flags, 0, SENT_BY_US)))

    def close(self) -> None: ...


def _key(virtual_key: int, scan: int, flags: int) -> None:
    _send(_INPUT_KEYBOARD, _Event(key=_Key(virtual_key, scan, flags, 0, SENT_BY_US)))


def _send(kind: int, event: _Event) -> None:
    if not user32.SendInput(1, ctypes.byref(_Input(kind, event)), ctypes.sizeof(_Input)):
        raise OSError("Windows refused the input")  # as it does while the desktop is locked


def open_sender(descriptor: int | None) -> WindowsSender:
    return WindowsSender()
