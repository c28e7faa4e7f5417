"""Moved to `widgets`."""

from jutsud.ui.widgets import button, label

__all__ = ["button", "label"]
