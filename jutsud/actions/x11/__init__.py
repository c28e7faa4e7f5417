"""X11: input through XTest."""
