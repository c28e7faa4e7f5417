"""The one owner of every key and button that is down."""

import logging
import math
from collections import Counter
from collections.abc import Callable

from jutsud.actions.backend import STATE_LAG_S, Backend, Switch, Switches
from jutsud.actions.pad import Pad
from jutsud.actions.player_keys import PlayerKeys

log = logging.getLogger(__name__)


class KeyState:
    """A switch is down while any chord or the player holds it, and goes up with the last of them.

    Each method changes what is wanted, and `sync` sends the difference.
    """

    def __init__(
        self,
        backend: Backend,
        pad: Pad,
        player: PlayerKeys,
        clock: Callable[[], float],
        note: Callable[[list[Switch]], None] = lambda down: None,
    ) -> None:
        self._backend = backend
        self._pad = pad
        self._player = player
        self._clock = clock
        self._note = note
        self._holders: Counter[Switch] = Counter()  # in the order pressed
        self._stroke: Switches = ()  # of the character being typed
        self._lifted: set[Switch] = set()  # held, but kept up while text is typed
        self._sent: dict[Switch, float] = {}  # what we have put down, and when
        self._changed_at: dict[Switch, float] = {}
        self._released_by_player: set[Switch] = set()  # of those that we hold too
        self._last_error = ""

    @property
    def active(self) -> bool:
        """Whether `sync` may have something to do."""
        return bool(self._holders or self._sent or self._lifted)

    @property
    def longest_down_s(self) -> float:
        times = [at for switch, at in self._sent.items() if switch in self._holders]
        return self._clock() - min(times) if times else 0.0

    def press(self, switches: Switches) -> None:
        self._holders.update(switches)
        self.sync()

    def release(self, switches: Switches) -> None:
        self._holders -= Counter(switches)
        self.sync()

    def release_all(self) -> None:
        """Never raises. What would not go up stays on record, for the next try."""
        self._holders.clear()
        try:
            self.end_text()
        except Exception as error:
            if str(error) != self._last_error:  # each poll tries again
                log.warning("Cannot release a key: %s", error)
            self._last_error = str(error)

    def make_way_for(self, stroke: Switches) -> bool:
        """Lifts the held keys that would garble a stroke, until `end_text`.

        False if the player holds one, and this system lets nobody else lift it.
        """
        keys = {*self._backend.modifiers(), *(switch for switch in stroke if switch.kind == "key")}
        if self._backend.shares_keys:
            in_the_way = self._backend.down_among(keys)
        elif keys & self._player.down:
            return False
        else:
            in_the_way = keys & self._sent.keys()
        for switch in in_the_way:
            self._held_by_player(switch)  # the last chance to ask the system
            self._lifted.add(switch)
            self._backend.mask(switch)
            self._send(switch, False)
        return True

    def set_stroke(self, stroke: Switches) -> None:
        """Presses the keys that write one character. An empty stroke releases them."""
        self._stroke = stroke
        self.sync()

    def end_text(self) -> None:
        """Puts back what was lifted, if it is still held."""
        self.set_stroke(())
        if not self._lifted:
            return
        lifted, self._lifted = self._lifted, set()
        # The player's modifiers alone: any other key would write its character again.
        for switch in lifted & self._player.down & set(self._backend.modifiers()):
            self._send(switch, True)
            self._backend.mask(switch)
        self.sync()

    def sync(self) -> None:
        """Call often while `active`, as the player's keys change what has to be sent."""
        held = (switch for switch in self._holders if switch not in self._lifted)
        wanted = dict.fromkeys([*held, *self._stroke])
        self._forget_what_the_player_released(wanted)
        left_to_player = {
            switch
            for switch in {*wanted, *self._sent}
            if switch not in self._lifted and self._held_by_player(switch)
        }
        ours = [s for s in {**self._sent, **wanted} if s not in left_to_player]
        # Noted first, so that there is no moment when a key is down and not on record.
        self._note([switch for switch in ours if switch.kind != "pad"])
        self._release([switch for switch in reversed(ours) if switch not in wanted])
        for switch in ours:
            if switch in wanted and switch not in self._sent:
                self._send(switch, True)
        self._note([switch for switch in ours if switch.kind != "pad" and switch in self._sent])

    def _forget_what_the_player_released(self, wanted: dict[Switch, None]) -> None:
        """Their release lifts a key that we hold too, which then has to be pressed again."""
        self._released_by_player |= self._player.take_released()
        self._released_by_player &= wanted.keys() & self._sent.keys()
        if self._released_by_player and self._backend.shares_keys:
            for switch in self._released_by_player - self._backend.down_among(
                self._released_by_player
            ):
                del self._sent[switch]
                self._released_by_player.remove(switch)

    def _held_by_player(self, switch: Switch) -> bool:
        if not self._backend.shares_keys or switch.kind not in ("key", "button"):
            return False
        heard = switch in self._player.down
        just_sent = self._clock() - self._changed_at.get(switch, -math.inf) < STATE_LAG_S
        if just_sent or switch in self._lifted or (switch in self._sent and not heard):
            return heard  # the system's state shows our own doing
        return self._player.check(switch, lambda: bool(self._backend.down_among([switch])))

    def _release(self, switches: list[Switch]) -> None:
        """One that fails does not keep the others down."""
        errors = []
        for switch in switches:
            try:
                self._send(switch, False)
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def _send(self, switch: Switch, down: bool) -> None:
        (self._pad if switch.kind == "pad" else self._backend).send(switch, down)
        if switch.kind in ("key", "button"):
            self._changed_at[switch] = self._clock()
        if down:
            self._sent[switch] = self._clock()
        else:
            self._sent.pop(switch, None)
