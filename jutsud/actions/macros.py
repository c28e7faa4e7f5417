"""Says which cast plays when. It never sleeps: its owner calls `advance` when it is due."""

import logging
import math
from collections import deque
from dataclasses import dataclass

from jutsud.actions.guard import FocusLostError, Guard
from jutsud.actions.steps import Macro, StepRunner, Steps
from jutsud.errors import JutsudError
from jutsud.table import model
from jutsud.text import printable
from jutsud.vision.observation import Observation

log = logging.getLogger(__name__)

MAX_WAITING = 4
MAX_WAIT_S = 5.0  # any later, and the player no longer expects the keys

_INSTANT = (model.Run, model.Open, model.Request, model.SwitchProfile, model.Pause)


@dataclass(slots=True)
class _Running:
    macro: Macro
    steps: Steps
    due_at: float = 0.0


class Macros:
    """One macro plays at a time; casts made meanwhile wait their turn, within limits."""

    def __init__(self, runner: StepRunner) -> None:
        self._runner = runner
        self._clock = runner.clock
        self._waiting: deque[Macro] = deque()
        self._running: _Running | None = None
        self._repeating: list[Macro] = []

    @property
    def busy(self) -> bool:
        """A toggle that is down does not count: nothing is waiting to end it."""
        holding = any(isinstance(held.step, model.Hold) for held in self._runner.held)
        return bool(self._running or self._waiting or self._repeating or holding)

    @property
    def latched(self) -> tuple[str, ...]:
        toggles = (held for held in self._runner.held if isinstance(held.step, model.Toggle))
        return tuple(dict.fromkeys(held.macro.jutsu.name for held in toggles))

    @property
    def waits_for_release(self) -> bool:
        """Whether input would go on for ever if no sign were reported let go."""
        repeats = any(macro.jutsu.repeat_s and macro.sign_held for macro in self._under_way())
        return repeats or self._runner.steering is not None

    def cast(self, jutsu: model.Jutsu, when: model.When | None = None) -> None:
        macro = Macro(jutsu, self._runner.settings.press_time_s, when, self._clock())
        if all(isinstance(action, _INSTANT) for action in jutsu.do):
            self._step(_Running(macro, self._runner.play(macro)))  # a pause must not wait in line
        elif len(self._waiting) < MAX_WAITING:
            self._waiting.append(macro)
        else:
            log.warning("Dropped %s: %d casts already wait for a macro", _name(macro), MAX_WAITING)

    def release(self, jutsu: model.Jutsu) -> None:
        """The jutsu's last sign was let go."""
        for macro in (*self._under_way(), *self._waiting):
            if macro.jutsu.name == jutsu.name:
                macro.sign_held = False
        for macro in [macro for macro in self._repeating if not macro.sign_held]:
            self._repeating.remove(macro)
            self._finish(macro)
        self._wake_steering()

    def steer(self, observation: Observation) -> None:
        if self._runner.steering:
            self._runner.steering.see(observation, self._clock())
            self._wake_steering()

    def stop(self) -> None:
        """Never raises."""
        running, self._running = self._running, None
        self._waiting.clear()
        self._repeating.clear()
        self._runner.held.clear()
        self._runner.keys.release_all()
        try:
            if running:
                running.steps.close()
        except Exception:
            log.debug("A step failed as it was stopped", exc_info=True)

    def check_focus(self) -> None:
        for macro in self._under_way():
            try:
                if macro.guard:
                    macro.guard.check()
            except FocusLostError as error:
                self._end(macro, error)

    def advance(self) -> float:
        """Does all that is due. Returns when more will be, which may be infinity."""
        while True:
            now = self._clock()
            ending = [h for h in self._runner.held if _is_let_go(h.step, h.macro)]
            if held := next((held for held in ending if held.down_until <= now), None):
                self._runner.let_go(held)
            elif self._running and self._running.due_at <= now:
                self._step(self._running)
            elif not self._running and self._waiting:
                self._begin(self._waiting.popleft())
            elif not self._running and self._repeating and self._repeating[0].due_at <= now:
                macro = self._repeating.pop(0)
                self._running = _Running(macro, self._runner.play(macro))
            else:
                break
        due: list[_Running] | list[Macro] = [self._running] if self._running else self._repeating
        return min([math.inf, *(d.due_at for d in due), *(held.down_until for held in ending)])

    def _under_way(self) -> list[Macro]:
        macros = [part.macro for part in (self._running, *self._runner.held) if part]
        return list(dict.fromkeys(macros + self._repeating))

    def _wake_steering(self) -> None:
        if self._running and self._runner.steering:
            self._running.due_at = self._clock()

    def _begin(self, macro: Macro) -> None:
        if self._clock() - macro.due_at > MAX_WAIT_S:
            log.warning("Dropped %s: it waited over %g s for a macro", _name(macro), MAX_WAIT_S)
            return
        macro.due_at = self._clock()
        if not all(isinstance(action, (*_INSTANT, model.Wait)) for action in macro.jutsu.do):
            macro.guard = Guard(self._runner.desktop.focus, self._clock, macro.when)
        self._running = _Running(macro, self._runner.play(macro))

    def _step(self, running: _Running) -> None:
        macro = running.macro
        try:
            running.due_at = next(running.steps)
        except StopIteration:
            if running is self._running:
                self._running = None
            self._finish(macro)
        except FocusLostError as error:
            self._end(macro, error)
        except JutsudError as error:
            self.stop()
            self._runner.on_trouble(f"{macro.jutsu.name}: {error}")

    def _finish(self, macro: Macro) -> None:
        if any(map(_releases_everything, macro.jutsu.do)):
            self.stop()  # only now, so that the rest of the jutsu is not lost
        elif macro.jutsu.repeat_s and macro.sign_held:
            macro.is_repeat = True
            macro.due_at = max(macro.due_at + macro.jutsu.repeat_s, self._clock())
            self._repeating = sorted([*self._repeating, macro], key=lambda macro: macro.due_at)
        elif macro.guard:
            macro.guard.finish()

    def _end(self, macro: Macro, why: FocusLostError) -> None:
        """Another macro goes on: it may be the one that moved the focus."""
        log.info("Stopped %s: %s", _name(macro), why)
        if self._running and self._running.macro is macro:
            running, self._running = self._running, None
            self._waiting.clear()  # they were meant for the same window
            running.steps.close()
        self._repeating = [other for other in self._repeating if other is not macro]
        for held in [held for held in reversed(self._runner.held) if held.macro is macro]:
            self._runner.let_go(held)


def _releases_everything(action: model.Action) -> bool:
    pauses = isinstance(action, model.Pause) and action.mode != "off"
    return pauses or isinstance(action, model.SwitchProfile)


def _is_let_go(step: model.Hold | model.Toggle, macro: Macro) -> bool:
    return isinstance(step, model.Hold) and not macro.sign_held


def _name(macro: Macro) -> str:
    return printable(macro.jutsu.name)
