"""The programs that are running, by names that a profile's `app` matches."""

from contextlib import suppress

import psutil

from jutsud.actions.desktop import this_system
from jutsud.actions.finding import UnavailableError


def running_apps() -> list[str]:
    """Those with a window, in alphabetical order. Empty where the desktop does not tell."""
    with suppress(UnavailableError, psutil.Error):
        focus = this_system().open_focus()
        try:
            return sorted({w.app for w in focus.windows() if w.app}, key=str.casefold)
        finally:
            focus.close()
    return []
