"""macOS: input as Quartz events."""

from jutsud.actions.macos.backend import open_backend
from jutsud.actions.macos.focus import open_focus
from jutsud.actions.macos.listener import open_listener

__all__ = ["open_backend", "open_focus", "open_listener"]
