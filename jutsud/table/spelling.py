"""The word that a typo was meant to be."""

from collections.abc import Iterable

_SHOWN_CHARACTERS = 40
_LONG_WORD = 7  # from this many letters on, a word may have two slips


def quoted(text: str) -> str:
    """A user's word as a message shows it: on one line, and not too long."""
    return repr(text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "...")


def near(word: str, known: Iterable[str], most_slips: int) -> list[str]:
    """The known words that are the fewest slips away, if any are within `most_slips`."""
    word, known = word.casefold(), list(known)
    if len(word) > _SHOWN_CHARACTERS:
        return []
    for slips in range(most_slips + 1):
        # Any short word is a slip away from some other.
        candidates = (name for name in known if max(len(word), len(name)) > 2 * slips)
        if found := [name for name in candidates if _within(word, name.casefold(), slips)]:
            return found
    return []


def likely(word: str, known: Iterable[str]) -> str | None:
    close = near(word, known, most_slips=2 if len(word) >= _LONG_WORD else 1)
    # Swapped letters are the commonest typo.
    return min(close, key=lambda name: sorted(name) != sorted(word), default=None)


def unknown(kind: str, word: str, known: Iterable[str], otherwise: str) -> str:
    """Says that `word` is no `kind`, then the likely word or, with none, `otherwise`."""
    meant = likely(word, known)
    advice = otherwise if meant is None else f"did you mean {quoted(meant)}?"
    return f"unknown {kind} {quoted(word)}; {advice}"


def _within(a: str, b: str, slips: int) -> bool:
    """A slip is a letter left out, added, replaced, or swapped with the next."""
    if slips == 0 or abs(len(a) - len(b)) > slips:
        return a == b
    while a and a[0] == b[:1]:
        a, b = a[1:], b[1:]
    rests = [(a[1:], b), (a, b[1:]), (a[1:], b[1:]), (a[1:2] + a[:1] + a[2:], b)]
    return any(_within(*rest, slips - 1) for rest in rests)
