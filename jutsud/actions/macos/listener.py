"""Key events from an event tap that only listens, and so delays nothing.

pynput's listener reads the keyboard layout on its own thread, which macOS may punish with a crash.
"""

import threading
from typing import Any

import Quartz

from jutsud.actions.backend import Switch
from jutsud.actions.hotkey import OnKey
from jutsud.actions.layout import Layout
from jutsud.actions.macos.connection import not_allowed
from jutsud.actions.macos.layout import MacLayout

# A modifier sends no up or down, only the flags: here is each one's own bit, by key code.
_MODIFIER_BITS = {
    0x3B: 0x01, 0x38: 0x02, 0x3C: 0x04, 0x37: 0x08, 0x36: 0x10, 0x3A: 0x20, 0x3D: 0x40,
    0x3E: 0x2000,
}  # fmt: skip


class MacListener:
    def __init__(self) -> None:
        self.layout: Layout = MacLayout()
        self._on_key: OnKey = lambda switch, down: None
        kinds = (Quartz.kCGEventKeyDown, Quartz.kCGEventKeyUp, Quartz.kCGEventFlagsChanged)
        self._tap = Quartz.CGEventTapCreate(
            Quartz.kCGSessionEventTap,
            Quartz.kCGHeadInsertEventTap,
            Quartz.kCGEventTapOptionListenOnly,
            sum(1 << kind for kind in kinds),
            self._report,
            None,
        )
        if self._tap is None:
            raise not_allowed("hear the pause hotkey", "Input Monitoring")

    def start(self, on_key: OnKey) -> None:
        self._on_key = on_key
        threading.Thread(target=self._read, name="keys", daemon=True).start()

    def close(self) -> None:
        Quartz.CFMachPortInvalidate(self._tap)  # a run loop with no source left ends

    def _read(self) -> None:
        source = Quartz.CFMachPortCreateRunLoopSource(None, self._tap, 0)
        Quartz.CFRunLoopAddSource(
            Quartz.CFRunLoopGetCurrent(), source, Quartz.kCFRunLoopDefaultMode
        )
        Quartz.CFRunLoopRun()

    def _report(self, proxy: Any, kind: int, event: Any, context: Any) -> Any:
        if kind in (Quartz.kCGEventTapDisabledByTimeout, Quartz.kCGEventTapDisabledByUserInput):
            Quartz.CGEventTapEnable(self._tap, True)
            return event
        code = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode)
        if kind == Quartz.kCGEventFlagsChanged:
            down = bool(Quartz.CGEventGetFlags(event) & _MODIFIER_BITS.get(code, 0))
        else:
            down = kind == Quartz.kCGEventKeyDown
        self._on_key(Switch("key", code), down)
        return event


def open_listener() -> MacListener:
    return MacListener()
