"""The keys that the player is holding. Nothing else of what they type is kept."""

import threading
from collections.abc import Callable

from jutsud.actions.backend import Switch


class PlayerKeys:
    """The listener's thread writes it, and the performer's reads it."""

    def __init__(self, listening: bool = True) -> None:
        self.down: frozenset[Switch] = frozenset()
        self._listening = listening
        self._released: set[Switch] = set()
        self._events = 0
        self._lock = threading.Lock()

    def heard(self, switch: Switch, down: bool) -> None:
        with self._lock:
            self._events += 1
            self._set(switch, down)

    def check(self, switch: Switch, is_down: Callable[[], bool]) -> bool:
        """Asks the system, as a listener misses keys held before the start or let go at a lock."""
        events = self._events
        down = is_down()
        with self._lock:
            # Only a key whose release will be heard may be remembered as down.
            if events == self._events and self._listening and switch.kind == "key":
                self._set(switch, down)
        return down

    def take_released(self) -> set[Switch]:
        """What the player has let go since the last call."""
        with self._lock:
            released, self._released = self._released, set()
        return released

    def _set(self, switch: Switch, down: bool) -> None:
        if down:
            self.down |= {switch}
        elif switch in self.down:
            self.down -= {switch}
            self._released.add(switch)
