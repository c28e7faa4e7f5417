"""Tray, overlay, preview and dojo: a process of its own, and a client of the daemon."""
