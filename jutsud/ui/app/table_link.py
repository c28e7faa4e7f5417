"""The window's link to the table. Edits run on a thread, and pages draw from a snapshot."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from jutsud import paths
from jutsud.analysis import remarks
from jutsud.atomic import set_aside, write_atomically
from jutsud.learn import store
from jutsud.table.editing import TableEditor
from jutsud.table.files import user_table
from jutsud.table.model import Action, Table
from jutsud.table.watching import TableWatcher
from jutsud.ui.app.draft import JutsuKey
from jutsud.ui.link import Worker
from jutsud.ui.words import readable

_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Entry:
    """A jutsu, as the lists show it."""

    profile: str | None
    name: str
    signs: tuple[str, ...]
    do: tuple[Action, ...] = ()
    remark: str = ""  # shown where it has no actions

    @property
    def key(self) -> JutsuKey:
        return self.profile, self.name

    @property
    def title(self) -> str:
        return readable(self.name) + (f" ({readable(self.profile)})" if self.profile else "")


@dataclass(frozen=True, slots=True)
class Snapshot:
    """While the file is broken: its `problems`, and the rest from the last sound table."""

    path: Path | None = None  # until it has been read
    table: Table = field(default_factory=Table)
    entries: tuple[Entry, ...] = ()
    taught: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    can_undo: bool = False
    can_redo: bool = False


def entries_of(editor: TableEditor, table: Table) -> tuple[Entry, ...]:
    found = []
    for profile in (None, *table.profiles):
        usable = table.jutsus if profile is None else table.profiles[profile].jutsus
        for name in editor.jutsu_names(profile):
            if jutsu := usable.get(name):
                found.append(Entry(profile, name, jutsu.signs, jutsu.do))
            else:
                signs = tuple(editor.jutsu_fields(name, profile)["signs"])
                found.append(Entry(profile, name, signs, remark="Off: a sign of it is not taught"))
    return tuple(found)


class TableLink(QObject):
    changed = Signal()  # `now`
    reviewed = Signal()  # `warnings`, which take longer
    failed = Signal(str)
    _saved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.now = Snapshot()
        self.warnings: Mapping[JutsuKey, list[str]] = {}
        self._worker = Worker(self)
        self._worker.failed.connect(self.failed)
        self._saved.connect(self.refresh)
        self._asked_path: Path | None = None
        # For the worker's thread alone.
        self._editor: TableEditor | None = None
        self._watcher: TableWatcher | None = None
        self._last = Snapshot()
        self._last_sound_file: bytes | None = None

    def open(self, path: Path | None) -> None:
        """None is the user's own."""
        if path is None or path != self._asked_path:
            self._asked_path = path
            self._worker.run(lambda: self._open(path or user_table()), self._show)

    def refresh(self) -> None:
        """Picks up a change of the file, or of the taught signs."""

        def look() -> Snapshot | None:
            has_other_signs = store.taught_signs() != self._last.taught
            has_changed = self._editor and (
                self._editor.refresh(has_other_signs) or has_other_signs
            )
            return self._snapshot() if has_changed else None

        self._worker.run(look, self._show)

    def read(
        self,
        look: Callable[[TableEditor], _Result],
        done: Callable[[_Result], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        self._worker.run(lambda: look(self._opened()), done, failed)

    def edit(
        self,
        change: Callable[[TableEditor], _Result],
        done: Callable[[_Result], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """`now` is up to date by the time either is called."""

        def succeed(outcome: tuple[_Result, Snapshot]) -> None:
            self._show(outcome[1])
            if done:
                done(outcome[0])

        def fail(cause: str) -> None:
            self.read(lambda _: self._snapshot(), self._show)  # controls go back to the truth
            (failed or self.failed.emit)(cause)

        self.read(lambda editor: (change(editor), self._snapshot()), succeed, fail)

    def set_settings(self, **settings: object) -> None:
        self.edit(lambda editor: editor.set_settings(settings))

    def after_edits(self, then: Callable[[], object]) -> None:
        """Once `now` shows everything that has been asked for so far."""
        self._worker.run(lambda: None, lambda _: then())

    def replace_broken(self) -> None:
        """With the last sound version that was read, or else the starter. It is set aside."""

        def replace(editor: TableEditor) -> None:
            editor.refresh()
            if editor.problems:  # or it has just been mended
                source = self._last_sound_file if self._last.entries else None
                if editor.path.exists():
                    set_aside(editor.path.resolve())
                write_atomically(editor.path, source or paths.STARTER_TABLE.read_bytes())
                editor.refresh()

        self.edit(replace)

    def close(self) -> None:
        """Returns once every edit is on disk."""
        self.blockSignals(True)
        self._worker.run(self._stop_watching)
        self._worker.finish()

    def _opened(self) -> TableEditor:
        if self._editor is None:  # the first try failed
            self._open(self._asked_path or user_table())
        assert self._editor
        return self._editor

    def _open(self, path: Path) -> Snapshot | None:
        if self._editor and self._last.path == path:
            return None
        self._stop_watching()
        self._watcher = TableWatcher(path, self._saved.emit)
        self._watcher.start()
        self._editor = TableEditor(path, store.taught_signs, store.lost_signs, remarks)
        self._last = Snapshot(path)
        return self._snapshot()

    def _stop_watching(self) -> None:
        if self._watcher:
            self._watcher.stop()

    def _snapshot(self) -> Snapshot:
        editor, last = self._opened(), self._last
        table = editor.table
        if table:
            with suppress(OSError):
                self._last_sound_file = editor.path.read_bytes()
        is_there = editor.path.exists()
        self._last = Snapshot(
            last.path,
            table or last.table,
            entries_of(editor, table) if table else last.entries,
            store.taught_signs(),
            tuple(f"Line {p.line}: {p.cause}" if is_there else p.cause for p in editor.problems),
            editor.can_undo,
            editor.can_redo,
        )
        return self._last

    def _show(self, snapshot: Snapshot | None) -> None:
        if snapshot and not self.signalsBlocked():
            self.now = snapshot
            self.changed.emit()
            if not snapshot.problems:
                self.read(TableEditor.warnings, self._show_warnings)

    def _show_warnings(self, warnings: Mapping[JutsuKey, list[str]]) -> None:
        self.warnings = warnings
        self.reviewed.emit()
