"""Wayland has no common way to ask which window has the focus."""

from jutsud.actions.finding import UnavailableError
from jutsud.actions.focus import Focus


def open_focus() -> Focus:
    # XWayland's answer will not do: it can be stale while a native window has the focus.
    raise UnavailableError(
        "Wayland does not tell which window has the focus, so profiles do not follow it",
        "choose one with `jutsud profile NAME`, the tray or a jutsu",
    )
