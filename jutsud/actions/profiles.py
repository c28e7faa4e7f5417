"""Which profile is in force, and the guard that keeps its input in its window."""

from dataclasses import dataclass

from jutsud.actions.focus import Focus, Window
from jutsud.table.model import Table, When


@dataclass(frozen=True, slots=True)
class ProfileInForce:
    name: str | None = None
    by_hand: bool = False


def profile_for(table: Table, window: Window | None) -> str | None:
    """The first profile whose `when` matches."""
    for name, profile in table.profiles.items():
        if window and profile.when and window.matches(profile.when):
            return name
    return None


@dataclass(frozen=True, slots=True)
class Guard:
    """Ties a cast to the window that was focused when it was made."""

    focus: Focus
    window: Window
    when: When

    def allows_keys(self) -> bool:
        now = self.focus.current()
        return (
            now is not None
            and now.id == self.window.id
            and now.matches(self.when)
            and self.focus.has_keyboard()
        )

    def has_pointer(self) -> bool:
        return self.focus.has_pointer(self.window)
