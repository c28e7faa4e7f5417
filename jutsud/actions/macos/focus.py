"""The active application and its focused window. Keys go to applications here, not windows."""

from typing import Any

import AppKit
import HIServices
import objc
import Quartz

from jutsud.actions.focus import DesktopWindow, Focus

_ANSWER_WITHIN_S = 0.1  # a busy game must not hold up its own keys


class MacFocus(Focus):
    def current(self) -> DesktopWindow | None:
        with objc.autorelease_pool():
            # frontmostApplication only changes in a process that runs Cocoa's event loop.
            app = AppKit.NSWorkspace.sharedWorkspace().activeApplication()
            if not app:
                return None
            pid = int(app["NSApplicationProcessIdentifier"])
            fields = ("NSApplicationName", "NSApplicationBundleIdentifier", "NSApplicationPath")
            apps = tuple(str(app[field]) for field in fields if app.get(field))
            window = _attribute(HIServices.AXUIElementCreateApplication(pid), "AXFocusedWindow")
            title = window and _attribute(window, "AXTitle")
            return DesktopWindow(pid, apps, str(title or ""))

    def window_ids(self) -> set[int]:
        with objc.autorelease_pool():
            # NSWorkspace's list of applications does not change without that event loop either.
            windows = Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionAll, 0) or ()
            return {
                int(w[Quartz.kCGWindowOwnerPID]) for w in windows if w[Quartz.kCGWindowLayer] == 0
            }

    def describe(self, window_id: int) -> DesktopWindow | None:
        with objc.autorelease_pool():
            app = AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(window_id)
            if not app or app.activationPolicy() != AppKit.NSApplicationActivationPolicyRegular:
                return None
            return DesktopWindow(window_id, (str(app.localizedName()),), "")

    def has_pointer(self, window: DesktopWindow) -> bool:
        with objc.autorelease_pool():
            number = AppKit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_(
                AppKit.NSEvent.mouseLocation(), 0
            )
            found = Quartz.CGWindowListCopyWindowInfo(
                Quartz.kCGWindowListOptionIncludingWindow, number
            )
            return any(info[Quartz.kCGWindowOwnerPID] == window.id for info in found or ())


def _attribute(element: Any, name: str) -> Any:
    HIServices.AXUIElementSetMessagingTimeout(element, _ANSWER_WITHIN_S)
    failed, value = HIServices.AXUIElementCopyAttributeValue(element, name, None)
    return None if failed else value


def open_focus() -> MacFocus:
    return MacFocus()
