"""Characters that the layout lacks, put for a while on key codes that no keyboard has."""

import time
from contextlib import suppress
from typing import Any

from Xlib import X

from jutsud.actions.linux.keymap import TYPING_CODES, character_of
from jutsud.actions.x11.connection import GONE
from jutsud.errors import JutsudError

_FIRST_CODE, _LAST_CODE = 93, 255
_REAL_CODES = {*TYPING_CODES, 104, 106, 125, 126, 129, 187, 188}  # with the keypad's extras
_UNICODE = 0x0100_0000
_LOOK_UP_S = 0.1  # a program may take this long to ask what a key it received means


class SpareKeys:
    def __init__(self, display: Any) -> None:
        self._display = display
        self._borrowed: list[int] = []  # least recently used first

    def borrow(self, character: str) -> int:
        """Programs look a code up some time after the press, so each stays as long as it can."""
        keysym = ord(character) if ord(character) < 0x100 else _UNICODE + ord(character)
        if not (spare := self._spare()):
            raise JutsudError("the keyboard layout lacks a character, and has no spare key for it")
        by_age = [code for code in spare if code not in self._borrowed]
        by_age += [code for code in self._borrowed if code in spare]
        code = next((code for code in spare if spare[code] == keysym), by_age[0])
        if spare[code] != keysym:
            self._display.change_keyboard_mapping(code, [(keysym, keysym)])
            self._display.sync()
        self._borrowed = [*(other for other in self._borrowed if other != code), code]
        return code

    def give_back(self) -> None:
        if not self._borrowed:
            return
        time.sleep(_LOOK_UP_S)
        with suppress(*GONE):
            for code in self._spare().keys() & self._borrowed:  # a new layout has taken the rest
                self._display.change_keyboard_mapping(code, [(X.NoSymbol, X.NoSymbol)])
            self._display.sync()

    def _spare(self) -> dict[int, int]:
        """By code, with its keysym. Those that a killed run borrowed are used again."""
        rows = self._display.get_keyboard_mapping(_FIRST_CODE, _LAST_CODE - _FIRST_CODE + 1)
        return {
            code: row[0]
            for code, row in enumerate(rows, _FIRST_CODE)
            if code not in _REAL_CODES and (not any(row) or _looks_borrowed(row))
        }


def _looks_borrowed(row: list[int]) -> bool:
    return row[0] == row[1] and character_of(row[0]) is not None
