"""The pause hotkey, picked out of the desktop's key events."""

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

    layout: Layout  # for the listener's thread alone

    def start(self, on_key: OnKey) -> None:
        """Calls back from another thread."""

    def close(self) -> None: ...


class Hotkey:
    """Other keys may be down as well: the player may be running."""

    def __init__(self, layout: Layout, clock: Callable[[], float]) -> None:
        self.chord: Chord = ()
        self._layout = layout
        self._clock = clock
        self._pressed_at: dict[Switch, float] = {}

    def heard(self, switch: Switch, down: bool) -> bool:
        """Whether this event completes the chord."""
        now, chord = self._clock(), self.chord
        self._pressed_at = {s: t for s, t in self._pressed_at.items() if now - t < _FORGET_S}
        if not down:
            self._pressed_at.pop(switch, None)
            return False
        repeated = switch in self._pressed_at
        self._pressed_at[switch] = now
        if repeated or not 0 < len(chord) <= len(self._pressed_at):
            return False
        *first, last = chord
        return switch in self._switches_of(last) and all(
            self._switches_of(key) & self._pressed_at.keys() for key in first
        )

    def _switches_of(self, key: str) -> set[Switch]:
        found = set()
        for name in (f"{key}_l", f"{key}_r") if key in _EITHER_SIDE else (key,):
            with suppress(JutsudError):  # a key that this layout lacks cannot have been pressed
                found.add(self._layout.find(name)[-1])
        return found
