"""The pause hotkey, picked out of the desktop's key events."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from jutsud.actions.backend import Switch
from jutsud.actions.layout import Layout
from jutsud.errors import JutsudError
from jutsud.table.keys import Chord

OnKey = Callable[[Switch, bool], None]

_FORGET_S = 5.0  # a lock screen swallows releases, and those keys must not count for ever
_EITHER_SIDE = ("ctrl", "shift", "alt", "cmd")


class KeyListener(Protocol):
    """Hears the player's keys, and none of ours, without taking or delaying them."""

    layout: Layout  # the hotkey's own

    def start(self, on_key: OnKey) -> None:
        """Calls back from another thread."""

    def close(self) -> None: ...


class Hotkey:
    """Other keys may be down as well: the player may be running."""

    def __init__(
        self, layout: Layout, clock: Callable[[], float], on_trip: Callable[[], None]
    ) -> None:
        self._layout = layout
        self._clock = clock
        self._on_trip = on_trip
        self._chord: Chord = ()
        self._switches: list[set[Switch]] = []  # for each key of the chord, as last looked up
        self._looking_up = threading.Lock()
        self._pressed_at: dict[Switch, float] = {}

    def use(self, chord: Chord) -> None:
        if chord != self._chord:
            self._chord = chord
            self._look_up()

    def heard(self, switch: Switch, down: bool) -> None:
        now = self._clock()
        self._pressed_at = {s: t for s, t in self._pressed_at.items() if now - t < _FORGET_S}
        if not down:
            self._pressed_at.pop(switch, None)
            return
        repeated = switch in self._pressed_at
        self._pressed_at[switch] = now
        if repeated or not 0 < len(self._chord) <= len(self._pressed_at):
            return
        # On a busy machine the layout is slow to answer, so the keys known so far count first.
        if tripped := self._completes_chord(switch):
            self._on_trip()
        self._look_up()
        if not tripped and self._completes_chord(switch):
            self._on_trip()

    def _completes_chord(self, switch: Switch) -> bool:
        keys = self._switches
        return bool(keys) and switch in keys[-1] and all(k & self._pressed_at.keys() for k in keys)

    def _look_up(self) -> None:
        with self._looking_up:
            self._switches = [self._switches_of(key) for key in self._chord]

    def _switches_of(self, key: str) -> set[Switch]:
        found = set()
        for name in (f"{key}_l", f"{key}_r") if key in _EITHER_SIDE else (key,):
            with suppress(JutsudError):  # a key that this layout lacks cannot have been pressed
                found.add(self._layout.find(name)[-1])
        return found
