"""Jutsus to start from: the well-known ones, and the example tables."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from jutsud.signs import BUILT_IN
from jutsud.table.editing import Imported, TableEditor, examples
from jutsud.ui.app.draft import Draft, new_fields
from jutsud.ui.app.jutsu_list import JutsuList
from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.app.table_link import Entry, entries_of
from jutsud.ui.app.well_known import WELL_KNOWN
from jutsud.ui.layouts import box, column, row
from jutsud.ui.widgets import Dropdown, button, label, list_box
from jutsud.ui.words import plain, readable

_ADDABLE = "Click to add"


class LibraryPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._examples = examples()
        self._example: TableEditor | None = None
        self.shelves = list_box("Collections")
        self.shelves.addItems(["Well-known jutsus", *(example.title for example in self._examples)])
        self.shelves.setCurrentRow(0)
        self.title = label("title", wrap=False)
        self.about = label("aside")
        self.list = JutsuList("The collection's jutsus. Enter starts from one")
        self.into = Dropdown("Where to add them", {None: ""})
        self.add_all = button("&Add them all", self._add_all, "main")
        go_back = partial(shell.go, "jutsus")
        back = button("‹ Jutsus", go_back, "quiet", "Back to the jutsus")  # noqa: RUF001
        side = box(column(row(back, None), (self.shelves, 1)), width_px=200)
        shelf = column(row((self.title, 1), self.into, self.add_all), self.about, (self.list, 1))
        self.setLayout(row(side, (shelf, 1), spacing=18, margin=MARGIN_PX))
        self.shelves.currentRowChanged.connect(self.show_table)
        self.list.opened.connect(self._start_from)
        QShortcut(QKeySequence("Esc"), self, go_back)

    def enter(self) -> None:
        self.shelves.setFocus()

    def show_table(self) -> None:
        index, now = self.shelves.currentRow() - 1, self.shell.table.now
        games = {None: "As they come"} | {
            name: f"To {readable(name)}" for name in now.table.profiles
        }
        self.into.offer(games, self.into.value)
        self.into.setVisible(index >= 0 and len(games) > 1)
        self.add_all.setVisible(index >= 0)
        self.title.setText(self.shelves.currentItem().text())
        if index < 0:
            self._example = None
            self.about.setText("The signs that fans know. Click one, and give it a key.")
            entries = map(self._well_known, WELL_KNOWN)
            self.list.show_entries(sorted(entries, key=lambda entry: entry.remark != _ADDABLE))
        else:
            example = self._example = TableEditor(self._examples[index].path)
            about = plain(self._examples[index].description)
            self.about.setText(f"{about} Add them all, or click one to start from it.")
            self.list.show_entries(entries_of(example, example.table) if example.table else ())

    def _well_known(self, name: str) -> Entry:
        signs = WELL_KNOWN[name]
        if self._untaught(signs):
            remark = f"Teach {readable(self._untaught(signs))} first"
        else:
            remark = "You have this one" if self._own(signs) else _ADDABLE
        return Entry(None, name, signs, remark=remark)

    def _untaught(self, signs: tuple[str, ...]) -> str:
        known = (*BUILT_IN, *self.shell.table.now.taught)
        return next((sign for sign in signs if sign not in known), "")

    def _own(self, signs: tuple[str, ...]) -> Entry | None:
        common = (entry for entry in self.shell.table.now.entries if entry.profile is None)
        return next((entry for entry in common if entry.signs == signs), None)

    def _start_from(self, entry: Entry) -> None:
        if self._example:
            fields = self._example.jutsu_fields(entry.name, entry.profile)
            self.shell.edit(Draft(readable(entry.name), self.into.value, fields))
        elif own := self._own(entry.signs):
            self.shell.table.read(partial(Draft.of, own.key), self.shell.edit)
        else:
            self.shell.edit(Draft(entry.name, None, new_fields(*entry.signs)))

    def _add_all(self) -> None:
        assert self._example
        source, into, before = self._example.path, self.into.value, self.shell.table.now

        def show(imported: Imported) -> None:
            profiles = self.shell.table.now.table.profiles
            text = f"{len(imported.added)} added."
            if imported.skipped:
                text += f" {len(imported.skipped)} left out, as you have jutsus with those signs."
            if game := next((name for name in profiles if name not in before.table.profiles), None):
                self.shell.show_game(game)
                text += " Now pick the program that they are for."
            else:
                self.shell.show_jutsus(into, imported.added[0] if imported.added else None)
            self.shell.say(text, {"Undo": self.shell.undo} if imported.added else None)

        self.shell.table.edit(lambda editor: editor.import_jutsus(source, into=into), show)
