"""Key names and chords.

A key is one of NAMED_KEYS, or one character in lower case: the key that bears it. A chord may
also hold MOUSE_BUTTONS and PAD_CONTROLS.
"""

import re

from jutsud.table.spelling import quoted, unknown

Chord = tuple[str, ...]  # pressed in this order, released in reverse

MODIFIERS = (
    "ctrl", "ctrl_l", "ctrl_r", "shift", "shift_l", "shift_r",
    "alt", "alt_l", "alt_r", "alt_gr", "cmd", "cmd_l", "cmd_r",
)  # fmt: skip
# The names of pynput.keyboard.Key.
PYNPUT_KEYS = (
    *MODIFIERS,
    "enter", "esc", "space", "tab", "backspace", "delete", "insert",
    "up", "down", "left", "right", "home", "end", "page_up", "page_down",
    "caps_lock", "num_lock", "scroll_lock", "print_screen", "pause", "menu",
    "media_play_pause", "media_next", "media_previous", "media_stop",
    "media_volume_up", "media_volume_down", "media_volume_mute",
    *(f"f{number}" for number in range(1, 25)),
)  # fmt: skip
NUMPAD_KEYS = (
    *(f"numpad_{digit}" for digit in range(10)),
    "numpad_add", "numpad_subtract", "numpad_multiply", "numpad_divide",
    "numpad_decimal", "numpad_enter",
)  # fmt: skip
NAMED_KEYS = PYNPUT_KEYS + NUMPAD_KEYS

MOUSE_BUTTONS = ("mouse_left", "mouse_right", "mouse_middle", "mouse4", "mouse5")  # back, forward
_DIRECTIONS = ("up", "down", "left", "right")
PAD_BUTTONS = (
    "pad_a", "pad_b", "pad_x", "pad_y", "pad_lb", "pad_rb", "pad_back", "pad_start", "pad_guide",
    "pad_left_stick", "pad_right_stick",  # pressed in
    "pad_up", "pad_down", "pad_left", "pad_right",  # the directional pad
)  # fmt: skip
PAD_TRIGGERS = ("pad_lt", "pad_rt")
PAD_STICK_DIRECTIONS = tuple(
    f"pad_{side}_stick_{direction}" for side in ("left", "right") for direction in _DIRECTIONS
)
PAD_CONTROLS = PAD_BUTTONS + PAD_TRIGGERS + PAD_STICK_DIRECTIONS
ALL_NAMES = NAMED_KEYS + MOUSE_BUTTONS + PAD_CONTROLS

_SIDED = {
    "ctrl": ("ctrl", "control", "ctl", "strg"),
    "shift": ("shift",),
    "alt": ("alt", "option", "opt"),
    "cmd": ("cmd", "command", "win", "windows", "super", "meta"),
}
_OTHER_SPELLINGS = {
    "return": "enter", "escape": "esc", "spacebar": "space", "bksp": "backspace",
    "del": "delete", "ins": "insert", "pgup": "page_up", "pgdn": "page_down",
    "pgdown": "page_down", "caps": "caps_lock", "prtsc": "print_screen",
    "prtscn": "print_screen", "print": "print_screen", "break": "pause", "apps": "menu",
    "play": "media_play_pause", "play_pause": "media_play_pause", "media_play": "media_play_pause",
    "next_track": "media_next", "previous_track": "media_previous", "prev_track": "media_previous",
    "media_prev": "media_previous", "volume_up": "media_volume_up",
    "volume_down": "media_volume_down", "volume_mute": "media_volume_mute",
    "mute": "media_volume_mute", "numpad_plus": "numpad_add", "numpad_minus": "numpad_subtract",
    "plus": "+", "minus": "-", "dash": "-", "equal": "=", "equals": "=", "comma": ",",
    "period": ".", "dot": ".", "slash": "/", "backslash": "\\", "semicolon": ";", "quote": "'",
    "apostrophe": "'", "grave": "`", "backtick": "`", "tilde": "`",
    "left_bracket": "[", "right_bracket": "]", "bracket_left": "[", "bracket_right": "]",
}  # fmt: skip


def _spellings() -> dict[str, str]:
    found = {name: name for name in ALL_NAMES} | _OTHER_SPELLINGS
    for name, words in _SIDED.items():
        for word in words:
            found[word] = name
            for side in ("left", "right"):
                for mark in (side, side[0]):
                    found[f"{mark}_{word}"] = found[f"{word}_{mark}"] = f"{name}_{side[0]}"
    for arrow in _DIRECTIONS:
        found[f"arrow_{arrow}"] = found[f"{arrow}_arrow"] = arrow
    for name in NUMPAD_KEYS:
        found[name.replace("numpad", "num")] = found[name.replace("numpad", "kp")] = name
    return found


def _squeezed(word: str) -> str:
    return re.sub(r"^key\.|(?<=\w)[\s_-]+(?=\w)", "", word.casefold())


_KEY_BY_SPELLING = {_squeezed(word): name for word, name in _spellings().items()}


def key_name(word: str) -> str:
    """A key's own name, from any spelling of it. Raises ValueError with the likely word."""
    if len(word) == 1 and word.isprintable():
        return word.lower()[0]
    if name := _KEY_BY_SPELLING.get(_squeezed(word)):
        return name
    if re.search(r"\w[\s,-]+\w", word) and re.split(r"[\s,-]+", word.casefold())[0] in _SIDED:
        raise ValueError(f"unknown key {quoted(word)}; join the keys of a chord with +")
    known = (*ALL_NAMES, *_OTHER_SPELLINGS, *_SIDED["ctrl"], *_SIDED["cmd"])
    raise ValueError(unknown("key", word, known, "'key' presses one key or chord, 'type' writes"))


def parse_chord(text: str) -> Chord:
    """'Ctrl + Shift + F5' is ('ctrl', 'shift', 'f5'). Raises ValueError naming the fault."""
    words = [word.strip() for word in text.split("+")]
    if words[-2:] == ["", ""]:
        words[-2:] = ["+"]
    if not all(words):
        raise ValueError(f"a key is missing in {quoted(text)}; write it like ctrl+a, or space")
    chord = tuple(key_name(word) for word in words)
    if len(set(chord)) < len(chord):
        raise ValueError(f"{quoted(text)} names one key twice")
    return chord
