"""Which key a name in the table means, on whatever keyboard layout is in use."""

from abc import ABC, abstractmethod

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
US_SHIFTED = dict(zip('!@#$%^&*()_+{}:"~|<>?', "1234567890-=[];'`\\,./", strict=True))


class Layout(ABC):
    """The rule is the same everywhere; a system supplies the three look-ups."""

    def find(self, key: str) -> Switches:
        if len(key) > 1:
            if switch := self._named(key):
                return (switch,)
            raise JutsudError(f"this system has no {key} key; choose another in the table")
        # AZERTY needs shift for digits, but a hot bar means the bare keys of the top row.
        if key not in "0123456789" and (switches := self._bearing(key)):
            return switches
        if key in US_CODES:
            return (self._at_us_place(key),)
        if key in US_SHIFTED:
            return (*self.find("shift"), self._at_us_place(US_SHIFTED[key]))
        raise JutsudError(f"no key bears '{key}' in this keyboard layout; 'type' can write it")

    @abstractmethod
    def _named(self, name: str) -> Switch | None: ...

    @abstractmethod
    def _bearing(self, character: str) -> Switches:
        """The key with this character on it, after shift if it needs that. Empty if none."""

    @abstractmethod
    def _at_us_place(self, character: str) -> Switch: ...
