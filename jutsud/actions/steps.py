"""Turns one macro's actions into timed input."""

import math
import re
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import assert_never

from jutsud.actions.backend import Switch, Switches
from jutsud.actions.desktop import Desktop
from jutsud.actions.guard import Guard
from jutsud.actions.key_state import KeyState
from jutsud.actions.steering import Steering
from jutsud.errors import JutsudError
from jutsud.table import model
from jutsud.table.keys import PAD_CONTROLS, Chord

GAP_S = 0.05  # a game that polls must see a key up, too, to count its second press
STROKE_S = 0.012  # text and the wheel arrive as events, and need no frame each
LET_GO_WITHIN_S = 5.0  # how long text waits for a key of the player's that cannot be lifted
_TYPED_AS_KEYS = {"\n": "enter", "\r\n": "enter", "\r": "enter", "\t": "tab"}

Steps = Generator[float, None, None]  # each step yields the time at which to go on


@dataclass(slots=True, eq=False)
class Macro:
    """One cast, from when it is made until its last key is up."""

    jutsu: model.Jutsu
    press_s: float
    when: model.When | None  # of its profile, if the focus chose that
    due_at: float  # when it was made, or is to be repeated
    guard: Guard | None = None  # from its first step on, if it sends input
    sign_held: bool = True
    is_repeat: bool = False


@dataclass(frozen=True, slots=True)
class Held:
    """Keys that outlast their step."""

    macro: Macro
    step: model.Hold | model.Toggle
    switches: Switches
    down_until: float  # at least


class _SteeringOutput:
    def __init__(self, desktop: Desktop) -> None:
        backend = desktop.backend
        self.move, self.point, self.scroll = backend.move, backend.point, backend.scroll
        self.pointer, self.size_px, self.tilt = backend.pointer, backend.size_px, desktop.pad.tilt


