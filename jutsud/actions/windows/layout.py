"""Scan codes, by the keyboard layout of the focused window."""

from jutsud.actions.backend import Switch, Switches
from jutsud.actions.layout import US_CODES, Layout
from jutsud.actions.windows.connection import content_of, user32

EXTENDED = 0xE000  # without it, the arrows are the keypad's, and right Ctrl is left Ctrl
_SCAN_CODES = {
    "ctrl": 0x1D, "ctrl_l": 0x1D, "ctrl_r": 0xE01D, "shift": 0x2A, "shift_l": 0x2A, "shift_r": 0x36,
    "alt": 0x38, "alt_l": 0x38, "alt_r": 0xE038, "alt_gr": 0xE038,
    "cmd": 0xE05B, "cmd_l": 0xE05B, "cmd_r": 0xE05C, "menu": 0xE05D,
    "enter": 0x1C, "esc": 0x01, "space": 0x39, "tab": 0x0F, "backspace": 0x0E,
    "insert": 0xE052, "delete": 0xE053, "home": 0xE047, "end": 0xE04F,
    "page_up": 0xE049, "page_down": 0xE051,
    "up": 0xE048, "down": 0xE050, "left": 0xE04B, "right": 0xE04D,
    "caps_lock": 0x3A, "num_lock": 0x45, "scroll_lock": 0x46, "print_screen": 0xE037,
    **{f"f{number}": 0x3A + number for number in range(1, 11)}, "f11": 0x57, "f12": 0x58,
    **{f"f{number}": 0x57 + number for number in range(13, 24)}, "f24": 0x76,
    **{f"numpad_{key}": 0x47 + offset for offset, key in enumerate(
        [7, 8, 9, "subtract", 4, 5, 6, "add", 1, 2, 3, 0, "decimal"]
    )},
    "numpad_multiply": 0x37, "numpad_divide": 0xE035, "numpad_enter": 0xE01C,
}  # fmt: skip
# Windows acts on these by virtual key. Pause has no scan code of its own that can be sent.
VIRTUAL_KEYS = {
    "pause": 0x13, "media_volume_mute": 0xAD, "media_volume_down": 0xAE, "media_volume_up": 0xAF,
    "media_next": 0xB0, "media_previous": 0xB1, "media_stop": 0xB2, "media_play_pause": 0xB3,
}  # fmt: skip
# By VkKeyScan's bits, in which AltGr is Ctrl and Alt.
_MODIFIER_KEYS = {0: (), 1: ("shift",), 6: ("ctrl", "alt_gr"), 7: ("shift", "ctrl", "alt_gr")}
_KEYPAD = range(0x60, 0x70)
_VK_TO_SCAN, _SCAN_TO_VK, _VK_TO_EXTENDED_SCAN = 0, 3, 4


class WindowsLayout(Layout):
    def _named(self, name: str) -> Switch:
        if name in VIRTUAL_KEYS:
            return Switch("media", VIRTUAL_KEYS[name])
        return Switch("key", _SCAN_CODES[name])

    def _bearing(self, character: str) -> Switches:
        if ord(character) > 0xFFFF:
            return ()
        layout = _focused_layout()
        modifiers, key = divmod(user32.VkKeyScanExW(character, layout), 0x100)
        scan = user32.MapVirtualKeyExW(key, _VK_TO_SCAN, layout)
        if modifiers not in _MODIFIER_KEYS or not scan or key in _KEYPAD:
            return ()
        held = (self._named(name) for name in _MODIFIER_KEYS[modifiers])
        return (*held, Switch("key", scan))

    def _at_us_place(self, character: str) -> Switch:
        return Switch("key", US_CODES[character])


def virtual_key_of(scan: int) -> int:
    return int(user32.MapVirtualKeyExW(scan, _SCAN_TO_VK, _focused_layout()))


def scan_code_of(virtual_key: int) -> int:
    return int(user32.MapVirtualKeyExW(virtual_key, _VK_TO_EXTENDED_SCAN, _focused_layout()))


def _focused_layout() -> int:
    thread = user32.GetWindowThreadProcessId(content_of(user32.GetForegroundWindow()), None)
    return int(user32.GetKeyboardLayout(thread) or user32.GetKeyboardLayout(0) or 0)
