"""Small JSON files of the user's: versioned, written whole, and never overwritten unread."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jutsud.atomic import set_aside, write_atomically
from jutsud.errors import JutsudError

FORMAT = 1

Entries = dict[str, Any]


class Stored:
    """Trouble with the file goes to `complain`, and the entries then last while this does."""

    def __init__(
        self, path: Path, is_valid: Callable[[str, Any], bool], complain: Callable[[str], None]
    ) -> None:
        self.entries: Entries = {}
        self._path = path
        self._is_valid = is_valid
        self._complain = complain
        self.load()

    def load(self) -> bool:
        """Whether the file may be written."""
        try:
            return self._read()
        except FileNotFoundError:
            return True
        except OSError as error:
            self._complain(f"Cannot read {self._path}: {error.strerror}.")
            return False

    def put(self, name: str, value: object) -> None:
        writable = self.load()  # another window may have written since
        self.entries = self.entries | {name: value}
        if writable:
            record = {"format": FORMAT, "entries": self.entries}
            try:
                write_atomically(self._path, json.dumps(record, indent=1).encode())
            except JutsudError as error:
                self._complain(str(error))

    def _read(self) -> bool:
        try:
            record = json.loads(self._path.read_bytes())
        except (ValueError, RecursionError):
            record = None
        match record:
            case {"format": int(version)} if version > FORMAT:
                self._complain(f"{self._path} is from a newer jutsud, and is left alone.")
                return False
            case {"format": int(), "entries": dict(entries)} if all(
                self._is_valid(name, value) for name, value in entries.items()
            ):
                self.entries = entries
            case _:
                set_aside(self._path)
                self._complain(f"{self._path} was damaged, and is set aside in the same folder.")
        return True
