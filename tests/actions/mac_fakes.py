"""Stand-ins for PyObjC's modules, under the real pynput. Prints what macOS would get, as JSON."""

import json
import os
import sys
import time
from types import SimpleNamespace
from unittest.mock import MagicMock

os.environ["PYNPUT_BACKEND"] = "darwin"
quartz, appkit, services = MagicMock(), MagicMock(), MagicMock()
posted, taps = [], []
AZERTY = {"q": 0, "a": 12, "&": 18, "j": 38, "1": 83}  # its only bare 1 is on the keypad

sys.modules |= {"Quartz": quartz, "AppKit": appkit, "HIServices": services, "objc": MagicMock()}
sys.modules["pynput._util.darwin"] = SimpleNamespace(
    get_unicode_to_keycode_map=lambda: AZERTY,
    keycode_context=None,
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
    kCGScrollEventUnitLine="lines",
    kCGWindowOwnerPID="pid",
    CGDisplayPixelsHigh=lambda display: 1000,
    CGEventCreateKeyboardEvent=lambda source, key, down: {"key": key, "down": down},
    CGEventCreateMouseEvent=lambda source, kind, at, button: {kind: at},
    CGEventCreateScrollWheelEvent=lambda source, unit, wheels, amount: {unit: amount},
    CGEventSetFlags=lambda event, flags: event.update({"flags": flags} if flags else {}),
    CGEventGetFlags=lambda event: event["flags"],
    CGEventSetIntegerValueField=dict.__setitem__,
    CGEventGetIntegerValueField=dict.__getitem__,
    CGEventKeyboardSetUnicodeString=lambda event, units, text: event.update(text=[text, units]),
    CGEventPost=lambda tap, event: posted.append(event),
    CGEventTapCreate=lambda *arguments: taps.append(arguments[4]) or "tap",
    CGWindowListCopyWindowInfo=lambda option, number: [{"pid": 7}],
)
OTHER_EVENT = (
    "otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2_"
)
getattr(quartz.NSEvent, OTHER_EVENT).side_effect = lambda *fields: SimpleNamespace(
    CGEvent=lambda: {"media": fields[7]}
)
appkit.NSEvent.mouseLocation.return_value = SimpleNamespace(x=100, y=900)
appkit.NSWorkspace.sharedWorkspace().activeApplication.return_value = {
    "NSApplicationProcessIdentifier": 7,
    "NSApplicationName": "Storm",
}
services.AXUIElementCopyAttributeValue = lambda element, name, _: (0, "Round one")


def main(actions):
    from jutsud.actions import desktop
    from jutsud.actions.performer import Hooks, Performer
    from jutsud.table.loading import parse_table

    desktop.system_name = lambda: "macos"
    table = parse_table(
        "profiles: {game: {when: {app: Storm.app, title: round},"
        f" jutsus: {{a: {{signs: [ox], do: [{actions}]}}}}}}}}"
    )
    told = []
    hooks = Hooks(on_hotkey=lambda: told.append("hotkey"), on_trouble=told.append)
    with Performer(desktop.open_desktop(), table, hooks) as performer:
        performer.cast(table.profiles["game"].jutsus["a"])
        while performer.busy:
            time.sleep(0.01)
        time.sleep(0.1)
        for kind, key, flags in [(12, 0x3B, 0x01), (12, 0x3D, 0x41), (10, 38, 0x41)]:
            taps[-1](None, kind, {"key": key, "flags": flags}, None)
    services.AXIsProcessTrusted.return_value = False
    denied = desktop.diagnose()[0]
    print(json.dumps({"posted": posted, "told": told, "denied": [denied.level, denied.fix]}))


main(sys.argv[1])
