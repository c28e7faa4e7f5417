"""The one owner of every key and button that is down."""

import logging
from collections.abc import Callable

from jutsud.actions.backend import Backend, Switch, Switches
from jutsud.actions.down_note import DownNote

log = logging.getLogger(__name__)


class KeyState:
    """A switch that two chords share goes up when the second lets go of it."""

    def __init__(
        self,
        backend: Backend,
        note: DownNote | None = None,
        on_send: Callable[[Switch, bool], None] | None = None,
    ) -> None:
        self._backend = backend
        self._note = note
        self._on_send = on_send
        self._holders: dict[Switch, int] = {}  # in the order pressed

    def recover(self) -> None:
        """Releases what a killed run left down."""
        if self._note and (left := self._note.read()):
            log.info("Releasing %d keys or buttons that the last run left down", len(left))
            self._holders = dict.fromkeys(left, 1)
        self.release_all()

    def press(self, switches: Switches) -> None:
        # Noted first, so that there is no moment when a key is down and not on record.
        self._write_note([*self._holders, *(s for s in switches if s not in self._holders)])
        for switch in switches:
            self._holders[switch] = self._holders.get(switch, 0) + 1
            if self._holders[switch] == 1:
                self._send(switch, True)

    def release(self, switches: Switches) -> None:
        for switch in reversed(switches):
            if self._holders.get(switch) == 1:
                self._send(switch, False)
                del self._holders[switch]
            elif switch in self._holders:
                self._holders[switch] -= 1
        self._write_note(list(self._holders))

    def release_all(self) -> None:
        """Never raises. What would not go up stays on record, for the next try."""
        if not self._holders:
            return
        for switch in reversed(list(self._holders)):
            try:
                self._send(switch, False)
                del self._holders[switch]
            except Exception as error:
                self._holders[switch] = 0
                log.warning("Cannot release a key: %s", error)
        self._write_note(list(self._holders))

    def _send(self, switch: Switch, down: bool) -> None:
        self._backend.send(switch, down)
        if self._on_send:
            self._on_send(switch, down)

    def _write_note(self, down: list[Switch]) -> None:
        if self._note:
            self._note.write(down)
