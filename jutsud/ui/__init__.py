"""The tray with the overlay, and the window: two processes, both clients of the daemon."""
