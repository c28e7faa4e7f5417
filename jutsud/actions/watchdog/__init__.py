"""A small second process, which releases the keys when the daemon dies or hangs."""

TIMEOUT_S = 0.7  # without a message while something is down; keys are to be up within a second
