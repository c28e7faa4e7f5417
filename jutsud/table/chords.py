"""Keys and chords, from the many ways that people and other programs spell them."""

import re
import unicodedata

from jutsud.table.keys import ALL_NAMES, DIRECTIONS, NUMPAD_KEYS, PAD_CONTROLS, Chord
from jutsud.table.spelling import near, quoted

_SIDED = {
    "ctrl": ("ctrl", "control", "ctl", "strg"),
    "shift": ("shift",),
    "alt": ("alt", "option", "opt"),
    "cmd": ("cmd", "command", "win", "windows", "super", "meta"),
}
_OTHER_SPELLINGS = {
    "return": "enter", "escape": "esc", "spacebar": "space", "bksp": "backspace",
    "del": "delete", "ins": "insert", "pgup": "page_up", "pgdn": "page_down",
    "pgdown": "page_down", "page_dn": "page_down",
    "caps": "caps_lock", "prtsc": "print_screen",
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
_MOUSE_AND_PAD = {
    "mouse_left": "mouse1 lmb left_click left_mouse lbutton btn_left",
    "mouse_right": "mouse2 rmb right_click right_mouse rbutton btn_right",
    "mouse_middle": "mouse3 mmb middle_click middle_mouse mbutton btn_middle",
    "mouse4": "mouse_back mouse_x1 xbutton1 btn_side",
    "mouse5": "mouse_forward mouse_x2 xbutton2 btn_extra",
    "pad_a": "pad_cross btn_a btn_south", "pad_b": "pad_circle btn_b btn_east",
    "pad_x": "pad_square btn_x", "pad_y": "pad_triangle btn_y",
    "pad_lb": "pad_l1 pad_left_bumper btn_tl", "pad_rb": "pad_r1 pad_right_bumper btn_tr",
    "pad_lt": "pad_l2 pad_left_trigger btn_tl2", "pad_rt": "pad_r2 pad_right_trigger btn_tr2",
    "pad_left_stick": "pad_ls pad_l3 btn_thumbl", "pad_right_stick": "pad_rs pad_r3 btn_thumbr",
    "pad_back": "pad_select pad_view btn_select", "pad_start": "pad_menu btn_start",
    "pad_guide": "pad_home pad_xbox btn_mode",
    **{f"pad_{way}": f"dpad_{way} pad_dpad_{way} btn_dpad_{way}" for way in DIRECTIONS},
}  # fmt: skip
# The names that evdev, X11 and AutoHotkey have, where none of the above is the same.
_FOREIGN = {
    "page_up": "Prior", "page_down": "Next", "backspace": "BS", "menu": "AppsKey KEY_COMPOSE",
    "print_screen": "SysRq Sys_Req", "pause": "CtrlBreak", "alt_gr": "ISO_Level3_Shift",
    "[": "KEY_LEFTBRACE", "]": "KEY_RIGHTBRACE",
    "media_play_pause": "XF86AudioPlay XF86AudioPause", "media_stop": "XF86AudioStop StopCD",
    "media_next": "XF86AudioNext NextSong", "media_previous": "XF86AudioPrev PreviousSong",
    "media_volume_up": "XF86AudioRaiseVolume", "media_volume_down": "XF86AudioLowerVolume",
    "media_volume_mute": "XF86AudioMute",
    "!": "exclam", '"': "quotedbl", "#": "numbersign", "$": "dollar", "%": "percent",
    "&": "ampersand", "(": "parenleft", ")": "parenright", "*": "asterisk", ":": "colon",
    "<": "less", ">": "greater", "?": "question", "@": "at", "^": "asciicircum",
    "_": "underscore", "{": "braceleft", "|": "bar", "}": "braceright", "~": "asciitilde",
    "\u00df": "ssharp", "\u00f8": "oslash", "\u00e6": "ae",
}  # fmt: skip
_ON_THE_NUMPAD = {
    "add": "plus", "subtract": "minus sub", "multiply": "mult asterisk", "divide": "div slash",
    "decimal": "dot del delete", "0": "ins insert", "1": "end", "2": "down",
    "3": "pgdn page_down next", "4": "left", "5": "clear begin", "6": "right", "7": "home",
    "8": "up", "9": "pgup page_up prior",
}  # fmt: skip
_ACCENTS = {
    "grave": "\u0300", "acute": "\u0301", "circumflex": "\u0302", "tilde": "\u0303",
    "diaeresis": "\u0308", "ring": "\u030a", "caron": "\u030c", "cedilla": "\u0327",
}  # fmt: skip
_FALSE_FRIENDS = ("keynext", "keyoption")  # to evdev, buttons of a remote control
_AUTOHOTKEY_MODIFIERS = {"^": "ctrl", "!": "alt", "#": "cmd"}
_PREFIX = re.compile(r"^(?:key[._]|xk_)(?=.)|(?<=^xf86)xk_")


def _spellings() -> dict[str, str]:
    found = {name: name for name in ALL_NAMES} | _OTHER_SPELLINGS
    for name, words in (_MOUSE_AND_PAD | _FOREIGN).items():
        found |= dict.fromkeys(words.split(), name)
    for name, modifiers in _SIDED.items():
        for word in modifiers:
            found[word] = name
            for side in ("left", "right"):
                for mark in (side, side[0]):
                    found[f"{mark}_{word}"] = found[f"{word}_{mark}"] = f"{name}_{side[0]}"
    for arrow in DIRECTIONS:
        found[f"arrow_{arrow}"] = found[f"{arrow}_arrow"] = arrow
    for name in NUMPAD_KEYS:
        own = name.removeprefix("numpad_")
        for word in (own, *_ON_THE_NUMPAD.get(own, "").split()):
            found |= {f"{pad}_{word}": name for pad in ("numpad", "num", "kp")}
    found |= {f"game{name}": name for name in PAD_CONTROLS}
    for word, accent in _ACCENTS.items():
        accented = {a + word: unicodedata.normalize("NFC", a + accent) for a in "acenosuyiz"}
        found |= {spelling: letter for spelling, letter in accented.items() if len(letter) == 1}
    return found


def _squeezed(word: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", "", word.casefold())


_KEY_BY_SPELLING = {_squeezed(word): name for word, name in _spellings().items()}


def key_name(word: str) -> str:
    """A key's own name, from any spelling of it. Raises ValueError with the likely word."""
    whole = word[1:-1] if re.fullmatch(r"\{.+\}", word) else word  # as AutoHotkey sends it
    bare = whole if len(whole) == 1 else _PREFIX.sub("", whole.casefold())
    if len(bare) == 1 and bare.isprintable():
        return bare.lower()[0]
    if _squeezed(whole) not in _FALSE_FRIENDS:
        for spelling in (whole, bare):
            if name := _KEY_BY_SPELLING.get(_squeezed(spelling)):
                return name
    raise ValueError(f"unknown key {quoted(word)}; {_advice(word, _squeezed(bare))}")


def _advice(word: str, bare: str) -> str:
    if re.search(r"\w[\s,-]+\w", word) and re.split(r"[\s,-]+", word.casefold())[0] in _SIDED:
        return "join the keys of a chord with +"
    if meant := _likely_key(bare):
        return f"did you mean {quoted(meant)}?"
    if word[0] in _AUTOHOTKEY_MODIFIERS:
        return f"write {word[0]} as {_AUTOHOTKEY_MODIFIERS[word[0]]}+"
    if re.fullmatch(r"(m|mouse)?(wheel|scroll)(up|down)", bare):
        return "the action 'scroll' turns the wheel"
    if re.match(r"key_|btn_|xf86|xk_|browser_|launch_", word.casefold()):
        return "it is not among those that jutsud can press"
    return "'key' presses one key or chord, 'type' writes"


def _likely_key(word: str) -> str | None:
    """Only where one slip leaves no doubt: a wrong hint would be a wrong key."""
    digits = re.findall(r"\d+", word)
    close = [
        spelling
        for spelling in near(word, _KEY_BY_SPELLING)
        if len(word) > 2 and spelling != word and re.findall(r"\d+", spelling) == digits
        # With other letters in it, a short word is more likely some other key's name.
        if len(word) > 4 or set(word) == set(spelling) or len(word) < len(spelling)
    ]
    swapped = [spelling for spelling in close if sorted(spelling) == sorted(word)]
    usual = [spelling for spelling in swapped or close if spelling in ALL_NAMES]
    keys = {_KEY_BY_SPELLING[spelling] for spelling in usual or swapped or close}
    return keys.pop() if len(keys) == 1 else None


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
