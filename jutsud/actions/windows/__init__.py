"""Windows: input as scan codes."""

from jutsud.actions.windows.backend import open_backend, remarks
from jutsud.actions.windows.focus import open_focus
from jutsud.actions.windows.listener import open_listener

__all__ = ["open_backend", "open_focus", "open_listener", "remarks"]