@dataclass(slots=True)
class StepRunner:
    desktop: Desktop
    keys: KeyState
    clock: Callable[[], float]
    before_input: Callable[[], None]  # raises if nothing may be sent
    on_trouble: Callable[[str], None]
    settings: model.Settings = field(default_factory=model.Settings)
    held: list[Held] = field(default_factory=list)
    steering: Steering | None = None
    _next_press_at: float = 0.0

    def play(self, macro: Macro) -> Steps:
        """Closing the generator releases the keys of the step under way."""

        def failed(message: str) -> None:
            self.on_trouble(f"{macro.jutsu.name}: {message}")

        backend, launcher = self.desktop.backend, self.desktop.launcher
        if macro.jutsu.uses_pad:
            self.desktop.pad.plug(True)
        for action in macro.jutsu.do:
            match action:
                case model.Key() | model.Click():
                    yield from self._tap(macro, action.chord, action.for_s or macro.press_s)
                case model.Hold() | model.Toggle():
                    if not macro.is_repeat:
                        yield from self._keep_down(macro, action)
                case model.Type():
                    yield from self._type(macro, action.text)
                case model.Scroll():
                    for _ in range(abs(action.notches)):
                        self._check(macro, at_pointer=True)
                        backend.scroll(1 if action.notches > 0 else -1)
                        yield self.clock() + STROKE_S
                case model.Move():
                    yield from self._move(macro, *action.by_px)
                case model.Steer():
                    yield from self._steer(macro, action)
                case model.Wait():
                    yield self.clock() + action.for_s
                case model.Run():
                    self._before_launch(macro)
                    launcher.run(action.argv, failed)
                case model.Open():
                    self._before_launch(macro)
                    launcher.open(action.target, failed)
                case model.Request():
                    self.before_input()
                    launcher.request(action, failed)
                case model.SwitchProfile() | model.Pause():
                    pass  # the rules act on these
                case _:
                    assert_never(action)

    def let_go(self, held: Held) -> None:
        self.held.remove(held)
        self._release(held.switches, held.macro.press_s)

    def _tap(self, macro: Macro, chord: Chord, for_s: float) -> Steps:
        switches = yield from self._press(macro, chord, for_s)
        try:
            yield self.clock() + for_s
        finally:
            self._release(switches, for_s)

    def _keep_down(self, macro: Macro, step: model.Hold | model.Toggle) -> Steps:
        for held in self.held:
            same_step = held.macro.jutsu.name == macro.jutsu.name and held.step == step
            if same_step and held.macro is not macro and isinstance(step, model.Toggle):
                self.let_go(held)
                return
        switches = yield from self._press(macro, step.chord, macro.press_s)
        self.held.append(Held(macro, step, switches, self.clock() + macro.press_s))

    def _press(self, macro: Macro, chord: Chord, for_s: float) -> Generator[float, None, Switches]:
        yield from self._wait_for_gap()
        switches = tuple(dict.fromkeys(switch for key in chord for switch in self._find(key)))
        guard = self._check(macro, at_pointer=any(switch.kind == "button" for switch in switches))
        also_down = (key for held in self.held if held.macro is macro for key in held.step.chord)
        guard.pressing({*chord, *also_down}, for_s)
        self.keys.press(switches)
        return switches

    def _release(self, switches: Switches, pressed_s: float) -> None:
        self.keys.release(switches)
        self._next_press_at = self.clock() + min(pressed_s, GAP_S)

    def _find(self, key: str) -> Switches:
        return (Switch("pad", key),) if key in PAD_CONTROLS else self.desktop.backend.find(key)

    def _type(self, macro: Macro, text: str) -> Steps:
        try:
            for piece in filter(None, re.split(r"(\r\n|[\r\n\t])", text)):
                if key := _TYPED_AS_KEYS.get(piece):
                    yield from self._stroke(macro, self._find(key), macro.press_s, {key})
                    continue
                for stroke in self.desktop.backend.spell(piece):
                    yield from self._stroke(macro, stroke, STROKE_S, set())
        finally:
            self.keys.end_text()

    def _stroke(self, macro: Macro, stroke: Switches, for_s: float, names: set[str]) -> Steps:
        yield from self._wait_for_gap()
        give_up_at = self.clock() + LET_GO_WITHIN_S
        guard = self._check(macro)
        while not self.keys.make_way_for(stroke):
            if self.clock() > give_up_at:
                raise JutsudError("the text was not typed, as a key that you held would garble it")
            yield self.clock() + GAP_S
            self._check(macro)
        guard.pressing(names, for_s)
        self.keys.set_stroke(stroke)
        yield self.clock() + for_s
        self.keys.set_stroke(())
        self._next_press_at = self.clock() + min(for_s, GAP_S)

    def _move(self, macro: Macro, right_px: int, down_px: int) -> Steps:
        guard = self._check(macro)
        guard.moving_pointer()
        self.desktop.backend.move(right_px, down_px)
        yield self.clock() + STROKE_S  # it must have arrived before we ask what is under it
        guard.moved_pointer()

    def _steer(self, macro: Macro, step: model.Steer) -> Steps:
        if not macro.sign_held:
            return
        guard = self._check(macro, at_pointer=step.output == "scroll")
        self.steering = steering = Steering(step, self.settings, _SteeringOutput(self.desktop))
        try:
            while macro.sign_held:
                if step.output == "pointer":
                    guard.moving_pointer()
                due_at = steering.tick(self.clock())
                yield math.inf if due_at is None else due_at
            self._check(macro)
            steering.end()
        except BaseException:
            steering.abort()
            raise
        finally:
            self.steering = None
        yield self.clock() + STROKE_S  # as after a move

    def _wait_for_gap(self) -> Steps:
        while self._next_press_at > self.clock():
            yield self._next_press_at

    def _check(self, macro: Macro, at_pointer: bool = False) -> Guard:
        assert macro.guard
        macro.guard.before_input(at_pointer)
        self.before_input()
        return macro.guard

    def _before_launch(self, macro: Macro) -> None:
        self.before_input()
        if macro.guard:
            macro.guard.launching()
