"""Hand signs in front of a webcam press keys. `watch` is the way in from Python."""

TYPE_CHECKING = False  # even `typing` would double the time that this import takes
if TYPE_CHECKING:
    from jutsud.api import Cast, Event, Miss, Sign, watch
    from jutsud.errors import JutsudError
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'jutsud' has no attribute {name!r}")
        from importlib import import_module

        return getattr(
            import_module("jutsud.errors" if name == "JutsudError" else "jutsud.api"), name
        )


__all__ = ["Cast", "Event", "JutsudError", "Miss", "Sign", "watch"]
