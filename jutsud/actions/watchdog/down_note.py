"""A note on disk of what is down, for the next start, in case the watchdog is killed too."""

import json
from contextlib import suppress
from pathlib import Path

from jutsud.actions.backend import Switch

_VERSION = 1


class DownNote:
    """It is a last resort, so keys work where it cannot be read or written."""

    def __init__(self, path: str) -> None:
        self._path = Path(path)

    def read(self) -> list[Switch]:
        try:
            note = json.loads(self._path.read_bytes().partition(b"\n")[0])
            return [Switch(*entry) for entry in note["down"]] if note["version"] == _VERSION else []
        except (OSError, ValueError, TypeError, KeyError):
            return []

    def write(self, down: list[Switch]) -> None:
        """One write in place: a kill cannot split it, and an atomic one would wait for the disk."""
        line = json.dumps({"version": _VERSION, "down": down}).encode() + b"\n"
        with suppress(OSError):
            self._path.touch(mode=0o600)
            with self._path.open("r+b") as file:
                file.write(line)
                file.truncate()
