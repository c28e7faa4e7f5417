"""X11: input through XTest."""

from jutsud.actions.x11.backend import open_backend
from jutsud.actions.x11.focus import open_focus
from jutsud.actions.x11.listener import open_listener

__all__ = ["open_backend", "open_focus", "open_listener"]
