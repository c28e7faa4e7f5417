"""The word that a typo was meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

_SHOWN_CHARACTERS = 40


def quoted(text: str) -> str:
    """A user's word as a message shows it: on one line, and not too long."""
    return repr(text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "...")


def likely(word: str, known: Iterable[str]) -> str | None:
    if len(word) > _SHOWN_CHARACTERS:
        return None
    by_folded = {name.casefold(): name for name in known}
    letters = sorted(word.casefold())
    # difflib rates swapped letters low, and they are the commonest typo.
    swapped = [name for name in by_folded if len(name) == len(letters) and sorted(name) == letters]
    matches = swapped or get_close_matches(word.casefold(), by_folded, n=1)
    return by_folded[matches[0]] if matches else None


def unknown(kind: str, word: str, known: Iterable[str], otherwise: str) -> str:
    """Says that `word` is no `kind`, then the likely word or, with none, `otherwise`."""
    meant = likely(word, known)
    advice = otherwise if meant is None else f"did you mean {quoted(meant)}?"
    return f"unknown {kind} {quoted(word)}; {advice}"
