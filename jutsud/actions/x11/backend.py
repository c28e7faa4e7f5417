"""Input through XTest, which programs cannot tell from a keyboard's.

Keys go by key code. pynput only takes symbols, looks them up in the layout of the moment it
started, and sends the rest with XSendEvent, which games ignore.
"""

import time
from collections.abc import Iterator
from contextlib import suppress

from Xlib import X

from jutsud.actions.backend import Switch, Switches
from jutsud.actions.x11.connection import GONE, connect, disconnect
from jutsud.actions.x11.layout import LAST_TYPING_CODE, X11Layout, character_of, keysym_of
from jutsud.errors import JutsudError

_BUTTONS = {"left": 1, "middle": 2, "right": 3}
_WHEEL_UP, _WHEEL_DOWN = 4, 5
_LOOK_UP_S = 0.1  # a program may take this long to ask what a key it received means


class X11Backend:
    name = "x11"

    def __init__(self) -> None:
        self._display = connect("XTEST")
        self._layout = X11Layout(self._display)
        self._borrowed: list[int] = []  # least recently used first
        self.find("shift")  # the first cast must not wait for the map

    def find(self, key: str) -> Switches:
        return self._layout.find(key)

    def spell(self, text: str) -> Iterator[Switches]:
        for character in text:
            if stroke := self._layout.writing(character):
                yield stroke
            elif self._layout.caps_lock and character != character.upper():
                yield self.find("caps_lock")  # programs would make a capital of it themselves
                yield self._borrow(character)
                yield self.find("caps_lock")
            else:
                yield self._borrow(character)

    def send(self, switch: Switch, down: bool) -> None:
        if switch.kind == "button":
            self._fake(X.ButtonPress if down else X.ButtonRelease, _BUTTONS[str(switch.code)])
        else:
            self._fake(X.KeyPress if down else X.KeyRelease, switch.code)

    def scroll(self, up_notches: int) -> None:
        for _ in range(abs(up_notches)):
            for kind in (X.ButtonPress, X.ButtonRelease):
                self._fake(kind, _WHEEL_UP if up_notches > 0 else _WHEEL_DOWN)

    def move(self, right_px: int, down_px: int) -> None:
        self._fake(X.MotionNotify, detail=True, x=right_px, y=down_px)  # True: relative

    def close(self) -> None:
        if self._borrowed:
            time.sleep(_LOOK_UP_S)
        with suppress(*GONE):
            self._layout.refresh()
            for code in self._borrowed:
                if _is_spare(code, self._layout.keysyms[code]):  # else a new layout has taken it
                    self._display.change_keyboard_mapping(code, [(X.NoSymbol, X.NoSymbol)])
            self._display.sync()
        disconnect(self._display)

    def _fake(self, kind: int, detail: int | str, **motion: int) -> None:
        self._display.xtest_fake_input(kind, detail, **motion)
        self._display.sync()

    def _borrow(self, character: str) -> Switches:
        """Puts a character that the layout lacks on a key code that no keyboard has.

        Programs look a code up some time after the press, so each stays as long as it can.
        """
        keysym, keysyms = keysym_of(character), self._layout.keysyms
        spare = [code for code, row in keysyms.items() if _is_spare(code, row)]
        if not spare:
            raise JutsudError("the keyboard layout lacks a character, and has no spare key for it")
        by_age = [c for c in spare if c not in self._borrowed]
        by_age += [c for c in self._borrowed if c in spare]
        code = next((c for c in spare if keysyms[c][0] == keysym), by_age[0])
        if keysyms[code][0] != keysym:
            self._display.change_keyboard_mapping(code, [(keysym, keysym)])
        self._borrowed = [*(c for c in self._borrowed if c != code), code]
        return (Switch("key", code),)


def _is_spare(code: int, keysyms: list[int]) -> bool:
    """Empty, or as `_borrow` leaves one: a killed run's keys are then used again."""
    borrowed = keysyms[0] == keysyms[1] and character_of(keysyms[0]) is not None
    return code > LAST_TYPING_CODE and (borrowed or not any(keysyms))


def open_backend() -> X11Backend:
    return X11Backend()
