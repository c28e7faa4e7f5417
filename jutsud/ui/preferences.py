"""What the player chose in the tray."""

from collections.abc import Callable
from typing import Literal

from jutsud import paths
from jutsud.daemon.protocol import Status
from jutsud.ui.overlay import PLACES
from jutsud.ui.stored import Stored

Switch = Literal["overlay", "sounds"]
SWITCHES: tuple[Switch, ...] = ("overlay", "sounds")


def _is_valid(name: str, value: object) -> bool:
    return value in list(PLACES) if name == "place" else isinstance(value, bool)


class Preferences:
    """A switch overrules the table until the table comes to agree, so the later change wins."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        self._stored = Stored(paths.data_dir() / "tray.json", _is_valid, complain)
        self._in_table: dict[Switch, bool] = dict.fromkeys(SWITCHES, False)

    def follow(self, status: Status) -> None:
        self._in_table = {"overlay": status.overlay, "sounds": status.sounds}
        for switch in SWITCHES:
            if self._stored.entries.get(switch) == self._in_table[switch]:
                self._stored.put(switch, None)

    def is_on(self, switch: Switch) -> bool:
        return bool(self._stored.entries.get(switch, self._in_table[switch]))

    def turn(self, switch: Switch, on: bool) -> None:
        self._stored.put(switch, None if on == self._in_table[switch] else on)

    @property
    def place(self) -> str:
        return str(self._stored.entries.get("place", "bottom"))

    def choose_place(self, place: str) -> None:
        self._stored.put("place", place)

    def is_first_run(self) -> bool:
        """True once."""
        first = "welcomed" not in self._stored.entries
        if first:
            self._stored.put("welcomed", True)
        return first
