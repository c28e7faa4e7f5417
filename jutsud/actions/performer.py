"""The actions' thread. Everything that touches the desktop happens on it, in order."""

import atexit
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import Self

from jutsud.actions.backend import Switch
from jutsud.actions.desktop import Desktop
from jutsud.actions.focus import Window
from jutsud.actions.hotkey import Hotkey
from jutsud.actions.key_state import KeyState
from jutsud.actions.macros import Control, Macros
from jutsud.actions.profiles import Guard, ProfileInForce, profile_for
from jutsud.errors import JutsudError
from jutsud.table.model import Jutsu, SwitchProfile, Table
from jutsud.table.values import AUTO, profile_name
from jutsud.vision.observation import Observation

log = logging.getLogger(__name__)

# Only where the system does not announce changes of focus. Each press asks afresh anyway.
_IDLE_POLL_S = 0.25
_GUARD_POLL_S = 0.015
_REPEAT_TROUBLE_S = 10.0  # each one is a notification
_PATIENCE_S = 2.0  # a frozen display must not freeze the caller


@dataclass(frozen=True, slots=True)
class Hooks:
    """Called on other threads than the engine's; they must return at once."""

    on_profile: Callable[[], None] = lambda: None
    on_pause: Callable[[str], None] = lambda mode: None
    on_hotkey: Callable[[], None] = lambda: None
    on_trouble: Callable[[str], None] = lambda message: None
    on_lock: Callable[[bool], None] = lambda locked: None
    on_change: Callable[[], None] = lambda: None  # of the focus, or of what is latched


