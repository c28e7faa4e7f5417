"""The names that signs are calibrated, taught and recorded under."""

import re
import unicodedata
from collections.abc import Iterable

from jutsud import signs
from jutsud.errors import JutsudError
from jutsud.table.spelling import quoted, unknown

LONGEST_NAME = 24  # quoted for a file's name, the widest letters still fit in 255 bytes

_WORD = re.compile(r"[^\W_]\w*")
# YAML's word for nothing, and what people type when they mean `--list` or `--forget`.
_RESERVED = ("null", "list", "forget")


def spelled(text: str) -> str:
    """As a table reads it, whatever the case, alias or separator."""
    return re.sub(r"[\s-]", "_", signs.canonical(unicodedata.normalize("NFC", text)))


def worded(sign: str) -> str:
    return "your hands at rest" if sign == signs.NO_SIGN else sign


def listed(names: Iterable[str]) -> str:
    *others, last = map(worded, names)
    return f"{', '.join(others)} and {last}" if others else last


def any_sign_name(text: str) -> str:
    name = spelled(text)
    if not _WORD.fullmatch(name) or len(name) > LONGEST_NAME or max(name) > "\uffff":
        raise JutsudError(
            f"{quoted(text)} cannot name a sign. "
            f"Use up to {LONGEST_NAME} letters, digits and underscores."
        )
    return name


def new_sign_name(text: str) -> str:
    name = any_sign_name(text)
    if name in signs.CLASSES:
        raise JutsudError(
            f"jutsud already knows {quoted(text)}. Choose another name, or calibrate that sign."
        )
    if name in signs.SWIPES or name in _RESERVED:
        raise JutsudError(f"{quoted(text)} cannot name a sign. Choose another name.")
    return name


def known_sign_name(text: str, taught: tuple[str, ...]) -> str:
    """A held sign, a taught one, or the player at rest."""
    name = spelled(text)
    if name in (*signs.CLASSES, *taught):
        return name
    if name in signs.SWIPES:
        raise JutsudError(f"{name} is a movement, and only held signs are calibrated")
    known = (*signs.CLASSES, *taught, *signs.ALIASES)
    raise JutsudError(unknown("sign", text, known, "`jutsud teach` adds a new one"))
