"""Whether the desktop is locked, or another user has it."""


class ScreenLock:
    """A desktop that does not tell. Those that do override this."""

    def is_locked(self) -> bool:
        """Asked before every press, so it has to be quick."""
        return False

    def close(self) -> None: ...