class Performer:
    """Safe to call from any thread. Leaving its `with` block releases all that is down."""

    def __init__(self, desktop: Desktop, table: Table, hooks: Hooks) -> None:
        self.profile = ProfileInForce()
        self.focused_profile: str | None = None
        self.focused_app: str | None = None
        self.latched: tuple[str, ...] = ()
        self.locked = False
        self.steering = False
        self._silent = False
        self._desktop = desktop
        self._table = table
        self._hooks = hooks
        self._in_force: dict[str, Jutsu] = {}
        self._follows_focus = False
        self._window: Window | None = None
        self._looked_at = 0.0
        self._last_trouble = "", 0.0
        self._casts_made = self._casts_begun = self._casts_finished = 0
        self._hotkey = Hotkey(desktop.listener.layout, time.monotonic) if desktop.listener else None
        on_send = self._hotkey.sent if self._hotkey else None
        self._keys = KeyState(desktop.backend, desktop.note, on_send)
        self._macros = Macros(
            desktop.backend, desktop.launcher, self._keys, time.monotonic,
            self._control, self._trouble,
        )  # fmt: skip
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="actions", daemon=True)

    def __enter__(self) -> Self:
        self._jobs.put(self._keys.recover)
        self._desktop.focus.watch(partial(self._jobs.put, self._follow_focus))
        if self._desktop.listener:
            self._desktop.listener.start(lambda *key: self._jobs.put(partial(self._heard, *key)))
        self._thread.start()
        atexit.register(self.__exit__)  # a second Ctrl+C can cut the way out short
        self.use(self._table)
        return self

    def __exit__(self, *error: object) -> None:
        self._jobs.put(None)
        self._thread.join(_PATIENCE_S)
        atexit.unregister(self.__exit__)

    @property
    def busy(self) -> bool:
        """True from `cast` until that macro's last key is up."""
        return self._casts_finished < self._casts_made

    def beat(self) -> None:
        """The engine is alive."""

    def silence(self) -> None:
        self._silent = True
        self._jobs.put(self._macros.stop)

    def unsilence(self) -> None:
        self._silent = False

    def steer(self, observation: Observation) -> None:
        """The newest frame, while `steering`."""

    def cast(self, jutsu: Jutsu, focused_profile: str | None = None) -> None:
        if self._silent:
            return
        self._casts_made += 1
        self._jobs.put(partial(self._cast, jutsu))

    def release(self, jutsu: Jutsu) -> None:
        """The jutsu's last sign was let go."""
        self._jobs.put(partial(self._macros.release, jutsu))

    def stop(self) -> None:
        """Ends the macro, drops waiting casts, and returns once everything is up."""
        self._await(self._macros.stop)

    def use(self, table: Table) -> None:
        self._await(partial(self._use, table))

    def choose_profile(self, name: str) -> None:
        """A profile stays chosen until `auto` hands the choice back to the focus."""
        try:
            name = profile_name(name, self._table.profiles)
        except ValueError as error:
            raise JutsudError(str(error)) from error
        self._await(partial(self._choose, name))

    def _await(self, job: Callable[[], None]) -> None:
        done = threading.Event()
        self._jobs.put(job)
        self._jobs.put(done.set)
        if self._thread.is_alive() and threading.current_thread() is not self._thread:
            done.wait(_PATIENCE_S)

    def _work(self) -> None:
        try:
            while self._turn():
                pass
        finally:
            self._macros.stop()
            self._desktop.close()

    def _turn(self) -> bool:
        try:
            if (poll_at := self._poll_at()) is not None and poll_at <= time.monotonic():
                self._follow_focus()
            due = [at for at in (self._macros.advance(), self._poll_at()) if at is not None]
            if not self._macros.busy:
                self._casts_finished = self._casts_begun
            job = self._jobs.get(timeout=max(0, min(due) - time.monotonic()) if due else None)
            if job is None:
                return False
            job()
        except Empty:
            pass
        except Exception as error:
            self._macros.stop()
            log.debug("An action failed", exc_info=True)
            self._trouble(f"an action failed: {error}")
        return True

    def _poll_at(self) -> float | None:
        if not (self._follows_focus and self._desktop.focus.needs_polling):
            return None
        return self._looked_at + (_GUARD_POLL_S if self._macros.guarded else _IDLE_POLL_S)

    def _use(self, table: Table) -> None:
        self._table = table
        if self._hotkey:
            self._hotkey.chord = table.settings.pause_hotkey or ()
        name = self.profile.name if self.profile.by_hand else None
        self._choose(name or AUTO)

    def _choose(self, name: str) -> None:
        by_hand = name in self._table.profiles
        self._follows_focus = not by_hand and any(p.when for p in self._table.profiles.values())
        self._switch(ProfileInForce(name, by_hand=True) if by_hand else self._look())

    def _look(self) -> ProfileInForce:
        self._looked_at = time.monotonic()
        self._window = self._desktop.focus.current() if self._follows_focus else None
        if (name := profile_for(self._table, self._window)) != self.focused_profile:
            self.focused_profile = name
            self._hooks.on_change()
        return ProfileInForce(profile_for(self._table, self._window))

    def _follow_focus(self) -> None:
        if not self._follows_focus:
            return
        if (profile := self._look()) != self.profile:
            self._switch(profile)
        else:
            self._macros.check_focus()

    def _switch(self, profile: ProfileInForce) -> None:
        self._macros.stop()
        self._in_force = {jutsu.name: jutsu for jutsu in self._table.active(profile.name)}
        if profile != self.profile:
            self.profile = profile
            self._hooks.on_profile()

    def _cast(self, jutsu: Jutsu) -> None:
        self._casts_begun += 1
        self._follow_focus()
        if self._in_force.get(jutsu.name) != jutsu:
            log.info("Dropped %s: the profile or the table has just changed", jutsu.name)
            return
        guard = None
        if self._window and self.profile.name and not self.profile.by_hand:
            profile = self._table.profiles[self.profile.name]
            if profile.when and jutsu.name in profile.jutsus:
                guard = Guard(self._desktop.focus, self._window, profile.when)
        self._macros.cast(jutsu, self._table.settings.press_time_s, guard)

    def _control(self, action: Control) -> None:
        if isinstance(action, SwitchProfile):
            self._choose(action.name)
            return
        if action.mode != "off":
            self._macros.stop()
        self._hooks.on_pause(action.mode)

    def _heard(self, switch: Switch, down: bool) -> None:
        if self._hotkey and self._hotkey.heard(switch, down):
            self._macros.stop()
            self._hooks.on_hotkey()

    def _trouble(self, message: str) -> None:
        last_message, last_at = self._last_trouble
        if message == last_message and time.monotonic() - last_at < _REPEAT_TROUBLE_S:
            return
        self._last_trouble = message, time.monotonic()
        log.warning("%s", message)
        self._hooks.on_trouble(message)
