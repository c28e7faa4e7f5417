"""Says which cast plays when. It never sleeps: its owner calls `advance` when it is due."""

import logging
import math
from collections import deque
from dataclasses import dataclass

from jutsud.actions.guard import FocusLostError, Guard
from jutsud.actions.steps import Cast, StepPlayer, Steps
from jutsud.errors import JutsudError
from jutsud.table import model
from jutsud.text import printable
from jutsud.vision.observation import Observation

log = logging.getLogger(__name__)

MAX_WAITING = 4
MAX_WAIT_S = 5.0  # any later, and the player no longer expects the keys

_NO_INPUT = (model.Run, model.Open, model.Request, model.SwitchProfile, model.Pause)


@dataclass(slots=True)
class _Running:
    cast: Cast
    steps: Steps
    due_at: float = 0.0


class Macros:
    """One macro plays at a time; casts made meanwhile wait their turn, within limits."""

    def __init__(self, player: StepPlayer) -> None:
        self._player = player
        self._clock = player.clock
        self._waiting: deque[Cast] = deque()
        self._running: _Running | None = None
        self._repeating: list[Cast] = []

    @property
    def busy(self) -> bool:
        """A toggle that is down does not count: nothing is waiting to end it."""
        holding = any(isinstance(held.step, model.Hold) for held in self._player.held)
        return bool(self._running or self._waiting or self._repeating or holding)

    @property
    def latched(self) -> tuple[str, ...]:
        toggles = (held for held in self._player.held if isinstance(held.step, model.Toggle))
        return tuple(dict.fromkeys(held.cast.jutsu.name for held in toggles))

    @property
    def waits_for_release(self) -> bool:
        """Whether input would go on for ever if no sign were reported let go."""
        repeats = any(cast.jutsu.repeat_s and cast.sign_held for cast in self._under_way())
        return repeats or self._player.steering is not None

    def cast(self, jutsu: model.Jutsu, when: model.When | None = None) -> None:
        cast = Cast(jutsu, self._player.settings.press_time_s, when, self._clock())
        if not _sends_input(jutsu):
            self._step(_Running(cast, self._player.play(cast)))  # a pause must not wait in line
        elif len(self._waiting) < MAX_WAITING:
            self._waiting.append(cast)
        else:
            log.warning("Dropped %s: %d casts already wait for a macro", _name(cast), MAX_WAITING)

    def release(self, jutsu: model.Jutsu) -> None:
        """The jutsu's last sign was let go."""
        for cast in (*self._under_way(), *self._waiting):
            if cast.jutsu.name == jutsu.name:
                cast.sign_held = False
        self._repeating = [cast for cast in self._repeating if cast.sign_held]
        self._wake_steering()

    def steer(self, observation: Observation) -> None:
        if self._player.steering:
            self._player.steering.see(observation, self._clock())
            self._wake_steering()

    def stop(self) -> None:
        """Never raises."""
        running, self._running = self._running, None
        self._waiting.clear()
        self._repeating.clear()
        self._player.held.clear()
        self._player.keys.release_all()
        try:
            if running:
                running.steps.close()
        except Exception:
            log.debug("A step failed as it was stopped", exc_info=True)

    def check_focus(self) -> None:
        for cast in self._under_way():
            try:
                if cast.guard:
                    cast.guard.check()
            except FocusLostError as error:
                self._end(cast, error)

    def advance(self) -> float:
        """Does all that is due. Returns when more will be, which may be infinity."""
        while True:
            now = self._clock()
            ending = [h for h in self._player.held if _is_let_go(h.step, h.cast)]
            if held := next((held for held in ending if held.down_until <= now), None):
                self._player.let_go(held)
            elif self._running and self._running.due_at <= now:
                self._step(self._running)
            elif not self._running and self._waiting:
                self._begin(self._waiting.popleft())
            elif not self._running and self._repeating and self._repeating[0].due_at <= now:
                cast = self._repeating.pop(0)
                self._running = _Running(cast, self._player.play(cast))
            else:
                break
        due: list[_Running] | list[Cast] = [self._running] if self._running else self._repeating
        return min([math.inf, *(d.due_at for d in due), *(held.down_until for held in ending)])

    def _under_way(self) -> list[Cast]:
        casts = [part.cast for part in (self._running, *self._player.held) if part]
        return list(dict.fromkeys(casts + self._repeating))

    def _wake_steering(self) -> None:
        if self._running and self._player.steering:
            self._running.due_at = self._clock()

    def _begin(self, cast: Cast) -> None:
        if self._clock() - cast.due_at > MAX_WAIT_S:
            log.warning("Dropped %s: it waited over %g s for a macro", _name(cast), MAX_WAIT_S)
            return
        cast.due_at = self._clock()
        cast.guard = Guard(self._player.desktop.focus, self._clock, cast.when)
        self._running = _Running(cast, self._player.play(cast))

    def _step(self, running: _Running) -> None:
        cast = running.cast
        try:
            running.due_at = next(running.steps)
        except StopIteration:
            if running is self._running:
                self._running = None
            self._finish(cast)
        except FocusLostError as error:
            self._end(cast, error)
        except JutsudError as error:
            self.stop()
            self._player.on_trouble(f"{cast.jutsu.name}: {error}")

    def _finish(self, cast: Cast) -> None:
        if any(map(_releases_everything, cast.jutsu.do)):
            self.stop()  # only now, so that the rest of the jutsu is not lost
        elif cast.jutsu.repeat_s and cast.sign_held:
            cast.is_repeat = True
            cast.due_at = max(cast.due_at + cast.jutsu.repeat_s, self._clock())
            self._repeating = sorted([*self._repeating, cast], key=lambda cast: cast.due_at)
        elif cast.guard:
            cast.guard.finish()

    def _end(self, cast: Cast, why: FocusLostError) -> None:
        """Another macro goes on: it may be the one that moved the focus."""
        log.info("Stopped %s: %s", _name(cast), why)
        if self._running and self._running.cast is cast:
            running, self._running = self._running, None
            self._waiting.clear()  # they were meant for the same window
            running.steps.close()
        self._repeating = [other for other in self._repeating if other is not cast]
        for held in [held for held in reversed(self._player.held) if held.cast is cast]:
            self._player.let_go(held)


def _sends_input(jutsu: model.Jutsu) -> bool:
    return not all(isinstance(action, _NO_INPUT) for action in jutsu.do)


def _releases_everything(action: model.Action) -> bool:
    pauses = isinstance(action, model.Pause) and action.mode != "off"
    return pauses or isinstance(action, model.SwitchProfile)


def _is_let_go(step: model.Hold | model.Toggle, cast: Cast) -> bool:
    return isinstance(step, model.Hold) and not cast.sign_held


def _name(cast: Cast) -> str:
    return printable(cast.jutsu.name)
