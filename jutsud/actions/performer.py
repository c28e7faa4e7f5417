"""The actions' thread. Everything that touches the desktop happens on it, in order."""

import atexit
import logging
import math
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self

from jutsud.actions.backend import Switch
from jutsud.actions.desktop import Desktop
from jutsud.actions.focus import profile_for
from jutsud.actions.hotkey import Hotkey
from jutsud.actions.key_state import KeyState
from jutsud.actions.macros import Macros
from jutsud.actions.player_keys import PlayerKeys
from jutsud.actions.priority import raise_thread_priority
from jutsud.actions.steps import StepRunner
from jutsud.errors import JutsudError
from jutsud.table.model import Jutsu, Table
from jutsud.text import printable
from jutsud.vision.observation import Observation

log = logging.getLogger(__name__)

# How often to look at the lock and the focus. Each press asks afresh anyway.
_ACTIVE_POLL_S = 0.1
_IDLE_POLL_S = 0.25
_ENGINE_TIMEOUT_S = 0.75  # without a beat; with a poll, keys are up within a second
_LONG_PRESS_S = 0.2  # shorter ones end by themselves, so a slow engine does not cut text short
_MAX_JOBS = 64
_REPEAT_TROUBLE_S = 10.0  # each one is a notification
_CALLER_TIMEOUT_S = 0.8  # a frozen display must not keep commands from being answered
_EXIT_TIMEOUT_S = 3.0

# On Windows, `time.monotonic` and a lock's timeout go in steps of 16 ms, a whole frame of a game.
# `time.perf_counter` and `time.sleep` are exact, so the last step of a wait is slept.
_clock = time.perf_counter
_TIMEOUT_STEP_S = 0.016 if sys.platform == "win32" else 0.0
_NAP_S = 0.002


@dataclass(frozen=True, slots=True)
class Hooks:
    """Called on other threads than the engine's; they must return at once."""

    on_hotkey: Callable[[], None] = lambda: None  # it has silenced the performer already
    on_trouble: Callable[[str], None] = lambda message: None
    on_lock: Callable[[bool], None] = lambda locked: None
    on_change: Callable[[], None] = lambda: None  # of the focus, `latched` or `steering`


class _StoppedError(Exception):
    """A stop or the screen lock came between two steps."""


