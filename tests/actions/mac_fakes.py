"""Stand-ins for PyObjC's modules. Prints what macOS would get, as JSON."""

import json
import os
import sys
import time
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import MagicMock

os.environ["PYNPUT_BACKEND"] = "darwin"
quartz, appkit, services = MagicMock(), MagicMock(), MagicMock()
posted, taps = [], []
# By key code and UCKeyTranslate's modifiers.
AZERTY = {(0, 0): "q", (12, 0): "a", (18, 0): "&", (18, 2): "1", (38, 0): "j", (47, 2): "/"}
QWERTY = {(0, 0): "a", (12, 0): "q", (38, 0): "j"}
mac = SimpleNamespace(layout=AZERTY, session={}, players_flags=0, answers=[False, False])

sys.modules |= {"Quartz": quartz, "AppKit": appkit, "HIServices": services, "objc": MagicMock()}
sys.modules["pynput._util.darwin"] = SimpleNamespace(
    get_unicode_to_keycode_map=None,
    keycode_context=lambda: nullcontext(mac.layout),
    keycode_to_string=lambda layout, code, modifiers: layout.get((code, modifiers), ""),
    ListenerMixin=type("ListenerMixin", (), {}),
)
for name in ("LeftMouse", "RightMouse", "OtherMouse"):
    for motion in ("Down", "Up", "Dragged"):
        setattr(quartz, f"kCGEvent{name}{motion}", name + motion)
quartz.configure_mock(
    kCGEventFlagMaskShift=1 << 17,
    kCGEventFlagMaskControl=1 << 18,
    kCGEventFlagMaskAlternate=1 << 19,
    kCGEventFlagMaskCommand=1 << 20,
    kCGEventKeyDown=10,
    kCGEventKeyUp=11,
    kCGEventFlagsChanged=12,
    kCGEventMouseMoved="MouseMoved",
    kCGMouseEventDeltaX="dx",
    kCGMouseEventDeltaY="dy",
    kCGKeyboardEventKeycode="key",
    kCGEventSourceUserData="mark",
    kCGMouseEventClickState="clicks",
    kCGScrollEventUnitLine="lines",
    kCGWindowOwnerPID="pid",
    kCGWindowLayer="layer",
    CGGetActiveDisplayList=lambda *room: (0, (1,), 1),
    CGDisplayBounds=lambda display: ((0, 0), (1600, 1000)),
    CGEventGetLocation=lambda event: (100, 100),
    CGEventSourceFlagsState=lambda state: mac.players_flags,
    CGEventSourceKeyState=lambda state, code: code == 0x38 and bool(mac.players_flags),
    CGEventSourceButtonState=lambda state, button: False,
    CGSessionCopyCurrentDictionary=lambda: mac.session,
    CGEventCreateKeyboardEvent=lambda source, key, down: {"key": key, "down": down},
    CGEventCreateMouseEvent=lambda source, kind, at, button: {kind: [*at, button]},
    CGEventCreateScrollWheelEvent=lambda source, unit, wheels, amount: {unit: amount},
    CGEventSetFlags=lambda event, flags: event.update({"flags": flags} if flags else {}),
    CGEventGetFlags=lambda event: event.get("flags", 0),
    CGEventSetIntegerValueField=dict.__setitem__,
    CGEventGetIntegerValueField=dict.get,
    CGEventKeyboardSetUnicodeString=lambda event, units, text: event.update(text=[text, units]),
    CGEventPost=lambda tap, event: posted.append(event),
    CGEventTapCreate=lambda *arguments: taps.append(arguments[4]) or "tap",
    CGWindowListCopyWindowInfo=lambda option, number: [{"pid": 7, "layer": 0}],
)
OTHER_EVENT = (
    "otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2_"
)
getattr(appkit.NSEvent, OTHER_EVENT).side_effect = lambda *fields: SimpleNamespace(
    CGEvent=lambda: {"media": fields[7]}
)
appkit.NSWorkspace.sharedWorkspace().activeApplication.return_value = {
    "NSApplicationProcessIdentifier": 7,
    "NSApplicationName": "Storm",
}
services.AXUIElementCopyAttributeValue = lambda element, name, _: (0, "Round one")
services.AXIsProcessTrustedWithOptions.return_value = False
services.AXIsProcessTrusted = lambda: mac.answers.pop() if mac.answers else True


def main():
    from jutsud.actions import desktop
    from jutsud.actions.macos import layout
    from jutsud.actions.performer import Hooks, Performer
    from tests.actions.fakes import jutsu, parse_table

    desktop.system_name = lambda: "macos"
    desktop.Watchdog = MagicMock()  # its process would not have these fakes
    layout._FRESH_S = 0
    told, report = [], {}
    hooks = Hooks(on_hotkey=lambda: told.append("hotkey"), on_trouble=told.append)
    table = parse_table("profiles: {game: {when: {app: Storm.app, title: round}}}")

    def perform(actions):
        posted.clear()
        performer.cast(jutsu(actions))
        while performer.busy:
            time.sleep(0.01)
        for event in posted:
            taps[-1](None, 10 if event.get("down") else 11, dict(event), None)
        return [{k: v for k, v in event.items() if k not in ("mark", "clicks")} for event in posted]

    parts = desktop.open_desktop()
    report["asked"] = services.AXIsProcessTrustedWithOptions.call_count, mac.answers
    with Performer(parts, table, hooks) as performer:
        report["posted"] = perform(sys.argv[1])
        report["profile"] = performer.focused_profile
        perform("{key: ctrl+alt+j}")
        mac.layout, mac.players_flags = QWERTY, 0x20002
        parts.backend.follow_layout()
        taps[-1](None, 12, {"key": 0x38, "flags": mac.players_flags}, None)
        report["under_shift"] = perform("{key: shift+a}, {type: a}")
        for state in ({"CGSSessionScreenIsLocked": True}, {"kCGSSessionOnConsoleKey": False}):
            mac.session = state
            report.setdefault("locked", []).extend(perform("{key: a}"))
        mac.session = {}
        perform("{key: a}")
        for kind, key, flags in [(12, 0x3B, 0x01), (12, 0x3D, 0x41), (10, 38, 0x41)]:
            taps[-1](None, kind, {"key": key, "flags": flags}, None)
    services.AXIsProcessTrusted = lambda: False
    denied = desktop.diagnose()[0]
    print(json.dumps(report | {"told": told, "denied": [denied.level, denied.fix]}))


main()
