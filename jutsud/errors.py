"""The one kind of failure that is the user's to mend."""


class JutsudError(Exception):
    """Its text names the cause and what to do, and is shown as it is, with no traceback."""
