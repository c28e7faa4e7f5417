"""What each system provides to send input. The watchdog imports this, so it stays light."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple, Protocol

STATE_LAG_S = 0.25  # a system may take this long to show what we sent in its key state


class Switch(NamedTuple):
    """Something that goes down and up: a key, a mouse button or a control of the pad.

    It has the system's own code, never the table's name: the layout may change before the release.
    """

    kind: Literal["key", "media", "character", "button", "pad"]
    code: int | str


Switches = tuple[Switch, ...]  # pressed in this order, released in reverse


class Sender(Protocol):
    """The part of a back end that the watchdog needs too."""

    def send(self, switch: Switch, down: bool) -> None: ...

    def close(self) -> None: ...


class Backend(ABC):
    """Only the performer's thread calls it, but for `follow_layout`."""

    name: str
    # Whether the system keeps one state for all keyboards, so that anyone's release lifts a key.
    shares_keys = False
    # An open device, without which the watchdog could not release this back end's keys.
    descriptor: int | None = None

    @abstractmethod
    def find(self, key: str) -> Switches:
        """What to press for a key or mouse button. Raises JutsudError if there is none."""

    @abstractmethod
    def spell(self, text: str) -> Iterator[Switches]:
        """The strokes that write a text. Each must be pressed before the next is asked for."""

    @abstractmethod
    def send(self, switch: Switch, down: bool) -> None: ...

    @abstractmethod
    def scroll(self, up_notches: int) -> None: ...

    @abstractmethod
    def move(self, right_px: int, down_px: int) -> None:
        """Relative motion, which is what turns a game's camera."""

    @abstractmethod
    def point(self, x: float, y: float) -> None:
        """Puts the pointer between the desktop's first pixel, 0, and its last, 1."""

    def pointer(self) -> tuple[float, float] | None:
        """Where the pointer is, as `point` counts. None if the system does not tell."""
        return None

    def size_px(self) -> tuple[int, int] | None:
        return None

    def modifiers(self) -> Collection[Switch]:
        """The keys that would change typed text if they were down."""
        return ()

    def down_among(self, switches: Collection[Switch]) -> set[Switch]:
        """Those that are down, whoever pressed them. Asked only if `shares_keys`."""
        return set()

    def mask(self, modifier: Switch) -> None:  # noqa: B027
        """Keeps the next release of Alt or the Windows key from opening a menu."""

    def follow_layout(self) -> None:  # noqa: B027
        """Called often on the main thread, for a system that tells its layout to no other."""

    def close(self) -> None: ...  # noqa: B027
