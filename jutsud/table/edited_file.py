"""A table's file under edit: what it holds now, how a change is saved, and how it is undone."""

import os
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from jutsud.atomic import write_atomically
from jutsud.errors import JutsudError
from jutsud.table.changes import Placed, profiles_in
from jutsud.table.document import Document
from jutsud.table.fields import Fields, mapping
from jutsud.table.loading import build_table, parse_document, read_source
from jutsud.table.model import Table
from jutsud.table.problems import Problem, TableError
from jutsud.table.rewriting import rewrite, same

MOST_UNDOS = 100

SignNames = Callable[[], Collection[str]]


class EditError(JutsudError):
    """The edit was refused, and the file is as it was."""


class StaleError(EditError):
    """What the edit is about has since been changed elsewhere."""


@dataclass(frozen=True)
class _Version:
    """A valid table's file."""

    document: Document
    table: Table

    @property
    def data(self) -> Fields:
        return mapping(self.document.value)

    @cached_property
    def jutsus(self) -> Placed:
        """With those that are left out."""
        left_out = [(left.profile, left.jutsu) for left in self.table.left_out]
        return {(at, jutsu.name): jutsu for at, jutsu in (*self.table.placed_jutsus(), *left_out)}


@dataclass(frozen=True, slots=True)
class _SavedStep:
    label: str
    before: bytes
    after: bytes


class EditedFile:
    def __init__(self, path: Path, taught: SignNames, lost: SignNames) -> None:
        self.path = path
        self.problems: list[Problem] = []  # of the file, while it is broken
        self._taught, self._lost = taught, lost
        self._source: bytes | None = None  # the file, when last read or written
        self._version: _Version | None = None
        self._seen: _Version | None = None  # by the caller, before the step under way
        self._opened: dict[tuple[str | None, str], Fields] = {}  # jutsus now in a form
        self._done: deque[_SavedStep] = deque(maxlen=MOST_UNDOS)
        self._undone: list[_SavedStep] = []
        self._labels: list[str] | None = None  # of the edits in the step under way
        self.refresh(force=True)

    @property
    def table(self) -> Table | None:
        """None while the file is broken."""
        return self._version.table if self._version else None

    def refresh(self, force: bool = False) -> bool:
        """Returns whether the file was changed elsewhere. Force it when the taught signs were."""
        before = self._source
        try:
            self._source = read_source(self.path)
            if force or self._source != before:
                self._signs = self._taught(), self._lost()
                self._version, self.problems = self._parse(self._source), []
        except TableError as error:
            self._version, self.problems = None, error.problems
        except JutsudError as error:
            self._source, self._version, self.problems = None, None, [Problem(1, str(error))]
        return self._source != before

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """The edits inside make one write and one undo. If one fails, none is made."""
        if self._labels is not None:
            yield
            return
        self._seen = self._version
        self.refresh()
        start, self._labels = self._valid, []
        try:
            yield
            before, after = start.document.source, self._valid.document.source
            if after != before:
                self._write(before, after)
                self._done.append(_SavedStep((self._labels or ["edit"])[-1], before, after))
                self._undone.clear()
        except BaseException:
            self._version = start
            raise
        finally:
            self._labels = None

    @property
    def can_undo(self) -> bool:
        return bool(self._done) and self._done[-1].after == self._source

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and self._undone[-1].before == self._source

    @property
    def undo_label(self) -> str:
        return self._done[-1].label if self.can_undo else ""

    def undo(self) -> None:
        if not self._done:
            raise EditError("There is nothing to undo.")
        self._write(self._done[-1].after, self._done[-1].before)
        self._undone.append(self._done.pop())
        self.refresh(force=True)

    def redo(self) -> None:
        if not self._undone:
            raise EditError("There is nothing to redo.")
        self._write(self._undone[-1].before, self._undone[-1].after)
        self._done.append(self._undone.pop())
        self.refresh(force=True)

    @contextmanager
    def _edit(
        self, label: str, subject: Callable[[Fields], object] | None = None
    ) -> Iterator[None]:
        """The `subject` is the part that the caller has seen, and must not have changed since."""
        with self.one_step():
            seen, is_first = self._seen, not self._labels
            if subject and seen and is_first:
                check_unchanged(subject(seen.data), subject(self._valid.data))
            self._labels = [*(self._labels or ()), label]
            yield

    @property
    def _valid(self) -> _Version:
        if self._version is None:
            first = self.problems[0]
            raise EditError(f"Mend the table's file first. Line {first.line}: {first.cause}")
        return self._version

    def _parse(self, source: bytes, path: Path | None = None) -> _Version:
        document = parse_document(source, path or self.path)
        return _Version(document, build_table(document, path or self.path, *self._signs))

    def _set(self, data: Fields) -> None:
        old = self._valid.document
        try:
            new = parse_document(old.encoded(rewrite(old, data)), self.path)
        except TableError as error:
            raise EditError(f"Could not write this edit: {error.problems[0].cause}") from error
        if not same(new.value, data) or list(profiles_in(new.value)) != list(profiles_in(data)):
            raise EditError("This edit would change other parts of the file. Make it by hand.")
        with as_edit_error():
            self._version = _Version(new, build_table(new, self.path, *self._signs))

    def _write(self, expected: bytes, source: bytes) -> None:
        if read_source(self.path) != expected:
            raise StaleError("The table's file has since been changed elsewhere.")
        if not os.access(self.path, os.W_OK):  # replacing it would get round that
            raise EditError(f"{self.path} is read-only.")
        write_atomically(self.path, source)
        self._source = source
        self._opened.clear()


def check_unchanged(seen: object, now: object) -> None:
    if not same(seen, now):
        raise StaleError("This has been changed in the table's file since you opened it.")


@contextmanager
def as_edit_error() -> Iterator[None]:
    try:
        yield
    except TableError as error:
        raise EditError("\n".join(problem.cause for problem in error.problems)) from error
