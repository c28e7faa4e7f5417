"""What each system provides to send input. Only the performer's thread calls it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Protocol


class Switch(NamedTuple):
    """Something that goes down and up, in the system's own numbering.

    It is the code that gets released, never the name: the layout may have changed since.
    """

    kind: Literal["key", "media", "character", "button"]
    code: int | str


Switches = tuple[Switch, ...]  # pressed in this order, released in reverse


class Backend(Protocol):
    name: str

    def find(self, key: str) -> Switches:
        """What to press for a key of the table. Raises JutsudError if there is no such key."""

    def spell(self, text: str) -> Iterator[Switches]:
        """The strokes that write a text. Each must be pressed before the next is asked for."""

    def send(self, switch: Switch, down: bool) -> None: ...

    def scroll(self, up_notches: int) -> None: ...

    def move(self, right_px: int, down_px: int) -> None:
        """Relative motion, which is what turns a game's camera."""

    def close(self) -> None: ...
