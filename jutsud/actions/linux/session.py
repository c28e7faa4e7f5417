"""What logind and the desktop's screen saver say of the lock, over D-Bus."""

import math
import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from jeepney import DBusAddress, MatchRule, MessageFlag, MessageType, Properties, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from jutsud.actions.lock import ScreenLock

_CONNECT_TIMEOUT_S, _ANSWER_TIMEOUT_S = 5.0, 0.2
_ASK_AGAIN_S = 2.0  # after no answer, and while locked: a locker that crashes sends no signal
_LOGIND = "org.freedesktop.login1"
# "auto" is the process's session or, under a service manager, its user's graphical one.
_SESSION = DBusAddress("/org/freedesktop/login1/session/auto", _LOGIND, f"{_LOGIND}.Session")
_SCREEN_SAVERS = [
    f"org.{maker}.ScreenSaver" for maker in ("freedesktop", "gnome", "cinnamon", "mate", "xfce")
]


class _Bus:
    """Keeps an answer until a signal says that it may have changed. With no bus, it is False."""

    def __init__(self, bus: str, signals: list[Any], ask: Callable[["_Bus"], bool]) -> None:
        self._ask = ask
        self._answer = False
        self._ask_at = 0.0
        self._connection: Any = None
        with suppress(OSError, KeyError, ValueError, RuntimeError):
            self._connection = open_dbus_connection(bus, auth_timeout=_CONNECT_TIMEOUT_S)
            self._signals = self._connection.filter(MatchRule(type="signal")).queue
            for rule in signals:
                self.call(message_bus.AddMatch(rule))

    def answer(self) -> bool:
        if not self._connection:
            return False
        try:
            with suppress(TimeoutError):
                while True:
                    self._connection.recv_messages(timeout=0)
            if self._signals or self._ask_at <= time.monotonic():
                self._signals.clear()
                self._ask_at = time.monotonic() + _ASK_AGAIN_S
                self._answer = self._ask(self)
                if not self._answer:
                    self._ask_at = math.inf
        except TimeoutError:
            pass
        except OSError:
            self.close()
            return False
        return self._answer

    def call(self, message: Any) -> Any:
        """The reply's first value. None if the service is not there."""
        message.header.flags |= MessageFlag.no_auto_start
        reply = self._connection.send_and_get_reply(message, timeout=_ANSWER_TIMEOUT_S)
        failed = reply.header.message_type == MessageType.error
        return None if failed or not reply.body else reply.body[0]

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


class SessionLock(ScreenLock):
    def __init__(self, session_type: str) -> None:
        self._session_type = session_type
        changed = MatchRule(
            type="signal",
            member="PropertiesChanged",
            path_namespace="/org/freedesktop/login1/session",
        )
        toggled = MatchRule(type="signal", member="ActiveChanged")
        self._buses = [
            _Bus("SYSTEM", [changed], self._ask_logind),
            _Bus("SESSION", [toggled], _ask_screen_savers),
        ]

    def is_locked(self) -> bool:
        return any(bus.answer() for bus in self._buses)

    def close(self) -> None:
        for bus in self._buses:
            bus.close()

    def _ask_logind(self, bus: _Bus) -> bool:
        found = bus.call(Properties(_SESSION).get_all()) or {}
        session = {name: value for name, (_, value) in found.items()}
        # The user's session may be on another display than ours: a VNC server's, or a test's.
        display = os.environ.get("DISPLAY", "").partition(".")[0]
        if session.get("Type") not in (self._session_type, "tty"):
            return False
        if self._session_type == "x11" and session.get("Display") not in ("", display):
            return False
        return bool(session.get("LockedHint") or not session.get("Active"))


def _ask_screen_savers(bus: _Bus) -> bool:
    addresses = (DBusAddress("/" + name.replace(".", "/"), name, name) for name in _SCREEN_SAVERS)
    return any(bus.call(new_method_call(address, "GetActive")) for address in addresses)
