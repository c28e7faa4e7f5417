"""Which key a name in the table means, on whatever keyboard layout is in use."""

from abc import ABC, abstractmethod
from string import digits

from jutsud.actions.backend import Switch, Switches
from jutsud.errors import JutsudError

# Where a US keyboard has each character. In this block, Windows' scan codes and Linux's
# event codes are the same numbers.
US_CODES = {
    character: first + offset
    for first, row in [
        (2, "1234567890-="),
        (16, "qwertyuiop[]"),
        (30, "asdfghjkl;'`"),
        (43, "\\zxcvbnm,./"),
        (57, " "),
    ]
    for offset, character in enumerate(row)
}


class Layout(ABC):
    """The rule is the same everywhere; a system supplies the look-ups."""

    def find(self, key: str) -> Switches:
        """The right keys or an error, never other keys."""
        if len(key) > 1:
            if switch := self._named(key):
                return (switch,)
            raise JutsudError(f"this keyboard has no {key} key; choose another in the table")
        # AZERTY needs shift for digits, but a hot bar means the bare keys of the top row.
        if key in digits:
            return (self._at_us_place(key),)
        switches = self._bearing(key)
        # A Russian or Greek keyboard bears Latin characters as well, which shortcuts go by.
        if key in US_CODES and (key.isalpha() or not switches) and not self._is_latin():
            switches = self._in_latin_layout(key)
        if not switches:
            raise JutsudError(f"no key bears '{key}' in this keyboard layout; 'type' can write it")
        return switches

    def _is_latin(self) -> bool:
        return any(len(self._bearing(letter)) == 1 for letter in "aeo")

    def _in_latin_layout(self, character: str) -> Switches:
        return (self._at_us_place(character),)

    @abstractmethod
    def _named(self, name: str) -> Switch | None: ...

    @abstractmethod
    def _bearing(self, character: str) -> Switches:
        """The key with this character on it, after the modifiers that it needs. Empty if none."""

    @abstractmethod
    def _at_us_place(self, character: str) -> Switch: ...
