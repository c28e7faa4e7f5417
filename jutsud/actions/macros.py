"""Plays casts as timed input. It never sleeps: its owner calls `advance` when it is due."""

import logging
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import assert_never

from jutsud.actions.backend import Backend, Switch, Switches
from jutsud.actions.key_state import KeyState
from jutsud.actions.profiles import Guard
from jutsud.actions.programs import Launcher
from jutsud.errors import JutsudError
from jutsud.table import model
from jutsud.table.keys import Chord

log = logging.getLogger(__name__)

MAX_WAITING = 4
MAX_WAIT_S = 5.0  # any later, and the player no longer expects the keys
GAP_S = 0.05  # a game that polls must see a key up, too, to count its second press
STROKE_S = 0.012  # text and the wheel arrive as events, and need no frame each
_TYPED_AS_KEYS = {"\n": "enter", "\r\n": "enter", "\r": "enter", "\t": "tab"}

Control = model.SwitchProfile | model.Pause
Steps = Iterator[float]  # each step yields the time at which to go on


class _WindowLeftError(Exception):
    """The input would land outside the window of the cast's profile."""


@dataclass(slots=True, eq=False)
class _Cast:
    jutsu: model.Jutsu
    press_s: float
    guard: Guard | None
    made_at: float
    sign_held: bool = True


@dataclass(frozen=True, slots=True)
class _Hold:
    cast: _Cast
    switches: Switches
    down_until: float  # at least


@dataclass(slots=True)
class _Running:
    cast: _Cast
    steps: Steps
    due_at: float = 0.0


