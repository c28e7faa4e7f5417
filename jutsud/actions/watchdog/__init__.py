"""A small second process, which releases the keys when the daemon dies or hangs."""
