"""The window that `jutsud app` opens: a process of its own, and a client of the daemon."""
