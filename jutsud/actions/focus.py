"""The focused window, and whether a profile's `when` means it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Self

from jutsud.table.model import Table, When


@dataclass(frozen=True, slots=True)
class DesktopWindow:
    id: int
    apps: tuple[str, ...]  # every name that its program goes by, the most telling first
    title: str
    pid: int | None = None

    @property
    def app(self) -> str | None:
        """The name to offer for a profile."""
        return PureWindowsPath(self.apps[0]).name if self.apps else None

    def shares_program_with(self, other: Self) -> bool:
        """As a dialog does. A second terminal has the same names, but a process of its own."""
        return (self.apps, self.pid) == (other.apps, other.pid)

    def matches(self, when: When) -> bool:
        if when.app and set(map(_bare, when.app)).isdisjoint(map(_bare, self.apps)):
            return False
        return when.title is None or when.title.casefold() in self.title.casefold()

    @property
    def is_ours(self) -> bool:
        """Windows and macOS name our windows' program Python, so the title counts too."""
        names = {*map(_bare, self.apps)}
        is_python = any(name.startswith("python") for name in names)
        return "jutsud" in names or (is_python and "jutsud" in self.title.casefold())


def profile_for(table: Table, window: DesktopWindow | None) -> str | None:
    """The first profile whose `when` matches."""
    for name, profile in table.profiles.items():
        if window and profile.when and window.matches(profile.when):
            return name
    return None


def _bare(app: str) -> str:
    # A Windows path splits at both kinds of slash, and Wine's programs have both.
    return PureWindowsPath(app).name.casefold().removesuffix(".exe").removesuffix(".app")


class Focus:
    """A desktop that does not tell. Those that do override this."""

    def current(self) -> DesktopWindow | None:
        """Asks the system now; never a remembered answer."""
        return None

    def window_ids(self) -> set[int]:
        """Those that a player could switch to: no menu, switcher or desktop."""
        return set()

    def describe(self, window_id: int) -> DesktopWindow | None:
        return None

    def has_keyboard(self) -> bool:
        """False while something else takes the keys of the focused window."""
        return True

    def has_pointer(self, window: DesktopWindow) -> bool:
        """Clicks and the wheel go to the window under the pointer, focused or not."""
        return False

    def watch(self, on_change: Callable[[], None]) -> None:
        """Calls back from another thread, where the system announces changes."""

    def close(self) -> None: ...
