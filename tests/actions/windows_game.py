"""Runs on a Windows Python: casts into a window of its own, and prints what arrived as JSON."""

import ctypes
import json
import time
from ctypes import wintypes as w

from pynput import keyboard, mouse

from jutsud.actions.desktop import diagnose, open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.actions.windows import backend
from jutsud.actions.windows.connection import user32
from jutsud.table.keys import NAMED_KEYS
from jutsud.table.loading import parse_table

TABLE = parse_table("""
jutsus:
  keys: {signs: [ox], do: [{key: ctrl_r+w}, {key: up}, {key: numpad_8}, {key: alt_r+1}]}
  media: {signs: [ram], do: [{key: media_next}]}
  text: {signs: [dog], do: [{type: "aZ é だ🍥"}]}
  own_hotkey: {signs: [rat], do: [{key: ctrl+alt+j}]}
  program: {signs: [hare], do: [{run: [cmd, /c, exit, 3]}]}
profiles:
  game:
    when: {app: python.exe, title: storm}
    jutsus:
      mouse: {signs: [boar], do: [{click: right}, {scroll: -1}, {move: [3, -2]}]}
      guard: {signs: [fist], do: [{hold: q}]}
""")
WM_CHAR, WM_RBUTTONDOWN, WM_MOUSEWHEEL = 0x102, 0x204, 0x20A
WS_POPUP_VISIBLE, SS_NOTIFY = 0x9000_0000, 0x100
messages, hooked, hotkeys, troubles, report = [], [], [], [], {}


def pump_until(condition):
    deadline, message = time.monotonic() + 30, w.MSG()
    while True:
        while user32.PeekMessageW(ctypes.byref(message), None, 0, 0, 1):
            messages.append((message.message, message.wParam))
            user32.TranslateMessage(ctypes.byref(message))
            user32.DispatchMessageW(ctypes.byref(message))
        if condition():
            return
        assert time.monotonic() < deadline, report
        time.sleep(0.002)


def settle(seconds=0.2):
    until = time.monotonic() + seconds
    pump_until(lambda: time.monotonic() > until)


def open_window(title, x):
    style = WS_POPUP_VISIBLE | SS_NOTIFY
    window = user32.CreateWindowExW(0, "STATIC", title, style, x, 0, 400, 400, *[None] * 4)
    user32.SetForegroundWindow(w.HWND(window))
    settle()
    return window


def cast(name, wait=True):
    messages.clear()
    hooked.clear()
    performer.cast(next(j for j in TABLE.active("game") if j.name == name))
    pump_until(lambda: not (wait and performer.busy))
    settle()


def hook(message, data):
    if not data.flags & 0x80:  # not a release
        hooked.append((data.scanCode, bool(data.flags & 1), data.vkCode))


def is_down(virtual_key):
    return bool(user32.GetAsyncKeyState(virtual_key) & 0x8000)


def spy(count, event, size):
    sent_flags.append(event._obj.value.ki.dwFlags)
    return send_input(count, event, size)


report["findings"] = {finding.topic: finding.level for finding in diagnose()}
sent_flags, send_input = [], keyboard._win32.SendInput
keyboard._win32.SendInput = spy
desktop = open_desktop()
report["distinct_keys"] = len({desktop.backend.find(key) for key in NAMED_KEYS})
hooks = Hooks(on_hotkey=lambda: hotkeys.append(True), on_trouble=troubles.append)
with Performer(desktop, TABLE, hooks) as performer, keyboard.Listener(win32_event_filter=hook):
    game = open_window("Storm", 0)
    pump_until(lambda: performer.profile.name == "game")

    cast("keys")
    report["keys"] = [(scan, extended) for scan, extended, _ in hooked]
    report["all_by_scan_code"] = all(flags & 8 for flags in sent_flags) and len(sent_flags)
    cast("media")
    report["media"] = hooked[0][1:]
    cast("text")
    units = b"".join(u.to_bytes(2, "little") for kind, u in messages if kind == WM_CHAR)
    report["text"] = units.decode("utf-16-le")

    user32.SetCursorPos(100, 100)
    settle()
    cast("mouse")
    report["clicks"] = [kind for kind, _ in messages].count(WM_RBUTTONDOWN)
    report["wheel"] = [ctypes.c_short(p >> 16).value for k, p in messages if k == WM_MOUSEWHEEL]
    report["pointer"] = mouse.Controller().position
    user32.SetCursorPos(600, 600)
    settle()
    cast("mouse")
    report["clicks_outside"] = [kind for kind, _ in messages].count(WM_RBUTTONDOWN)

    cast("own_hotkey")
    report["own_hotkeys"] = len(hotkeys)
    cast("guard", wait=False)
    report["held"] = is_down(ord("Q"))
    player = keyboard.Controller()
    for down in (True, False):
        for key in (keyboard.Key.ctrl_l, keyboard.Key.alt_l, "j"):
            player.touch(key, down)
    pump_until(lambda: hotkeys)
    report["held_after_hotkey"] = is_down(ord("Q"))

    cast("guard", wait=False)
    open_window("Chat", 500)
    pump_until(lambda: performer.profile.name is None)
    report["held_after_focus_left"] = is_down(ord("Q"))

    cast("program")
    pump_until(lambda: troubles)
    report["troubles"] = [trouble.lower() for trouble in troubles]
    desktop.backend._elevated, backend.is_elevated = False, lambda pid: True
    cast("media")
    report["elevated"] = troubles[-1]
print(json.dumps(report))
