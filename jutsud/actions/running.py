"""The programs that are running, by names that a profile's `app` matches."""

from contextlib import closing

from jutsud.actions.desktop import open_focus
from jutsud.actions.finding import UnavailableError


def running_apps() -> list[str]:
    """Those with a window, in alphabetical order. Empty where the desktop does not tell."""
    try:
        focus = open_focus()
    except UnavailableError:
        return []
    with closing(focus):
        windows = filter(None, map(focus.describe, focus.window_ids()))
        return sorted({w.app for w in windows if w.app and not w.is_ours}, key=str.casefold)
