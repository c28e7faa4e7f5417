"""Key events from Raw Input.

A low-level hook would make each of the player's keys wait for Python.
RegisterHotKey fails while a jutsu holds shift, and games can switch it off.
"""

import ctypes
import threading
from ctypes import wintypes as w

from jutsud.actions.backend import Switch
from jutsud.actions.finding import UnavailableError
from jutsud.actions.hotkey import OnKey
from jutsud.actions.layout import Layout
from jutsud.actions.priority import raise_thread_priority
from jutsud.actions.windows.connection import user32
from jutsud.actions.windows.layout import EXTENDED, VIRTUAL_KEYS, WindowsLayout, scan_code_of
from jutsud.actions.windows.sender import SENT_BY_US

_HWND_MESSAGE, _WM_QUIT, _WM_INPUT = -3, 0x12, 0xFF
_RID_INPUT, _RIDEV_INPUTSINK = 0x1000_0003, 0x100
_GENERIC_DESKTOP, _KEYBOARD = 1, 6
_KEY_BREAK, _KEY_E0 = 1, 2
_FAKE_KEY = 0xFF  # the Shift that a keyboard sends around its arrow keys


class _Device(ctypes.Structure):
    _fields_ = (("page", w.USHORT), ("usage", w.USHORT), ("flags", w.DWORD), ("window", w.HWND))


class _RawHeader(ctypes.Structure):
    _fields_ = (("type", w.DWORD), ("size", w.DWORD), ("device", w.HANDLE), ("param", w.WPARAM))


class _RawKey(ctypes.Structure):
    _fields_ = (
        ("header", _RawHeader),
        ("scan", w.USHORT),
        ("flags", w.USHORT),
        ("reserved", w.USHORT),
        ("virtual_key", w.USHORT),
        ("message", w.UINT),
        ("extra", w.ULONG),
        ("rest", w.BYTE * 8),
    )


class WindowsListener:
    def __init__(self) -> None:
        self.layout: Layout = WindowsLayout()
        self._on_key: OnKey = lambda switch, down: None
        self._registered = False
        self._tried = threading.Event()
        self._thread = threading.Thread(target=self._read, name="keys", daemon=True)
        self._thread.start()
        self._tried.wait()
        if not self._registered:
            raise UnavailableError(
                "Windows refuses raw keyboard input, so the pause hotkey is not heard",
                "pause from the tray, or with `jutsud pause`",
            )

    def start(self, on_key: OnKey) -> None:
        self._on_key = on_key

    def close(self) -> None:
        user32.PostThreadMessageW(self._thread.native_id, _WM_QUIT, 0, 0)
        self._thread.join()

    def _read(self) -> None:
        raise_thread_priority()
        try:
            window = user32.CreateWindowExW(0, "STATIC", "", *[0] * 5, _HWND_MESSAGE, *[None] * 3)
            device = _Device(_GENERIC_DESKTOP, _KEYBOARD, _RIDEV_INPUTSINK, window)
            self._registered = bool(
                user32.RegisterRawInputDevices(ctypes.byref(device), 1, ctypes.sizeof(device))
            )
        finally:
            self._tried.set()
        message = w.MSG()
        while self._registered and user32.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
            if message.message == _WM_INPUT:
                self._report(message.lParam)
            user32.DispatchMessageW(ctypes.byref(message))  # frees the event
        user32.DestroyWindow(window)

    def _report(self, handle: int) -> None:
        key = _RawKey()
        buffer = (ctypes.byref(key), ctypes.byref(w.UINT(ctypes.sizeof(key))))
        if user32.GetRawInputData(handle, _RID_INPUT, *buffer, ctypes.sizeof(_RawHeader)) <= 0:
            return
        if key.extra == SENT_BY_US or key.virtual_key == _FAKE_KEY:
            return
        if key.virtual_key in VIRTUAL_KEYS.values():
            switch = Switch("media", key.virtual_key)
        else:
            scan = key.scan or scan_code_of(key.virtual_key)  # macro pads often send none
            switch = Switch("key", scan | (EXTENDED if key.flags & _KEY_E0 else 0))
        self._on_key(switch, not key.flags & _KEY_BREAK)


def open_listener() -> WindowsListener:
    return WindowsListener()
