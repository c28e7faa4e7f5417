"""Runs on a Windows Python: casts into a window of its own, and prints what arrived as JSON."""

import ctypes
import json
import subprocess
import sys
import time
from ctypes import wintypes as w

from jutsud.actions.desktop import diagnose, open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.actions.running import running_apps
from jutsud.actions.watchdog import client
from jutsud.actions.windows import backend, lock
from jutsud.actions.windows.connection import STORE_WINDOW_CLASS, user32
from jutsud.table.keys import NAMED_KEYS
from jutsud.table.loading import parse_table

TABLE = parse_table("""
jutsus:
  keys: {signs: [ox], do: [{key: ctrl_r+w}, {key: up}, {key: numpad_8}, {key: alt_r+1}]}
  media: {signs: [ram], do: [{key: media_next}]}
  text: {signs: [dog], do: [{type: "aZ é だ🍥"}]}
  sprint: {signs: [tiger], do: [{key: shift+4}]}
  buttons: {signs: [snake], do: [{click: left}, {click: mouse5}]}
  pad: {signs: [bird], do: [{key: pad_a}]}
  own_hotkey: {signs: [rat], do: [{key: ctrl+alt+j}]}
  program: {signs: [hare], do: [{run: [cmd, /c, exit, 3]}]}
profiles:
  game:
    when: {app: python.exe, title: storm}
    jutsus:
      mouse: {signs: [boar], do: [{click: right}, {scroll: -1}, {move: [3, -2]}]}
      guard: {signs: [fist], do: [{hold: q}]}
""")
OWNER = """
import time
from jutsud.actions.desktop import open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.table.loading import parse_table
table = parse_table("jutsus: {a: {signs: [ox], do: {hold: k}}}")
with Performer(open_desktop(), table, Hooks()) as performer:
    performer.cast(table.jutsus["a"])
    time.sleep(600)
"""
# A Store program: its window lies inside the frame that is named by the first argument.
STORE_PROGRAM = f"""
import ctypes, sys
from ctypes import wintypes as w
from jutsud.actions.windows.connection import user32
name, kind = ctypes.c_wchar_p({STORE_WINDOW_CLASS!r}), (ctypes.c_void_p * 9)()  # a WNDCLASSW
user32.GetClassInfoW(None, "STATIC", kind)
kind[8] = ctypes.cast(name, ctypes.c_void_p)
user32.RegisterClassW(kind)
user32.CreateWindowExW(0, name, "", 0x4000_0000, 0, 0, 9, 9, int(sys.argv[1]), *[None] * 3)
while user32.GetMessageW(ctypes.byref(w.MSG()), None, 0, 0):
    pass
"""
WM_KEYDOWN, WM_SYSKEYDOWN, WM_CHAR, WM_MOUSEWHEEL = 0x100, 0x104, 0x102, 0x20A
WM_RBUTTONDOWN, WM_XBUTTONDOWN = 0x204, 0x20B
SHIFT, CTRL, ALT, J, Q, K = 0xA0, 0xA2, 0xA4, *b"JQK"
WS_POPUP_VISIBLE, SS_NOTIFY = 0x9000_0000, 0x100
messages, scans, sent, hotkeys, troubles, report = [], [], [], [], [], {}


def pump_until(condition):
    deadline, message = time.monotonic() + 120, w.MSG()
    while True:
        while user32.PeekMessageW(ctypes.byref(message), None, 0, 0, 1):
            messages.append((message.message, message.wParam))
            if message.message in (WM_KEYDOWN, WM_SYSKEYDOWN):
                scans.append((message.lParam >> 16 & 0xFF, bool(message.lParam >> 24 & 1)))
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
    for record in (messages, scans, sent):
        record.clear()
    performer.cast(next(j for j in TABLE.active("game") if j.name == name), "game")
    pump_until(lambda: not (wait and performer.busy))
    settle()


def is_down(virtual_key):
    return user32.GetAsyncKeyState(virtual_key) < 0


def player(*virtual_keys):
    """A negative one is a release."""
    for key in virtual_keys:
        user32.keybd_event(abs(key), user32.MapVirtualKeyW(abs(key), 0), 2 * (key < 0), None)
    settle()


