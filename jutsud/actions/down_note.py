"""A note on disk of what is down, from which the next start mends a hard kill."""

import json
import logging
from pathlib import Path

from jutsud.actions.backend import Switch

log = logging.getLogger(__name__)

_VERSION = 1


class DownNote:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._warned = False

    def read(self) -> list[Switch]:
        try:
            note = json.loads(self._path.read_bytes().partition(b"\n")[0])
            return [Switch(*entry) for entry in note["down"]] if note["version"] == _VERSION else []
        except FileNotFoundError:
            return []
        except (OSError, ValueError, TypeError, KeyError) as error:
            log.warning("Ignoring %s, which cannot be read: %s", self._path, error)
            return []

    def write(self, down: list[Switch]) -> None:
        """One write in place: a kill cannot split it, and a rename may wait for the disk."""
        line = json.dumps({"version": _VERSION, "down": down}).encode() + b"\n"
        try:
            if not self._path.exists():
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._path.touch(mode=0o600)
            with self._path.open("r+b") as file:
                file.write(line)
                file.truncate()
        except OSError as error:
            if not self._warned:
                log.warning("A hard kill could leave keys down: cannot note them: %s", error)
            self._warned = True