class Performer:
    """Safe to call from any thread. Leaving its `with` block releases all that is down."""

    def __init__(self, desktop: Desktop, table: Table, hooks: Hooks) -> None:
        self.focused_profile: str | None = None  # the first whose `when` matches
        self.focused_app: str | None = None  # the last one that was not jutsud
        self.latched: tuple[str, ...] = ()  # the jutsus whose toggles are down
        self.steering = False
        self.locked = False
        self._desktop = desktop
        self._hooks = hooks
        listener, watchdog = desktop.listener, desktop.watchdog
        self._hotkey = Hotkey(listener.layout, _clock, self._tripped) if listener else None
        self._player_keys = PlayerKeys(listening=listener is not None)
        note = watchdog.note if watchdog else lambda down: None
        self._keys = KeyState(desktop.backend, desktop.pad, self._player_keys, _clock, note)
        self._steps = StepRunner(desktop, self._keys, _clock, self._before_input, self._trouble)
        self._macros = Macros(self._steps)
        self._table_in_use: Table | None = None
        self._last_trouble = "", 0.0
        self._thread = threading.Thread(target=self._work, name="actions", daemon=True)
        # Other threads leave their wishes below. Only jobs queue; of the rest, the newest counts.
        self._changed = threading.Condition()
        self._woken = False
        self._jobs: deque[Callable[[], None]] = deque()
        self._table = table
        self._observation: Observation | None = None
        self._stops_asked = self._stops_done = 0
        self._silent = self._leaving = self._busy = self._poll_now = False
        self._beat_at = math.inf
        self._poll_at = 0.0

    def __enter__(self) -> Self:
        self._desktop.focus.watch(self._poll_soon)
        if self._desktop.listener:
            self._desktop.listener.start(self._heard)
        self._thread.start()
        atexit.register(self.__exit__)  # a second Ctrl+C can cut the way out short
        self._wait_for(self._ask_stop(), _EXIT_TIMEOUT_S)  # the focus and the lock are known then
        return self

    def __exit__(self, *error: object) -> None:
        self._leaving = True
        self._ask_stop()
        self._thread.join(_EXIT_TIMEOUT_S)
        atexit.unregister(self.__exit__)

    @property
    def busy(self) -> bool:
        """True from `cast` until that macro's last key is up, toggles aside."""
        return self._busy

    def cast(self, jutsu: Jutsu, focused_profile: str | None = None) -> None:
        """`focused_profile` is the profile in force, if the focus chose it."""
        with self._changed:
            if not self._silent:
                self._busy = True
                self._post(partial(self._cast, jutsu, focused_profile))

    def release(self, jutsu: Jutsu) -> None:
        """The jutsu's last sign was let go."""
        self._post(partial(self._macros.release, jutsu))

    def steer(self, observation: Observation) -> None:
        if self.steering:
            with self._changed:
                self._observation = observation
                self._wake()

    def beat(self) -> None:
        """The engine is alive. From the first call on, nothing stays down without more of them."""
        self._beat_at = _clock()
        if threading.current_thread() is threading.main_thread():
            self._desktop.backend.follow_layout()

    def silence(self) -> None:
        """Like `stop`, but it does not wait, and casts are dropped until `unsilence`."""
        with self._changed:
            self._silent = True
            self._ask_stop()

    def unsilence(self) -> None:
        self._silent = False

    def stop(self) -> None:
        """Ends the macro, drops waiting casts, and returns once everything is up."""
        self._wait_for(self._ask_stop(), _CALLER_TIMEOUT_S)

    def use(self, table: Table) -> None:
        self._table = table
        self.stop()

    def _post(self, job: Callable[[], None]) -> None:
        with self._changed:
            if len(self._jobs) >= _MAX_JOBS:  # the thread is stuck, and they are all too late
                self._ask_stop()
            self._jobs.append(job)
            self._wake()

    def _ask_stop(self) -> int:
        with self._changed:
            self._jobs.clear()
            self._stops_asked += 1
            self._wake()
            return self._stops_asked

    def _wait_for(self, stop: int, timeout_s: float) -> None:
        if self._thread.is_alive() and threading.current_thread() is not self._thread:
            with self._changed:
                self._changed.wait_for(lambda: self._stops_done >= stop, timeout_s)

    def _poll_soon(self) -> None:
        with self._changed:
            self._poll_now = True
            self._wake()

    def _wake(self) -> None:
        self._woken = True
        self._changed.notify_all()

    def _heard(self, switch: Switch, down: bool) -> None:
        self._player_keys.heard(switch, down)
        if self._hotkey:
            self._hotkey.heard(switch, down)
        if not down and self._keys.active:
            self._poll_soon()

    def _tripped(self) -> None:
        """On the listener's thread, so the hotkey waits for neither the engine nor a macro."""
        if not self.locked:
            self.silence()
            self._hooks.on_hotkey()

    def _work(self) -> None:
        raise_thread_priority()
        try:
            while not self._leaving:
                due_at = self._safe_turn()
                self._publish()
                self._wait_until(due_at)
        finally:
            self._macros.stop()
            self._desktop.close()

    def _wait_until(self, due_at: float) -> None:
        early_s = _TIMEOUT_STEP_S if due_at < self._poll_at else 0  # a poll need not be exact
        with self._changed:
            self._busy = self._macros.busy or bool(self._jobs)
            self._changed.wait_for(lambda: self._woken, due_at - early_s - _clock())
        while not self._woken and (left_s := due_at - _clock()) > 0:
            time.sleep(min(left_s, _NAP_S))

    def _safe_turn(self) -> float:
        try:
            return self._turn()
        except _StoppedError:
            self._macros.stop()
        except Exception as error:
            self._macros.stop()
            log.debug("An action failed", exc_info=True)
            self._trouble(f"an action failed: {error}")
        return self._poll_at

    def _turn(self) -> float:
        """Returns when the next turn is due."""
        with self._changed:
            stops, poll_now, observation = self._stops_asked, self._poll_now, self._observation
            jobs = list(self._jobs)
            self._jobs.clear()
            self._woken, self._poll_now, self._observation = False, False, None
        if stops != self._stops_done:
            self._obey_stop(stops)
        elif poll_now or self._poll_at <= _clock():
            self._poll()
        for job in jobs:
            job()
            self._macros.advance()  # or a burst of casts would all count as waiting
        if observation is not None:
            self._macros.steer(observation)
        due_at = self._macros.advance()
        if self._macros.busy or self._keys.active:
            self._poll_at = min(self._poll_at, _clock() + _ACTIVE_POLL_S)
        return min(due_at, self._poll_at)

    def _obey_stop(self, stops: int) -> None:
        self._macros.stop()
        table = self._table
        is_new, self._table_in_use = table is not self._table_in_use, table
        self._steps.settings = table.settings
        try:
            if self._hotkey:
                self._hotkey.use(table.settings.pause_hotkey or ())
            self._poll()
            self._publish()
        finally:
            with self._changed:
                self._stops_done = stops
                self._changed.notify_all()
        if is_new:
            try:  # now, as a game may look for controllers only when it starts
                self._desktop.pad.plug(table.uses_pad)
            except JutsudError as error:
                self._trouble(str(error))

    def _poll(self) -> None:
        self._poll_at = _clock() + _IDLE_POLL_S
        watchdog = self._desktop.watchdog
        if watchdog and not watchdog.heartbeat():
            log.warning("Released all keys: jutsud was held up for too long")
            self._macros.stop()
        was_locked = self.locked
        if self._look_at_lock():
            if not was_locked:
                self._macros.stop()
            return  # Windows refuses even releases now, so those wait for the unlock
        if _clock() - self._beat_at > _ENGINE_TIMEOUT_S and (
            self._macros.waits_for_release or self._keys.longest_down_s > _LONG_PRESS_S
        ):
            log.warning("Released all keys: the engine does not answer")
            self._macros.stop()
        self._macros.check_focus()
        if self._keys.active:
            self._keys.sync()
        self._look_at_focus()

    def _look_at_lock(self) -> bool:
        if (locked := self._desktop.lock.is_locked()) != self.locked:
            self.locked = locked
            self._hooks.on_lock(locked)
        return locked

    def _look_at_focus(self) -> None:
        window = self._desktop.focus.current()
        app = window.app if window and window.app and not window.is_ours else self.focused_app
        focused = profile_for(self._table, window), app
        if focused != (self.focused_profile, self.focused_app):
            self.focused_profile, self.focused_app = focused
            self._hooks.on_change()

    def _publish(self) -> None:
        state = self._macros.latched, self._steps.steering is not None
        if state != (self.latched, self.steering):
            self.latched, self.steering = state
            self._hooks.on_change()

    def _before_input(self) -> None:
        if self._look_at_lock() or self._stops_asked != self._stops_done:
            raise _StoppedError

    def _cast(self, jutsu: Jutsu, focused_profile: str | None) -> None:
        profile = self._table.profiles.get(focused_profile or "")
        when = profile.when if profile and jutsu.name in profile.jutsus else None
        self._before_input()
        self._macros.cast(jutsu, when)

    def _trouble(self, message: str) -> None:
        message = printable(message)
        last_message, last_at = self._last_trouble
        if message == last_message and _clock() - last_at < _REPEAT_TROUBLE_S:
            return
        self._last_trouble = message, _clock()
        log.warning("%s", message)
        self._hooks.on_trouble(message)
