"""A user's words in messages, and the word that a typo was meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

_SHOWN_CHARACTERS = 40


def without_link(text: str) -> str:
    """Messages reach the log, and any part of a link may be a token."""
    before, mark, _ = text.partition("://")
    return f"{before}{mark}..." if mark else text


def quoted(text: str) -> str:
    """A user's word as a message shows it: on one line, and not too long."""
    text = without_link(text)
    return repr(text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "...")


def near(word: str, known: Iterable[str]) -> list[str]:
    """The known words that are one slip away: a letter left out, added, replaced or swapped."""
    return [name for name in known if _is_one_slip(word, name)]


def likely(word: str, known: Iterable[str]) -> str | None:
    """One that is a slip away, or else one that begins alike and has most of its letters."""
    if len(word) > _SHOWN_CHARACTERS:
        return None
    word, by_folded = word.casefold(), {name.casefold(): name for name in known}
    alike = [name for name in by_folded if name[:1] == word[:1]]
    close = near(word, by_folded) or get_close_matches(word, alike, n=1)
    # Swapped letters are the commonest typo.
    return by_folded[min(close, key=lambda name: sorted(name) != sorted(word))] if close else None


def unknown(kind: str, word: str, known: Iterable[str], otherwise: str) -> str:
    """Says that `word` is no `kind`, then the likely word or, with none, `otherwise`."""
    meant = likely(word, known)
    advice = otherwise if meant is None else f"did you mean {quoted(meant)}?"
    return f"unknown {kind} {quoted(word)}; {advice}"


def _is_one_slip(a: str, b: str) -> bool:
    # Any very short word is a slip away from some other.
    if abs(len(a) - len(b)) > 1 or max(len(a), len(b)) < 3:
        return False
    while a and a[0] == b[:1]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1:2] + a[:1] + a[2:] == b
