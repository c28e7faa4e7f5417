"""The lock screen, and fast user switching."""

import objc
import Quartz

from jutsud.actions.lock import ScreenLock


class MacLock(ScreenLock):
    def is_locked(self) -> bool:
        with objc.autorelease_pool():
            session = Quartz.CGSessionCopyCurrentDictionary() or {}
            ours = session.get("kCGSSessionOnConsoleKey", True)
            return bool(session.get("CGSSessionScreenIsLocked") or not ours)


def open_lock() -> MacLock:
    return MacLock()
