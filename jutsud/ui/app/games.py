"""The table's profiles, which a player knows as games."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidgetItem

from jutsud.table.model import Profile
from jutsud.table.values import AUTO
from jutsud.ui import icons
from jutsud.ui.app.draft import Draft
from jutsud.ui.app.jutsu_list import JutsuList
from jutsud.ui.app.jutsus import open_jutsu
from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.app.program_picker import pick_program
from jutsud.ui.app.table_link import Entry
from jutsud.ui.layouts import box, clear_layout, column, order_tabs, row, scrolling
from jutsud.ui.widgets import (
    OnOffSwitch,
    ask,
    button,
    captioned,
    label,
    list_box,
    literal,
    text_box,
)
from jutsud.ui.words import readable

_NAME = Qt.ItemDataRole.UserRole
_NO_PROGRAM = "With no program, its jutsus work only while you keep it in force."
_TITLE_ALONE = "Pick the program too: a browser tab or a chat with this title would get the keys."
_INTRODUCTION = (
    "A game can have jutsus of its own. They work only while that game has the focus, "
    "so their keys go nowhere else. Start your game, then add it here."
)


class GamesPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._chosen: str | None = None
        self._shown_apps: Sequence[str] | None = None
        self.list = list_box("Your games")
        self.add = button("+ &Add a game", self._add, "main")
        self.in_force = label("aside")
        self.name = text_box("The game's name")
        self.name.setObjectName("title")
        self.title = text_box("Part of the window's title", "Any title")
        self.title.setFixedWidth(240)
        self.by_hand = OnOffSwitch("Keep it in force", self._after_saving(self._hold))
        self.jutsus = JutsuList("This game's jutsus. Enter opens one")
        self.jutsus.when_empty = "None of its own yet. Your other jutsus work here too."
        self.caution = label("warning")
        self._apps = row(spacing=6)
        self._lay_out()

        self.list.currentItemChanged.connect(self._pick)
        self.name.editingFinished.connect(self._save_texts)
        self.title.editingFinished.connect(self._save_texts)
        self.jutsus.opened.connect(self._after_saving(self._open_jutsu))
        shell.table.reviewed.connect(lambda: self.jutsus.show_warnings(shell.table.warnings))
        self.jutsus.show_warnings(shell.table.warnings)
        QShortcut(QKeySequence.StandardKey.New, self, self._after_saving(self._new_jutsu))

    def _lay_out(self) -> None:
        programs = scrolling(box(self._apps))
        programs.setFixedHeight(46)
        rule = column(
            row(label("", "Program", wrap=False), (programs, 1), spacing=14),
            captioned("Window title", self.title, "Only if one program runs several games"),
            captioned("Keep it in force", self.by_hand, "Whichever window has the focus"),
            self.caution,
            spacing=6,
            margin=12,
        )
        self._details = box(
            column(
                row(
                    (self.name, 1),
                    button("Delete", self._after_saving(self._delete), "quiet", "Delete this game"),
                ),
                box(rule, "card"),
                row(
                    label("heading", "Its jutsus"),
                    None,
                    button("+ &New jutsu", self._after_saving(self._new_jutsu)),
                ),
                (self.jutsus, 1),
            )
        )
        words = [label("title", "One set of jutsus for each game"), label("message", _INTRODUCTION)]
        for line in words:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._introduction = box(column(None, *words, None, margin=40))
        side = box(column(self.add, (self.list, 1), self.in_force), width_px=220)
        parts = (side, (self._details, 1), (self._introduction, 1))
        self.setLayout(row(*parts, spacing=18, margin=MARGIN_PX))

    @property
    def _profile(self) -> Profile | None:
        return self.shell.table.now.table.profiles.get(self._chosen or "")

    def choose(self, name: str) -> None:
        self._chosen = name
        self.show_table()

    def enter(self) -> None:
        (self.list if self._profile else self.add).setFocus()

    def leave(self) -> None:
        self._save_texts()

    def show_table(self) -> None:
        names = list(self.shell.table.now.table.profiles)
        if self._chosen not in names:  # renamed or deleted: the one in its place
            place = max(0, min(self.list.currentRow(), len(names) - 1))
            self._chosen = names[place] if names else None
        with QSignalBlocker(self.list):
            self.list.clear()
            for name in names:
                QListWidgetItem(readable(name), self.list).setData(_NAME, name)
            self.list.setCurrentRow(names.index(self._chosen) if self._chosen else -1)
        self._show_profile()

    def show_status(self) -> None:
        status = self.shell.daemon.status
        in_force = status.profile if status else None
        for item in map(self.list.item, range(self.list.count())):
            is_in_force = item.data(_NAME) == in_force
            item.setIcon(icons.icon("watching" if is_in_force else "starting"))
            item.setText(readable(item.data(_NAME)) + (" (in force)" if is_in_force else ""))
        self.by_hand.setChecked(
            bool(status and status.profile_by_hand) and in_force == self._chosen
        )
        self.by_hand.setEnabled(status is not None)
        lines = [f"In force now: {readable(in_force) if in_force else 'no game'}."]
        if status and status.focused_app:
            lines.append(f"Last in focus: {status.focused_app}.")
        self.in_force.setText("\n".join(lines))

    def _after_saving(self, act: Callable[..., None]) -> Callable[..., None]:
        """The click that ends a renaming must wait for it, or it would meet the old name."""

        def wait(*arguments: object) -> None:
            self._save_texts()
            self.shell.table.after_edits(partial(act, *arguments))

        return wait

    def _pick(self, item: QListWidgetItem | None) -> None:
        self._chosen = item.data(_NAME) if item else None
        self._show_profile()

    def _show_profile(self) -> None:
        profile = self._profile
        self._details.setVisible(profile is not None)
        self._introduction.setVisible(profile is None)
        if profile:
            title = profile.when and profile.when.title
            for field, text in ((self.name, readable(profile.name)), (self.title, title or "")):
                if text != field.text() and not field.isModified():  # or it is being typed in
                    field.setText(text)
                    field.setCursorPosition(0)
            self._show_apps(profile.when.app if profile.when else ())
            self.caution.setText(_TITLE_ALONE if profile.when else _NO_PROGRAM)
            self.caution.setVisible(not self._shown_apps)
            entries = self.shell.table.now.entries
            self.jutsus.show_entries([entry for entry in entries if entry.profile == profile.name])
        self.show_status()

    def _show_apps(self, apps: Sequence[str]) -> None:
        if apps == self._shown_apps:
            return
        self._shown_apps = apps
        clear_layout(self._apps)
        for app in apps:
            others = [other for other in apps if other != app]
            remove = partial(self._after_saving(self._save), others)
            self._apps.addWidget(button(f"{literal(app)}  ✕", remove, name=f"Remove {app}"))
        words = "+ Another pr&ogram" if apps else "+ Pick the pr&ogram"
        self._apps.addWidget(button(words, self._add_program, "quiet", "Add a program"))
        self._apps.addStretch(1)
        order_tabs(self)

    def _add(self) -> None:
        if not (app := pick_program(self)):
            return
        stem = app[:-4] if app.casefold().endswith(".exe") else app
        taken = {AUTO, *(name.casefold() for name in self.shell.table.now.table.profiles)}
        names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        name = next(name for name in names if name.casefold() not in taken)

        def show(_: object) -> None:
            self.choose(name)
            self.shell.say(f"{readable(name)} is added.", {"Undo": self.shell.undo})

        self.shell.table.edit(lambda editor: editor.save_profile(name, {"app": [app]}), show)

    def _add_program(self) -> None:
        if app := pick_program(self):
            self._save([*dict.fromkeys([*(self._shown_apps or ()), app])])

    def _save_texts(self) -> None:
        if self.name.isModified() or self.title.isModified():
            self._save(self._shown_apps or ())

    def _save(self, apps: Sequence[str]) -> None:
        if (old := self._chosen) is None:
            return
        typed = self.name.text().strip()
        name = old if typed in ("", readable(old)) else typed
        when = {"app": list(apps), "title": self.title.text().strip()}
        self.name.setModified(False)
        self.title.setModified(False)
        self.shell.table.edit(lambda editor: editor.save_profile(name, when, old))

    def _hold(self, by_hand: bool) -> None:
        name = self._chosen if by_hand and self._chosen else AUTO
        self.shell.daemon.remote.ask(lambda client: client.choose_profile(name))

    def _open_jutsu(self, entry: Entry) -> None:
        open_jutsu(self.shell, replace(entry, profile=self._chosen))

    def _new_jutsu(self) -> None:
        self.shell.edit(Draft(profile=self._chosen))

    def _delete(self) -> None:
        if (name := self._chosen) is None:
            return
        question = f"Delete {readable(name)}, and its jutsus with it?"
        if not self.jutsus.entries or ask(self, question, "Delete"):
            self.shell.table.edit(
                lambda editor: editor.delete_profile(name),
                lambda _: self.shell.say(
                    f"{readable(name)} is deleted.", {"Undo": self.shell.undo}
                ),
            )