@dataclass(slots=True)
class Macros:
    """One macro plays at a time; casts made meanwhile wait their turn, within limits."""

    backend: Backend
    launcher: Launcher
    keys: KeyState
    clock: Callable[[], float]
    on_control: Callable[[Control], None]
    on_trouble: Callable[[str], None]
    _waiting: deque[_Cast] = field(default_factory=deque)
    _running: _Running | None = None
    _holds: list[_Hold] = field(default_factory=list)
    _next_press_at: float = 0.0

    def cast(self, jutsu: model.Jutsu, press_s: float, guard: Guard | None = None) -> None:
        cast = _Cast(jutsu, press_s, guard, self.clock())
        if all(isinstance(action, Control | model.Run | model.Open) for action in jutsu.do):
            self._step(_Running(cast, self._steps(cast)))  # a pause must not wait in line
        elif len(self._waiting) < MAX_WAITING:
            self._waiting.append(cast)
        else:
            log.warning("Dropped %s: %d casts already wait for a macro", jutsu.name, MAX_WAITING)

    def release(self, jutsu: model.Jutsu) -> None:
        """The jutsu's last sign was let go."""
        for cast in (*self._under_way(), *self._waiting):
            if cast.jutsu.name == jutsu.name:
                cast.sign_held = False

    def stop(self) -> None:
        self._waiting.clear()
        self._running = None
        self._holds.clear()
        self.keys.release_all()

    @property
    def busy(self) -> bool:
        return bool(self._running or self._waiting or self._holds)

    @property
    def guarded(self) -> bool:
        return any(cast.guard for cast in self._under_way())

    def check_focus(self) -> None:
        for cast in self._under_way():
            if cast.guard and not cast.guard.allows_keys():
                log.info("Stopped %s: its window lost the focus", cast.jutsu.name)
                self.stop()
                return

    def advance(self) -> float | None:
        """Does all that is due. Returns when more will be, if ever."""
        while True:
            self._end_holds()
            if self._running is None and self._waiting:
                self._begin(self._waiting.popleft())
            elif self._running and self._running.due_at <= self.clock():
                self._step(self._running)
            else:
                break
        due = [hold.down_until for hold in self._holds if not hold.cast.sign_held]
        return min(due + ([self._running.due_at] if self._running else []), default=None)

    def _under_way(self) -> list[_Cast]:
        return [part.cast for part in (self._running, *self._holds) if part]

    def _begin(self, cast: _Cast) -> None:
        if self.clock() - cast.made_at > MAX_WAIT_S:
            log.warning("Dropped %s: it waited over %g s for a macro", cast.jutsu.name, MAX_WAIT_S)
        else:
            self._running = _Running(cast, self._steps(cast))

    def _step(self, running: _Running) -> None:
        jutsu = running.cast.jutsu
        try:
            running.due_at = next(running.steps)
        except StopIteration:
            if running is self._running:
                self._running = None
            # Both stop everything, so they come last: the rest of the jutsu is not lost.
            for action in jutsu.do:
                if isinstance(action, Control):
                    self.on_control(action)
        except _WindowLeftError as error:
            log.info("Stopped %s: %s", jutsu.name, error)
            self.stop()
        except JutsudError as error:
            self.stop()
            self.on_trouble(f"{jutsu.name}: {error}")

    def _end_holds(self) -> None:
        for hold in list(self._holds):
            if not hold.cast.sign_held and hold.down_until <= self.clock():
                self._holds.remove(hold)
                self._lift(hold.switches, hold.cast.press_s)

    def _steps(self, cast: _Cast) -> Steps:
        def failed(message: str) -> None:
            self.on_trouble(f"{cast.jutsu.name}: {message}")

        for action in cast.jutsu.do:
            match action:
                case model.Key():
                    yield from self._tap(cast, self._find(action.chord), action.for_s)
                case model.Click():
                    yield from self._tap(cast, (Switch("button", action.button),), action.for_s)
                case model.Hold():
                    switches = self._find(action.chord)
                    yield from self._press(cast, switches)
                    self._holds.append(_Hold(cast, switches, self.clock() + cast.press_s))
                case model.Type():
                    yield from self._type(cast, action.text)
                case model.Scroll():
                    for _ in range(abs(action.notches)):
                        _check(cast, pointer=True)
                        self.backend.scroll(1 if action.notches > 0 else -1)
                        yield self.clock() + STROKE_S
                case model.Move():
                    _check(cast, pointer=False)
                    self.backend.move(*action.by_px)
                    # The pointer must have arrived before a click asks what is under it.
                    yield self.clock() + STROKE_S
                case model.Wait():
                    yield self.clock() + action.for_s
                case model.Run():
                    self.launcher.run(action.argv, failed)
                case model.Open():
                    self.launcher.open(action.target, failed)
                case model.SwitchProfile() | model.Pause():
                    pass
                case _:
                    assert_never(action)

    def _find(self, chord: Chord) -> Switches:
        return tuple(dict.fromkeys(switch for key in chord for switch in self.backend.find(key)))

    def _type(self, cast: _Cast, text: str) -> Steps:
        for piece in filter(None, re.split(r"(\r\n|[\r\n\t])", text)):
            if key := _TYPED_AS_KEYS.get(piece):
                yield from self._tap(cast, self.backend.find(key))
                continue
            for stroke in self.backend.spell(piece):
                yield from self._tap(cast, stroke, STROKE_S)

    def _tap(self, cast: _Cast, switches: Switches, for_s: float | None = None) -> Steps:
        for_s = for_s or cast.press_s
        yield from self._press(cast, switches)
        yield self.clock() + for_s
        self._lift(switches, for_s)

    def _press(self, cast: _Cast, switches: Switches) -> Steps:
        while self._next_press_at > self.clock():
            yield self._next_press_at
        _check(cast, pointer=any(switch.kind == "button" for switch in switches))
        self.keys.press(switches)

    def _lift(self, switches: Switches, pressed_s: float) -> None:
        self.keys.release(switches)
        self._next_press_at = self.clock() + min(pressed_s, GAP_S)


def _check(cast: _Cast, pointer: bool) -> None:
    if cast.guard and pointer and not cast.guard.has_pointer():
        raise _WindowLeftError("the pointer is over another window")
    if cast.guard and not cast.guard.allows_keys():
        raise _WindowLeftError("its window lost the focus")
