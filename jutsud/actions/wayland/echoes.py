"""Our own keys, which XWayland hands back as if they were the player's."""

import threading
import time

from jutsud.actions.backend import Switch

_ECHO_S = 0.5  # they come back sooner than this, where they come back at all


class Echoes:
    def __init__(self) -> None:
        self._expected: list[tuple[float, Switch, bool]] = []
        self._lock = threading.Lock()

    def expect(self, switch: Switch, down: bool) -> None:
        with self._lock:
            self._forget()
            self._expected.append((time.monotonic(), switch, down))

    def is_ours(self, switch: Switch, down: bool) -> bool:
        with self._lock:
            self._forget()
            if echo := next((e for e in self._expected if e[1:] == (switch, down)), None):
                self._expected.remove(echo)
            return echo is not None

    def _forget(self) -> None:
        self._expected = [echo for echo in self._expected if time.monotonic() - echo[0] < _ECHO_S]


ECHOES = Echoes()  # the back end tells it, and the listener asks
