"""The player's jutsus."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from jutsud.signs import BUILT_IN
from jutsud.ui.app.draft import Draft
from jutsud.ui.app.jutsu_list import JutsuList
from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.app.table_link import Entry
from jutsud.ui.layouts import column, row
from jutsud.ui.widgets import Banner, Dropdown, button, text_box
from jutsud.ui.words import readable


def open_jutsu(shell: Shell, entry: Entry) -> None:
    shell.table.read(partial(Draft.of, entry.key), shell.edit)


def matches(entry: Entry, search: str) -> bool:
    text = " ".join((entry.title, *entry.signs)).replace("_", " ").casefold()
    return all(word in text for word in search.casefold().split())


class JutsusPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.list = JutsuList("Your jutsus. Enter opens one", names_games=True)
        self.search = text_box("Search", "Search")
        self.search.setClearButtonEnabled(True)
        self.search.setMaximumWidth(220)
        self.game = Dropdown("Show the jutsus of", {None: ""})
        self.missing = Banner()
        self.undo = button("Undo", shell.undo, "quiet")
        self.redo = button("Redo", shell.redo, "quiet")
        self.new = button("+ &New jutsu", self._new, "main")
        self.library = button("&Library", partial(shell.go, "library"))
        tools = row(self.new, self.library, None, self.undo, self.redo, self.game, self.search)
        self.setLayout(column(tools, self.missing, (self.list, 1), margin=MARGIN_PX))

        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.list.setFocus)
        self.game.chosen.connect(self._filter)
        self.list.opened.connect(partial(open_jutsu, shell))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        shell.table.reviewed.connect(lambda: self.list.show_warnings(shell.table.warnings))
        QShortcut(QKeySequence.StandardKey.New, self, self._new)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        deleting = QShortcut(QKeySequence.StandardKey.Delete, self.list, self._delete_current)
        deleting.setAutoRepeat(False)
        deleting.setContext(Qt.ShortcutContext.WidgetShortcut)

    def reveal(self, profile: str | None, name: str | None) -> None:
        """One jutsu, or all of one game."""
        self.search.clear()
        if name is None or self.game.value != profile:
            self.game.select(None if name else profile)
        self._filter()
        if name is not None:
            self.list.select((profile, name))

    def enter(self) -> None:
        self.list.setFocus()

    def show_table(self) -> None:
        now = self.shell.table.now
        games = {None: "All games"} | {name: readable(name) for name in now.table.profiles}
        self.game.offer(games, self.game.value)
        self.game.setVisible(len(games) > 1)
        self.undo.setEnabled(now.can_undo)
        self.redo.setVisible(now.can_redo)
        self.list.show_warnings(self.shell.table.warnings)
        known = {*BUILT_IN, *now.taught}
        lacking = (sign for entry in now.entries for sign in entry.signs if sign not in known)
        if sign := next(lacking, None):
            text = f"jutsud does not know the sign {readable(sign)}, so the jutsus with it are off."
            self.missing.tell(text, {"Teach it": partial(self.shell.teach, sign)})
        else:
            self.missing.tell("")
        self._filter()

    def _filter(self) -> None:
        now, game, search = self.shell.table.now, self.game.value, self.search.text()
        shown = [e for e in now.entries if game in (None, e.profile) and matches(e, search)]
        if now.path is None or now.problems:
            self.list.when_empty = ""
        else:
            nothing = "No jutsus yet. Make a new one, or take one from the library."
            self.list.when_empty = "No jutsu matches." if search else nothing
        self.list.show_entries(shown)

    def _new(self) -> None:
        self.shell.edit(Draft(profile=self.game.value))

    def _copy(self, entry: Entry) -> None:
        def edit(draft: Draft) -> None:
            name = f"{readable(draft.name)} 2"
            self.shell.edit(replace(draft, name=name, replacing=None, original=None))

        self.shell.table.read(partial(Draft.of, entry.key), edit)

    def _delete_current(self) -> None:
        if entry := self.list.current:
            undo = {"Undo": self.shell.undo}
            self.shell.table.edit(
                lambda editor: editor.delete_jutsu(entry.name, entry.profile),
                lambda _: self.shell.say(f"{readable(entry.name)} is deleted.", undo),
            )

    def _show_menu(self, at: QPoint) -> None:
        if entry := self.list.current:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            choices: dict[str, Callable[[], object]] = {
                "Edit": partial(open_jutsu, self.shell, entry),
                "Practise": partial(self.shell.practise, entry.key),
                "Make a copy": partial(self._copy, entry),
                "Delete": self._delete_current,
            }
            for words, act in choices.items():
                menu.addAction(words, act)
            menu.popup(self.list.viewport().mapToGlobal(at))
