"""The pause hotkey, picked out of the desktop's key events."""

from collections.abc import Callable
from typing import Protocol

from jutsud.actions.backend import Switch
from jutsud.actions.layout import Layout
from jutsud.errors import JutsudError
from jutsud.table.keys import Chord

OnKey = Callable[[Switch, bool], None]

_ECHO_S = 0.5  # our own input comes back sooner than this, where it comes back at all
_FORGET_S = 5.0  # a lock screen swallows releases, and those keys must not count for ever
_EITHER_SIDE = ("ctrl", "shift", "alt", "cmd")


class KeyListener(Protocol):
    """Hears every key without taking or delaying it, and sleeps in between."""

    layout: Layout

    def start(self, on_key: OnKey) -> None:
        """Calls back from another thread."""

    def close(self) -> None: ...


class Hotkey:
    """Other keys may be down as well: the player, or a jutsu, may be holding some."""

    def __init__(self, layout: Layout, clock: Callable[[], float]) -> None:
        self.chord: Chord = ()
        self._layout = layout
        self._clock = clock
        self._pressed_at: dict[Switch, float] = {}
        self._echoes: list[tuple[float, Switch, bool]] = []

    def sent(self, switch: Switch, down: bool) -> None:
        """jutsud pressed or released this itself, and is about to hear it."""
        self._forget()
        self._echoes.append((self._clock(), switch, down))

    def heard(self, switch: Switch, down: bool) -> bool:
        """Whether this event completes the chord."""
        self._forget()
        if echo := next((e for e in self._echoes if e[1:] == (switch, down)), None):
            self._echoes.remove(echo)
            return False
        if not down:
            self._pressed_at.pop(switch, None)
            return False
        repeated = switch in self._pressed_at
        self._pressed_at[switch] = self._clock()
        if repeated or not 0 < len(self.chord) <= len(self._pressed_at):
            return False
        *first, last = self.chord
        return switch in self._meaning(last) and all(
            self._meaning(key) & self._pressed_at.keys() for key in first
        )

    def _meaning(self, key: str) -> set[Switch]:
        names = (f"{key}_l", f"{key}_r") if key in _EITHER_SIDE else (key,)
        try:
            return {self._layout.find(name)[-1] for name in names}
        except JutsudError:
            return set()  # a key that this layout lacks cannot have been pressed

    def _forget(self) -> None:
        now = self._clock()
        self._echoes = [echo for echo in self._echoes if now - echo[0] < _ECHO_S]
        self._pressed_at = {s: t for s, t in self._pressed_at.items() if now - t < _FORGET_S}
