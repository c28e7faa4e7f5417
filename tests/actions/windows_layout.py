"""Runs on a Windows Python: presses each argument's key, and prints what its window read."""

import ctypes
import json
import sys
from ctypes import wintypes as w

from jutsud.actions.windows.backend import open_backend
from jutsud.actions.windows.connection import user32
from jutsud.errors import JutsudError

WM_CHAR, WS_POPUP_VISIBLE = 0x102, 0x9000_0000
window = user32.CreateWindowExW(0, "STATIC", "", WS_POPUP_VISIBLE, 0, 0, 400, 400, *[None] * 4)
user32.SetForegroundWindow(w.HWND(window))
backend, message = open_backend(), w.MSG()


def read():
    text = ""
    while user32.PeekMessageW(ctypes.byref(message), None, 0, 0, 1):
        text += chr(message.wParam) if message.message == WM_CHAR else ""
        user32.TranslateMessage(ctypes.byref(message))
        user32.DispatchMessageW(ctypes.byref(message))
    return text


def press(key):
    try:
        switches = backend.find(key)
    except JutsudError:
        return None
    for switch in switches:
        backend.send(switch, True)
    for switch in reversed(switches):
        backend.send(switch, False)
    return read() or [switch.code for switch in switches]


read()
print(json.dumps([press(key) for key in sys.argv[1:]]))
