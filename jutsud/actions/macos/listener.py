"""Key events from an event tap that only listens, and so delays nothing.

pynput's listener reads the keyboard layout on its own thread, which macOS may punish with a crash.
"""

import threading
from contextlib import closing
from typing import Any

import Quartz

from jutsud.actions.backend import Switch
from jutsud.actions.finding import Finding
from jutsud.actions.hotkey import OnKey
from jutsud.actions.layout import Layout
from jutsud.actions.macos.connection import is_trusted, not_allowed
from jutsud.actions.macos.layout import MacLayout
from jutsud.actions.macos.sender import MODIFIER_FLAGS, SENT_BY_US, SIDE_BITS
from jutsud.actions.priority import raise_thread_priority

_RETRY_S = 2.0


class MacListener:
    """It waits for its permission, which the player may give while jutsud runs."""

    def __init__(self) -> None:
        self.layout: Layout = MacLayout()
        self._on_key: OnKey = lambda switch, down: None
        self._closed = threading.Event()
        self._tap: Any = None

    def start(self, on_key: OnKey) -> None:
        self._on_key = on_key
        self.open_tap()
        threading.Thread(target=self._read, name="keys", daemon=True).start()

    def open_tap(self) -> bool:
        kinds = (Quartz.kCGEventKeyDown, Quartz.kCGEventKeyUp, Quartz.kCGEventFlagsChanged)
        # Without permission, macOS may grant a tap that hears the modifiers alone.
        if self._tap is None and (is_trusted() or Quartz.CGPreflightListenEventAccess()):
            self._tap = Quartz.CGEventTapCreate(
                Quartz.kCGSessionEventTap,
                Quartz.kCGHeadInsertEventTap,
                Quartz.kCGEventTapOptionListenOnly,
                sum(1 << kind for kind in kinds),
                self._report,
                None,
            )
        return self._tap is not None

    def close(self) -> None:
        self._closed.set()
        if self._tap is not None:
            Quartz.CFMachPortInvalidate(self._tap)  # a run loop with no source left ends

    def _read(self) -> None:
        while not self.open_tap():
            if self._closed.wait(_RETRY_S):
                return
        raise_thread_priority()
        source = Quartz.CFMachPortCreateRunLoopSource(None, self._tap, 0)
        Quartz.CFRunLoopAddSource(
            Quartz.CFRunLoopGetCurrent(), source, Quartz.kCFRunLoopDefaultMode
        )
        Quartz.CFRunLoopRun()

    def _report(self, proxy: Any, kind: int, event: Any, context: Any) -> Any:
        if kind in (Quartz.kCGEventTapDisabledByTimeout, Quartz.kCGEventTapDisabledByUserInput):
            Quartz.CGEventTapEnable(self._tap, True)
            return event
        if Quartz.CGEventGetIntegerValueField(event, Quartz.kCGEventSourceUserData) == SENT_BY_US:
            return event
        code = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode)
        if kind == Quartz.kCGEventFlagsChanged:  # a modifier sends no up or down
            down = bool(Quartz.CGEventGetFlags(event) & MODIFIER_FLAGS.get(code, 0) & SIDE_BITS)
        else:
            down = kind == Quartz.kCGEventKeyDown
        self._on_key(Switch("key", code), down)
        return event


def open_listener() -> MacListener:
    return MacListener()


def remarks() -> list[Finding]:
    with closing(MacListener()) as listener:
        if listener.open_tap():
            return []
    error = not_allowed("hear the pause hotkey", "Input Monitoring")
    return [Finding("hotkey", "warn", error.cause, error.fix)]
