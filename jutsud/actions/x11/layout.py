"""The X server's keyboard map, kept up to date as the user changes layouts."""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

from Xlib import XK, X

from jutsud.actions.backend import Switch, Switches
from jutsud.actions.layout import US_CODES, Layout

EVDEV_OFFSET = 8
UNICODE = 0x0100_0000
LAST_TYPING_CODE = 94  # the key beside left shift; later ones are keypad, media and spare keys

XK.load_keysym_group("xf86")
# The rest are the key's own name in title case.
_KEYSYM_NAMES = {
    "ctrl": "Control_L", "ctrl_l": "Control_L", "ctrl_r": "Control_R",
    "cmd": "Super_L", "cmd_l": "Super_L", "cmd_r": "Super_R", "alt": "Alt_L", "shift": "Shift_L",
    "enter": "Return", "esc": "Escape", "space": "space", "backspace": "BackSpace",
    "print_screen": "Print", "media_play_pause": "XF86_AudioPlay",
    "media_next": "XF86_AudioNext", "media_previous": "XF86_AudioPrev",
    "media_volume_up": "XF86_AudioRaiseVolume", "media_volume_down": "XF86_AudioLowerVolume",
    "media_volume_mute": "XF86_AudioMute",
    **{f"numpad_{digit}": f"KP_{digit}" for digit in range(10)},
    **{
        f"numpad_{word}": f"KP_{word.title()}"
        for word in ("add", "subtract", "multiply", "divide", "enter")
    },
    "numpad_decimal": "KP_Delete",  # the decimal sign itself differs between layouts
}  # fmt: skip
# Keys whose symbol is missing or another in common layouts.
_CODES = {
    "alt_gr": 108,
    "alt_r": 108,
    "media_stop": 174,
    **{f"f{number}": 178 + number for number in range(13, 25)},
}


class X11Layout(Layout):
    def __init__(self, display: Any) -> None:
        self._display = display
        self.keysyms: dict[int, list[int]] = {}  # by key code: two levels of each group
        self._group = 0
        self.caps_lock = False

    def refresh(self) -> None:
        state = self._display.screen().root.query_pointer().mask
        self._group, self.caps_lock = state >> 13 & 3, bool(state & X.LockMask)
        stale = not self.keysyms
        while self._display.pending_events():
            stale |= self._display.next_event().type == X.MappingNotify
        if stale:
            server = self._display.display.info
            first, last = server.min_keycode, server.max_keycode
            rows = self._display.get_keyboard_mapping(first, last - first + 1)
            self.keysyms = {code: list(row) for code, row in enumerate(rows, first)}

    def find(self, key: str) -> Switches:
        self.refresh()
        return super().find(key)

    def writing(self, character: str) -> Switches:
        """The stroke that writes this character just now. Empty if no plain one does."""
        self.refresh()
        if self._group > 1:  # the core protocol does not say where later groups are
            return ()
        inverted = self.caps_lock and character.lower() != character.upper()
        return self._search(character.swapcase() if inverted else character, self._group)

    def _bearing(self, character: str) -> Switches:
        return self._search(character, min(self._group, 1)) or self._search(character, 0)

    def _search(self, character: str, group: int) -> Switches:
        for level in (0, 1):
            for code, row in self.keysyms.items():
                keysyms = row[2 * group : 2 * group + 2]
                keysyms = keysyms if any(keysyms) else row[:2]
                if code <= LAST_TYPING_CODE and character_of(keysyms[level]) == character:
                    return (*(Layout.find(self, "shift") if level else ()), Switch("key", code))
        return ()

    def _named(self, name: str) -> Switch | None:
        if name in _CODES:
            return Switch("key", _CODES[name])
        keysym = XK.string_to_keysym(_KEYSYM_NAMES.get(name, name.title()))
        for level in (0, 1):
            for code, row in self.keysyms.items():
                if row[level] == keysym:
                    return Switch("key", code)
        return None

    def _at_us_place(self, character: str) -> Switch:
        return Switch("key", US_CODES[character] + EVDEV_OFFSET)


def keysym_of(character: str) -> int:
    return ord(character) if ord(character) < 0x100 else UNICODE + ord(character)


@cache
def character_of(keysym: int) -> str | None:
    if 0x20 <= keysym < 0x100:
        return chr(keysym)
    if UNICODE < keysym <= UNICODE + 0x10FFFF:
        return chr(keysym - UNICODE)
    # Older scripts, such as Cyrillic, have symbols of their own. Keypad symbols lie above them.
    return chr(code) if 0x100 <= keysym < 0xFD00 and (code := _legacy()(keysym)) else None


@cache
def _legacy() -> Callable[[int], int]:
    try:
        return ctypes.CDLL("libxkbcommon.so.0").xkb_keysym_to_utf32
    except OSError:
        return lambda keysym: 0  # such characters are then typed on a spare key
