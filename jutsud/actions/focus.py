"""The focused window, and whether a profile's `when` means it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PureWindowsPath

from jutsud.table.model import When


@dataclass(frozen=True, slots=True)
class Window:
    id: int
    apps: tuple[str, ...]  # every name that its program goes by
    title: str

    @property
    def app(self) -> str | None:
        """The name to offer for a profile."""
        return PureWindowsPath(self.apps[0]).name if self.apps else None

    def matches(self, when: When) -> bool:
        wanted = [when.app] if isinstance(when.app, str) else when.app
        return (not wanted or not set(map(_bare, wanted)).isdisjoint(map(_bare, self.apps))) and (
            when.title is None or when.title.casefold() in self.title.casefold()
        )


def _bare(app: str) -> str:
    # A Windows path splits at both kinds of slash, and Wine's programs have both.
    return PureWindowsPath(app).name.casefold().removesuffix(".exe").removesuffix(".app")


class Focus:
    """A desktop that does not tell. Those that do override this."""

    needs_polling = False

    def current(self) -> Window | None:
        """Asks the system now; never a remembered answer."""
        return None

    def windows(self) -> list[Window]:
        """All that a player could switch to."""
        return []

    def has_keyboard(self) -> bool:
        """False while something else takes the keys of the focused window."""
        return True

    def has_pointer(self, window: Window) -> bool:
        """Clicks and the wheel go to the window under the pointer, focused or not."""
        return False

    def watch(self, on_change: Callable[[], None]) -> None:
        """Calls back from another thread, where the system announces changes."""

    def close(self) -> None: ...
