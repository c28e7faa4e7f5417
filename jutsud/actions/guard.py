"""Keeps a cast's input in the window where it began, or where its own steps have taken it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from jutsud.actions.focus import DesktopWindow, Focus
from jutsud.table.model import When

_KEY_REACTION_S = 1.0  # how long a desktop may take to answer a shortcut or a click
_PROGRAM_REACTION_S = 3.0  # how long a program may take to raise a window that is open already

# Desktops take these with Ctrl or Alt. Others, such as alt+1, are a game's or a program's own.
_FUNCTION_KEYS = {f"f{number}" for number in range(1, 13)}
_SHORTCUTS_WITH_CTRL = {"alt", "esc", "left", "right", "up", "down", *_FUNCTION_KEYS}
_SHORTCUTS_WITH_ALT = {"tab", "esc", "space", "`", *_FUNCTION_KEYS}
# These move a caret or a game's character, as letters do. Other named keys may open a dialog.
_PLAIN_KEYS = {
    "shift", "shift_l", "shift_r", "alt_gr", "space", "tab", "backspace", "up", "down",
    "left", "right", "home", "end", "page_up", "page_down", "caps_lock", "num_lock",
}  # fmt: skip


class FocusLostError(Exception):
    """The input would land in a window that it was not meant for."""


@dataclass(slots=True)
class _Expected:
    """The changes of focus that a step can have caused. Any step here can open a dialog."""

    until: float
    known_ids: set[int]  # the windows that were there before it
    any_new_window: bool  # however late it opens
    any_old_window: bool  # if it comes to the front in time
    by_program: bool = False  # the step was a `run` or an `open`


class Guard:
    """No system says who moved the focus, so a step is believed only for what it can do."""

    def __init__(self, focus: Focus, clock: Callable[[], float], when: When | None = None) -> None:
        """With `when`, the cast is a profile's: its clicks and the title are checked as well."""
        self._focus = focus
        self._clock = clock
        self._when = when
        self._window = self._home = focus.current()  # home is never a passing menu or switcher
        self._has_keyboard = when is not None or focus.has_keyboard()
        self._expected: _Expected | None = None
        self._own_grab_until = self._follows_pointer_until = -math.inf

    def check(self) -> None:
        window = self._focus.current()
        # A window manager may list a new window only after it has given it the focus.
        unsettled = self._expected and _id(window) != _id(self._home)
        if unsettled or _id(window) != _id(self._window):
            if not self._own_step_led_to(window):
                raise FocusLostError("the focus moved to another window")
            self._window, self._when = window, None
        if self._when and not (window and window.matches(self._when)):
            raise FocusLostError("its profile no longer matches the window")
        had_keyboard, self._has_keyboard = self._has_keyboard, self._focus.has_keyboard()
        if had_keyboard and not self._has_keyboard:
            if self._clock() > self._own_grab_until:
                raise FocusLostError("another program took the keyboard")
            if self._expected:  # the desktop has taken our key as a shortcut
                self._expected.any_new_window = self._expected.any_old_window = True

    def before_input(self, at_pointer: bool = False) -> None:
        """Clicks and the wheel go to the window under the pointer, focused or not."""
        if at_pointer and self._when and not self._pointer_is_inside():
            raise FocusLostError("the pointer is over another window")
        self.check()
        if self._expected and self._clock() > self._expected.until:
            self._expected = None  # the macro has gone on in this window
        elif self._expected and self._expected.by_program:
            self._expected.any_old_window = False  # the macro did not wait for a window

    def pressing(self, keys: set[str], for_s: float) -> None:
        """`keys` are all that will be down, by their names in the table."""
        named = {key for key in keys if len(key) > 1 and not key.startswith(("pad_", "numpad_"))}
        if not (named := named - _PLAIN_KEYS | keys & {"numpad_enter"}):
            return
        clicks = any(key.startswith("mouse") for key in named)
        in_launcher = not self._has_keyboard or _id(self._window) != _id(self._home)
        elsewhere = _is_desktop_shortcut(keys) or (clicks and not self._pointer_is_inside())
        self._expect(for_s + _KEY_REACTION_S, anywhere=elsewhere or in_launcher)

    def launching(self) -> None:
        self._own_grab_until = until = self._clock() + _PROGRAM_REACTION_S
        self._expected = _Expected(until, self._focus.window_ids(), True, True, by_program=True)

    def moving_pointer(self) -> None:
        """On some desktops the focus follows it."""
        if not self._when:
            self._follows_pointer_until = self._clock() + _KEY_REACTION_S

    def moved_pointer(self) -> None:
        if self._pointer_is_inside():  # so it takes the focus nowhere
            self._follows_pointer_until = -math.inf

    def finish(self) -> None:
        """No step is left, and keys that stay down do not follow the focus anywhere."""
        self._expected = None
        self._follows_pointer_until = -math.inf

    def _expect(self, within_s: float, anywhere: bool) -> None:
        now = self._clock()
        self._own_grab_until = now + within_s
        earlier = self._expected
        if anywhere or not (earlier and earlier.any_old_window and now <= earlier.until):
            self._expected = _Expected(now + within_s, self._focus.window_ids(), anywhere, anywhere)

    def _own_step_led_to(self, window: DesktopWindow | None) -> bool:
        now, expected = self._clock(), self._expected
        if now <= self._follows_pointer_until and (not window or self._focus.has_pointer(window)):
            self._home = window
            return True
        if not expected:
            return False
        ids, in_time = self._focus.window_ids(), now <= expected.until
        closed_home = in_time and _id(self._home) in expected.known_ids - ids
        is_dialog = bool(window and self._home and window.shares_program_with(self._home))
        if window is None or window.id not in ids:  # a switcher or a menu, on the way
            is_foreign = window is not None and bool(window.apps) and not is_dialog
            on_the_way = in_time and (closed_home or not is_foreign)
            return on_the_way or expected.any_new_window or _id(window) == _id(self._window)
        if window.id == _id(self._home):
            return True
        if is_new := window.id not in expected.known_ids:
            caused = expected.any_new_window or is_dialog
        else:
            caused = expected.any_old_window and in_time
        # It has arrived. Only a launcher that has just closed can still bring another program up.
        self._expected = _Expected(expected.until, ids, closed_home and not is_new, False)
        self._home = window
        return caused or closed_home

    def _pointer_is_inside(self) -> bool:
        return self._window is not None and self._focus.has_pointer(self._window)


def _is_desktop_shortcut(keys: set[str]) -> bool:
    keys = {key.removesuffix("_l").removesuffix("_r") for key in keys}
    with_ctrl = "ctrl" in keys and keys & _SHORTCUTS_WITH_CTRL
    return bool("cmd" in keys or with_ctrl or ("alt" in keys and keys & _SHORTCUTS_WITH_ALT))


def _id(window: DesktopWindow | None) -> int | None:
    return window.id if window else None
