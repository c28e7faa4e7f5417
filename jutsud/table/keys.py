"""The names of all that can go down.

A key is one of NAMED_KEYS, or one character in lower case: the key that bears it. A chord may
also hold MOUSE_BUTTONS and PAD_CONTROLS.
"""

Chord = tuple[str, ...]  # pressed in this order, released in reverse

MODIFIERS = (
    "ctrl", "ctrl_l", "ctrl_r", "shift", "shift_l", "shift_r",
    "alt", "alt_l", "alt_r", "alt_gr", "cmd", "cmd_l", "cmd_r",
)  # fmt: skip
# As pynput names them, which the macOS back end relies on.
MAIN_KEYS = (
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
NAMED_KEYS = MAIN_KEYS + NUMPAD_KEYS

MOUSE_BUTTONS = ("mouse_left", "mouse_right", "mouse_middle", "mouse4", "mouse5")  # back, forward
DIRECTIONS = ("up", "down", "left", "right")
PAD_BUTTONS = (
    "pad_a", "pad_b", "pad_x", "pad_y", "pad_lb", "pad_rb", "pad_back", "pad_start", "pad_guide",
    "pad_left_stick", "pad_right_stick",  # pressed in
    "pad_up", "pad_down", "pad_left", "pad_right",  # the directional pad
)  # fmt: skip
PAD_TRIGGERS = ("pad_lt", "pad_rt")
PAD_STICK_DIRECTIONS = tuple(
    f"pad_{side}_stick_{direction}" for side in ("left", "right") for direction in DIRECTIONS
)
PAD_CONTROLS = PAD_BUTTONS + PAD_TRIGGERS + PAD_STICK_DIRECTIONS
ALL_NAMES = NAMED_KEYS + MOUSE_BUTTONS + PAD_CONTROLS
