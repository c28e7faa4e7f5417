"""Wayland: input through a virtual device of the kernel's."""

from jutsud.actions.wayland.backend import open_backend
from jutsud.actions.wayland.focus import open_focus
from jutsud.actions.wayland.listener import open_listener, remarks

__all__ = ["open_backend", "open_focus", "open_listener", "remarks"]