def text():
    units = b"".join(u.to_bytes(2, "little") for kind, u in messages if kind == WM_CHAR)
    return units.decode("utf-16-le")


def count(wanted):
    return [kind for kind, _ in messages].count(wanted)


def pointer():
    user32.GetCursorPos(ctypes.byref(at := w.POINT()))
    return at.x, at.y


def spy(count, event, size):
    sent.append(event._obj)
    return send_input(count, event, size)


def hold_q():
    cast("guard", wait=False)
    pump_until(lambda: is_down(Q))


client.TIMEOUT_S = 120  # a busy machine may stall this for as long as a hang
report["findings"] = {finding.topic: finding.level for finding in diagnose()}
send_input, user32.SendInput = user32.SendInput, spy
desktop = open_desktop()
report["distinct_keys"] = len({desktop.backend.find(key) for key in NAMED_KEYS})
hooks = Hooks(on_hotkey=lambda: hotkeys.append(True), on_trouble=troubles.append)
with Performer(desktop, TABLE, hooks) as performer:
    game = open_window("Storm", 0)
    pump_until(lambda: performer.focused_profile == "game")
    report["apps"] = [performer.focused_app, *running_apps()]

    cast("keys")
    report["keys"] = list(scans)
    report["all_by_scan_code"] = all(event.event.key.flags & 8 for event in sent) and len(sent)
    cast("media")
    report["media"] = [key for kind, key in messages if kind == WM_KEYDOWN]
    cast("text")
    report["text"] = text()

    player(CTRL, ALT)
    cast("text")
    report["text_under_ctrl_alt"] = text(), is_down(CTRL), is_down(ALT)
    player(-CTRL, -ALT, SHIFT)
    cast("sprint")
    report["own_shift"] = is_down(SHIFT)
    player(-SHIFT)
    pump_until(lambda: not any(map(is_down, (SHIFT, CTRL, ALT))))

    user32.SetCursorPos(100, 100)
    settle()
    cast("mouse")
    report["clicks"] = count(WM_RBUTTONDOWN)
    report["wheel"] = [ctypes.c_short(p >> 16).value for k, p in messages if k == WM_MOUSEWHEEL]
    report["pointer"] = pointer()
    user32.SwapMouseButton(True)
    cast("buttons")
    user32.SwapMouseButton(False)
    report["swapped_left"] = sent[0].event.mouse.flags
    report["side"] = [p >> 16 for kind, p in messages if kind == WM_XBUTTONDOWN]
    desktop.backend.point(1, 1)
    report["corner"] = pointer()
    cast("mouse")
    report["clicks_outside"] = count(WM_RBUTTONDOWN)

    cast("own_hotkey")
    report["own_hotkeys"] = len(hotkeys)
    hold_q()
    player(CTRL, ALT, J, -J, -ALT, -CTRL)
    pump_until(lambda: hotkeys and not is_down(Q))
    performer.unsilence()

    hold_q()
    input_desktop, lock._input_desktop = lock._input_desktop, lambda: ""  # Wine cannot lock
    pump_until(lambda: performer.locked and not is_down(Q))
    lock._input_desktop = input_desktop

    with subprocess.Popen([sys.executable, "-c", OWNER]) as owner:
        pump_until(lambda: is_down(K))
        owner.kill()
    pump_until(lambda: not is_down(K))

    hold_q()
    frame = open_window("Chat", 500)
    pump_until(lambda: performer.focused_profile is None and not is_down(Q))

    with subprocess.Popen([sys.executable, "-c", STORE_PROGRAM, str(frame)]) as program:
        pump_until(lambda: desktop.focus.describe(frame).pid == program.pid)
        program.kill()

    cast("program")
    pump_until(lambda: len(troubles) == 2)
    report["troubles"] = [trouble.lower().partition(" needs ")[0] for trouble in troubles]
    desktop.backend._elevated, backend.is_elevated = False, lambda pid: True
    cast("media")
    report["elevated"] = troubles[-1]
print(json.dumps(report))
