"""Small JSON files of the user's: versioned, written whole, and never overwritten unread."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSaveFile

from jutsud.learn.disk import set_aside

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
        """None removes the entry."""
        writable = self.load()  # another window may have written since
        self.entries = {k: v for k, v in {**self.entries, name: value}.items() if v is not None}
        if writable and (cause := self._write()):
            self._complain(f"Cannot write {self._path}: {cause}.")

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
                set_aside(self._path, "A new one takes its place.")
                self._complain(f"{self._path} was damaged, and is set aside in the same folder.")
        return True

    def _write(self) -> str | None:
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            return error.strerror
        file = QSaveFile(str(self._path))
        if not file.open(QSaveFile.OpenModeFlag.WriteOnly):
            return file.errorString()
        file.write(json.dumps({"format": FORMAT, "entries": self.entries}, indent=1).encode())
        return None if file.commit() else file.errorString()
