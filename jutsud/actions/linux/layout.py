"""The table's key names on an XKB keymap, as X11 and Wayland both have one."""

from abc import abstractmethod
from collections.abc import Iterable

from jutsud.actions.backend import Switch, Switches
from jutsud.actions.layout import US_CODES, Layout
from jutsud.actions.linux.keymap import EVDEV_OFFSET, SHIFT_AND_CAPS_LOCK, Keymap, Locks, keysym

# The rest are the key's own name in title case.
_KEYSYM_NAMES = {
    "ctrl": "Control_L", "ctrl_l": "Control_L", "ctrl_r": "Control_R",
    "cmd": "Super_L", "cmd_l": "Super_L", "cmd_r": "Super_R", "alt": "Alt_L", "shift": "Shift_L",
    "enter": "Return", "esc": "Escape", "space": "space", "backspace": "BackSpace",
    "print_screen": "Print", "media_play_pause": "XF86AudioPlay", "media_stop": "XF86AudioStop",
    "media_next": "XF86AudioNext", "media_previous": "XF86AudioPrev",
    "media_volume_up": "XF86AudioRaiseVolume", "media_volume_down": "XF86AudioLowerVolume",
    "media_volume_mute": "XF86AudioMute",
}  # fmt: skip
_RIGHT_ALT = 108
# Keys known by their place, as their symbols differ between layouts.
_CODES = {
    **{f"f{number}": 178 + number for number in range(13, 25)},
    **{f"numpad_{key}": 79 + offset for offset, key in enumerate(
        [7, 8, 9, "subtract", 4, 5, 6, "add", 1, 2, 3, 0, "decimal"]
    )},
    "numpad_multiply": 63, "numpad_divide": 106, "numpad_enter": 104,
}  # fmt: skip


class XkbLayout(Layout):
    """Each look-up sees the layout and the locks of that moment."""

    code_offset = 0  # from XKB's key codes to the back end's
    _keymap: Keymap
    _locks: Locks

    @abstractmethod
    def read(self) -> tuple[Keymap, Locks]: ...

    def find(self, key: str) -> Switches:
        self._keymap, self._locks = self.read()
        return super().find(key)

    def writing(self, wanted: str | int) -> Switches:
        """The stroke that gives a character or keysym, Caps Lock and all. Empty if none does."""
        keymap, locks = self.read()
        return self._switches(keymap.stroke(wanted, locks))

    def modifiers(self) -> Switches:
        keymap, locks = self.read()
        return self._switches(keymap.modifiers(locks.group))

    def _named(self, name: str) -> Switch | None:
        if name in ("alt_r", "alt_gr"):  # one key, which an option may have moved
            moved = self._keymap.bare_key(keysym("Alt_R"), self._locks.group)
            return self._switches([moved or _RIGHT_ALT])[0]
        symbol = keysym(_KEYSYM_NAMES.get(name, name.title()))
        code = _CODES.get(name) or (symbol and self._keymap.bare_key(symbol, self._locks.group))
        return self._switches([code])[0] if code else None

    def _bearing(self, character: str) -> Switches:
        """`key: a` is the A key alone, with or without Caps Lock."""
        locks = self._locks
        if character.isalpha():
            locks = locks._replace(modifiers=locks.modifiers & ~SHIFT_AND_CAPS_LOCK)
        return self._switches(self._keymap.stroke(character, locks))

    def _in_latin_layout(self, character: str) -> Switches:
        for group in range(self._keymap.groups):
            if len(codes := self._keymap.stroke(character, Locks(0, group))) == 1:
                return self._switches(codes)
        return super()._in_latin_layout(character) if character.isalpha() else ()

    def _at_us_place(self, character: str) -> Switch:
        return self._switches([US_CODES[character] + EVDEV_OFFSET])[0]

    def _switches(self, codes: Iterable[int]) -> Switches:
        return tuple(Switch("key", code + self.code_offset) for code in codes)
