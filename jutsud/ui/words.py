"""Names, keys and the daemon's messages, in a player's words. No Qt."""

import re
import sys
from pathlib import PurePath

from jutsud.daemon.protocol import Status

_STATES = {
    "starting": "Starting",
    "watching": "Watching",
    "paused": "Paused: the camera is off",
    "paused_by_jutsu": "Paused by a jutsu: still watching",
    "lent": "A lesson has the camera",
    "locked": "The screen is locked: the camera is off",
    "covered": "The camera is covered",
    "trouble": "In trouble",
}
_KEY_LABELS = {
    "cmd": "Cmd" if sys.platform == "darwin" else "Win", "alt_gr": "AltGr", "esc": "Esc",
    "up": "↑", "down": "↓", "left": "←", "right": "→",
    "media_play_pause": "Play/Pause", "media_next": "Next track",
    "media_previous": "Previous track", "media_stop": "Stop playing", "media_volume_mute": "Mute",
    "numpad_add": "Num +", "numpad_subtract": "Num -", "numpad_multiply": "Num *",
    "numpad_divide": "Num /", "numpad_decimal": "Num .", "numpad_enter": "Num Enter",
    "mouse_left": "Left mouse", "mouse_right": "Right mouse", "mouse_middle": "Middle mouse",
    "mouse4": "Mouse 4", "mouse5": "Mouse 5",
    "pad_left_stick": "Left stick click", "pad_right_stick": "Right stick click",
    **{f"pad_{way}": f"D-pad {way}" for way in ("up", "down", "left", "right")},
}  # fmt: skip
# The table's words for settings, and the window's.
_SETTINGS = {
    "min_hold:": "a hold time of",
    "min_hold": "the hold time",
    "max_gap": "the time between signs",
}
# A name in quotes is matched so that what is inside it is not.
_SPECIAL = re.compile(
    r"`(?P<code>[^`\n]+)`"
    rf"|(?P<quote>'?)\b(?P<setting>{'|'.join(_SETTINGS)})(?P=quote)(?!\w)"
    r"""|(?<!\w)(?:'[^'\n]*'|"[^"\n]*")(?!\w)"""
)
# From the start of its clause to the end of its sentence.
_CLAUSE_WITH_COMMAND = re.compile(
    r"(?:^|, (?=or |and |then )|[;:] )(?:(?!, or |, and |[;:] ).)*?\0.*"
)
_SENTENCE_END = re.compile(r"(?<=[.!?]) +")


def readable(name: str) -> str:
    """`water_dragon` as "Water dragon". Capitals that the user typed stay."""
    words = " ".join(name.replace("_", " ").split()) or name
    return words[:1].upper() + words[1:]


def state_words(status: Status) -> str:
    return _STATES[status.state]


def why_no_picture(status: Status) -> str | None:
    if status.state in ("watching", "paused_by_jutsu", "covered"):
        return None
    return plain(status.trouble or "") or state_words(status)


def key_label(key: str) -> str:
    """What a key, mouse button or pad control is called: `ctrl_r` is "Right Ctrl"."""
    if key in _KEY_LABELS:
        return _KEY_LABELS[key]
    if len(key) == 1:
        return key.upper() if len(key.upper()) == 1 else key
    match key.split("_"):
        case [name, "l" | "r" as side]:
            return f"{'Left' if side == 'l' else 'Right'} {key_label(name)}"
        case ["numpad", digit]:
            return f"Num {digit}"
        case ["pad", button]:
            return f"Pad {button.upper() if len(button) <= 2 else button.title()}"
        case ["pad" | "media", *rest]:
            return " ".join(rest).capitalize()
    return key.replace("_", " ").title()


def camera_label(camera: str) -> str:
    """For a name, an index, or the path of a device or a video."""
    is_path = PurePath(camera).is_absolute() and not camera.startswith("/dev/")
    return (
        f"Camera {camera}" if camera.isdecimal() else PurePath(camera).name if is_path else camera
    )


def duration(seconds: float) -> str:
    return f"{seconds * 1000:g} ms" if 0 < seconds < 1 else f"{seconds:g} s"


def sentence(text: str) -> str:
    text = text.strip()
    text = text if text.startswith("jutsud") else text[:1].upper() + text[1:]
    return text + ("" if not text or text[-1] in ".!?…:" else ".")


def commands_in(text: str) -> list[str]:
    """What a message asks to have typed into a terminal."""
    codes = (part["code"] for part in _SPECIAL.finditer(text))
    return [code for code in codes if code and _is_command(code)]


def plain(text: str) -> str:
    """A message without its advice for a terminal, which the windows have buttons for."""
    marked = _SPECIAL.sub(_reworded, text)
    lines = (" ".join(filter(None, map(_without_command, _SENTENCE_END.split(line))))
             for line in marked.splitlines())  # fmt: skip
    return "\n".join(filter(None, lines))


def _reworded(part: re.Match[str]) -> str:
    """A NUL marks the place of a command."""
    if code := part["code"]:
        return "\0" if _is_command(code) else code
    return _SETTINGS.get(part["setting"], part[0])


def _is_command(code: str) -> bool:
    """Anything else in backticks is a name, or a line of the table."""
    return bool(re.match(r"[\w./-]+ |--?\w", code))


def _without_command(text: str) -> str:
    if "\0" not in text:
        return text
    kept = _CLAUSE_WITH_COMMAND.sub("", text, count=1)
    return f"{kept}." if kept else ""
