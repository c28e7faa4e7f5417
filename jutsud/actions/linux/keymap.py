"""What each key writes in an XKB keymap, found by pressing it in libxkbcommon's simulation.

Key codes here are XKB's, which are the kernel's plus 8.
"""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple

from jutsud.actions.linux import xkbcommon
from jutsud.actions.linux.xkbcommon import xkb

Codes = tuple[int, ...]

EVDEV_OFFSET = 8
SHIFT_AND_CAPS_LOCK, CAPS_LOCK = 0b11, 0b10
ALL_CODES = range(9, 256)
# The main block, without the keypad. The last three are on ISO, Brazilian and Japanese keyboards.
TYPING_CODES = (*range(10, 62), 65, 94, 97, 132)
_VIRTUAL_CODES = (92, 203)  # every layout has its level shifts here too, where no keyboard has keys
_LEVEL_SHIFTS = (("Shift_L", "Shift_R"), ("ISO_Level3_Shift",), ("ISO_Level5_Shift",))


class Locks(NamedTuple):
    """What outlasts a key press."""

    modifiers: int = 0
    group: int = 0  # which of up to four layouts


def keysym(name: str) -> int:
    return int(xkb().xkb_keysym_from_name(name.encode(), 0))


def character_of(symbol: int) -> str | None:
    code = xkb().xkb_keysym_to_utf32(symbol)
    return chr(code) if code >= 0x20 else None


class Keymap:
    def __init__(self, handle: int) -> None:
        self.handle = handle
        self.groups: int = xkb().xkb_keymap_num_layouts(handle)
        weakref.finalize(self, xkb().xkb_keymap_unref, handle).atexit = False
        self._bare: dict[int, dict[int, int]] = {}
        self._strokes: dict[Locks, dict[int | str, Codes]] = {}
        self._modifiers: dict[int, Codes] = {}

    def bare_key(self, symbol: int, group: int) -> int | None:
        """The key that gives a keysym with no modifier."""
        if group not in self._bare:
            codes = sorted(ALL_CODES, key=lambda code: code in _VIRTUAL_CODES)
            with self._state(Locks(0, group)) as state:
                self._bare[group] = {
                    xkb().xkb_state_key_get_one_sym(state, code): code for code in reversed(codes)
                }
        return self._bare[group].get(symbol)

    def stroke(self, wanted: str | int, locks: Locks) -> Codes:
        """The fewest keys that give a character or a keysym, modifiers first. Empty if none do."""
        if locks not in self._strokes:
            self._strokes[locks] = dict(reversed(list(self._all_strokes(locks))))
        return self._strokes[locks].get(wanted, ())

    def modifiers(self, group: int) -> Codes:
        """The keys that change others while they are down, and leave no lock behind."""
        if group not in self._modifiers:
            self._modifiers[group] = tuple(c for c in ALL_CODES if self._is_modifier(c, group))
        return self._modifiers[group]

    def _all_strokes(self, locks: Locks) -> Iterator[tuple[int | str, Codes]]:
        shifts = []
        for names in _LEVEL_SHIFTS:
            keys = (self.bare_key(keysym(name), locks.group) for name in names)
            shifts += [key for key in keys if key][:1]
        for count in range(len(shifts) + 1):
            for held in combinations(shifts, count):
                if self._locks_after(held, locks) != locks:  # Neo's level shifts together lock
                    continue
                with self._state(locks, held) as state:
                    symbols = [(xkb().xkb_state_key_get_one_sym(state, c), c) for c in TYPING_CODES]
                for symbol, code in symbols:
                    yield character_of(symbol) or symbol, (*held, code)

    def _is_modifier(self, code: int, group: int) -> bool:
        with self._state(Locks(0, group), (code,)) as state:
            modifiers = xkb().xkb_state_serialize_mods(state, xkbcommon.MODS_DEPRESSED)
            shifts_group = xkb().xkb_state_serialize_layout(state, xkbcommon.LAYOUT_DEPRESSED)
        return bool(modifiers or shifts_group) and (
            self._locks_after((code,), Locks(0, group)) == Locks(0, group)
        )

    def _locks_after(self, codes: Codes, locks: Locks) -> Locks:
        with self._state(locks, codes) as state:
            for code in reversed(codes):
                xkb().xkb_state_update_key(state, code, False)
            return locks_of(state)

    @contextmanager
    def _state(self, locks: Locks, held: Codes = ()) -> Iterator[int]:
        state = xkb().xkb_state_new(self.handle)
        try:
            xkb().xkb_state_update_mask(state, 0, 0, locks.modifiers, 0, 0, locks.group)
            for code in held:
                xkb().xkb_state_update_key(state, code, True)
            yield state
        finally:
            xkb().xkb_state_unref(state)


def locks_of(state: int) -> Locks:
    return Locks(
        xkb().xkb_state_serialize_mods(state, xkbcommon.MODS_LOCKED | xkbcommon.MODS_LATCHED),
        xkb().xkb_state_serialize_layout(state, xkbcommon.LAYOUT_LOCKED),
    )
