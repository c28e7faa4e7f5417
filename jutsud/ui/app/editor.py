"""One jutsu, made or changed: its signs on the left, what it does on the right."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QSizePolicy, QStackedWidget, QWidget

from jutsud.daemon.protocol import Event, Preview, SignSeen
from jutsud.signs import SWIPES
from jutsud.table.editing import Review
from jutsud.ui.app.draft import Draft
from jutsud.ui.app.jutsu_options import JutsuOptions
from jutsud.ui.app.live import LiveMirror
from jutsud.ui.app.number_box import finish_typing
from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.app.sign_lists import Palette, SignScroll
from jutsud.ui.app.steps import KINDS, StepCards, is_unfinished, kind_of
from jutsud.ui.layouts import box, column, order_tabs, row, scrolling
from jutsud.ui.widgets import Dropdown, announce, ask, button, label, restyle, text_box
from jutsud.ui.words import plain, readable, sentence

_CHECK_DELAY_MS = 120
_MOST_NOTES = 3
_HANDS_DOWN_S = 2.0  # this long with no hands in view ends a performance


class EditorPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._draft = Draft()
        self._versions = [Draft()]  # as it began, then after each change
        self._is_saving = False
        self._hands_seen_t: float | None = None  # from a performance's first sign on
        self._check_timer = QTimer(self, singleShot=True, interval=_CHECK_DELAY_MS)

        self.name = text_box("The jutsu's name", "Name your jutsu")
        self.name.setObjectName("title")
        self.game = Dropdown("Where it works", {None: ""})
        self.scroll_of_signs = SignScroll()
        self.palette_of_signs = Palette()
        self.mirror = LiveMirror(shell)
        self.perform = button("Per&form them", self._toggle_performing)
        self.steps = StepCards()
        self.notes = label()
        self.delete = button("Delete", self._delete, "quiet")
        self.save = button("&Save", partial(self._save, self._show_saved), "main")
        self._source = QStackedWidget()
        self._source.addWidget(self.palette_of_signs)
        self._source.addWidget(self.mirror)
        self._options = JutsuOptions()
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        back = button("‹ Jutsus", self._go_back, "quiet", "Back to the jutsus")  # noqa: RUF001
        teach = button("&Teach a new one", self.shell.teach, "quiet")
        signs = column(
            row(label("heading", "Signs"), None, teach, self.perform),
            self.scroll_of_signs,
            (self._source, 1),
        )
        self._steps_area = scrolling(box(column(self.steps, self._options, None, spacing=4)))
        heading = label("heading", "What it does")
        heading.setMinimumHeight(33)  # level with the buttons beside it
        does = box(column(heading, (self._steps_area, 1)))
        does.setMinimumWidth(400)
        for area in (self._source, self._steps_area):  # they give way to long notes
            area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._source.setMinimumSize(self._source.minimumSizeHint())
        self.save.setMinimumWidth(110)
        self.notes.setMinimumSize(1, 36)
        self.setLayout(
            column(
                row(back, (self.name, 1), label("aside", "Works in", wrap=False), self.game),
                (row((signs, 11), (does, 9), spacing=18), 1),
                row((self.notes, 1), self.delete, self.save),
                margin=MARGIN_PX,
            )
        )

    def _connect(self) -> None:
        self._check_timer.timeout.connect(self._check)
        self.name.textEdited.connect(self._rename)
        self.name.returnPressed.connect(self.palette_of_signs.setFocus)
        self.game.chosen.connect(self._move)
        self.palette_of_signs.picked.connect(self.add_sign)
        self.palette_of_signs.erased.connect(
            lambda: self.scroll_of_signs.remove(self.scroll_of_signs.count() - 1)
        )
        self.scroll_of_signs.changed.connect(self._take_signs)
        self.steps.changed.connect(self._changed)
        self._options.changed.connect(self._changed)
        self.steps.rebuilt.connect(lambda: order_tabs(self))
        QShortcut(QKeySequence.StandardKey.Save, self, self.save.click)
        QShortcut(QKeySequence("Ctrl+K"), self, self.steps.capture_key)
        QShortcut(QKeySequence("Esc"), self, self._go_back)

    @property
    def wants_pictures(self) -> bool:
        return self._is_performing and self.shell.is_listening

    @property
    def has_changes(self) -> bool:
        return self._draft != self._versions[0]

    @property
    def _is_performing(self) -> bool:
        return self._source.currentWidget() is self.mirror

    def begin(self, draft: Draft, taught: str | None = None) -> None:
        """With a sign that was just taught, it goes straight on to the key."""
        self._draft, self._versions = draft, [deepcopy(draft)]
        self._show_draft()
        self._options.unfold_if_any_is_set()
        if taught:
            self.add_sign(taught)
            self.steps.capture_key()
        elif draft.name:
            self.palette_of_signs.setFocus()
        else:
            self.name.setFocus()

    def add_sign(self, sign: str) -> None:
        self.scroll_of_signs.append(sign)

    def undo(self) -> None:
        if len(self._versions) > 1:
            self._versions.pop()
            self._draft = deepcopy(self._versions[-1])
            self._show_draft()
            self.palette_of_signs.setFocus()

    def settle(self, then: Callable[[], object]) -> None:
        """Asks what is to become of any changes. `then` is not called if the player stays."""
        self.leave()
        question = f"Save your changes to {readable(self._name())}?"
        answer = ask(self, question, "Save", "Discard") if self.has_changes else "Discard"
        if answer == "Save":
            self._save(then)
        elif answer:
            self._discard()
            then()

    def leave(self) -> None:
        finish_typing(self)
        self._show_source(self.palette_of_signs)

    def show_table(self) -> None:
        now = self.shell.table.now
        self.palette_of_signs.offer(now.taught)
        names = [*now.table.profiles, *filter(None, [self._draft.profile])]
        games = {None: "Every game"} | {name: readable(name) for name in names}
        self.game.offer(games, self._draft.profile)
        self._check_timer.start()
        if self._draft.replacing and not self.has_changes:
            follow = partial(self._follow_file, self._draft)
            self.shell.table.read(partial(Draft.of, self._draft.replacing), follow, failed=str)

    def show_status(self) -> None:
        self.mirror.show_status()

    def take(self, event: Event) -> None:
        if not self.wants_pictures:
            return
        self.mirror.take(event)
        last = self._draft.fields["signs"][-1:]
        match event:
            # A held sign that is lost for a moment is seen twice. A click adds a real second one.
            case SignSeen() if [event.sign] != last or event.sign in SWIPES:
                self._hands_seen_t = event.t
                self.add_sign(event.sign)
            case Preview() if self._hands_seen_t is not None:
                if event.box:
                    self._hands_seen_t = event.t
                elif event.t - self._hands_seen_t >= _HANDS_DOWN_S:
                    self._show_source(self.palette_of_signs)

    def _follow_file(self, shown: Draft, saved: Draft) -> None:
        if shown is self._draft and not self.has_changes and saved.fields != shown.fields:
            self.begin(saved)

    def _show_draft(self) -> None:
        draft, now = self._draft, self.shell.table.now
        self.name.setText(readable(draft.name))
        self.name.setCursorPosition(0)
        self.delete.setVisible(draft.replacing is not None)
        self.scroll_of_signs.show_signs(draft.fields["signs"])
        self._show_source(self.palette_of_signs)
        self._options.show_fields(draft.fields, now.path.parent if now.path else Path.home())
        self.steps.show_steps(draft.fields["do"], list(now.table.profiles))
        self.show_table()
        self._check()

    def _toggle_performing(self) -> None:
        self._show_source(self.palette_of_signs if self._is_performing else self.mirror)

    def _show_source(self, source: QWidget) -> None:
        self._source.setCurrentWidget(source)
        self._hands_seen_t = None
        self.mirror.blank("")
        self.perform.setText("&Finished" if self._is_performing else "Per&form them")
        self.scroll_of_signs.hint = (
            "Make each sign, then lower your hands"
            if self._is_performing
            else "Click the signs below, in order"
        )
        self.scroll_of_signs.viewport().update()
        self.mirror.show_status()
        self.needs_changed.emit()

    def _rename(self, name: str) -> None:
        first = self._versions[0].name
        self._draft.name = first if name == readable(first) else name
        self._changed()

    def _move(self, profile: str | None) -> None:
        self._draft.profile = profile
        self._changed()

    def _take_signs(self) -> None:
        self._draft.fields["signs"] = self.scroll_of_signs.signs
        self._changed()

    def _changed(self) -> None:
        if self._draft != self._versions[-1]:
            self._versions.append(deepcopy(self._draft))
        self._check_timer.start()
        if (focused := QApplication.focusWidget()) and self._steps_area.isAncestorOf(focused):
            QTimer.singleShot(0, focused, lambda: self._steps_area.ensureWidgetVisible(focused))

    def _name(self) -> str:
        """One is made up for a jutsu that has none."""
        if self._draft.replacing and self._draft.name == self._draft.replacing[1]:
            return self._draft.name
        taken = {entry.name for entry in self.shell.table.now.entries}
        made_up = (f"Jutsu {number}" for number in count(1))
        return self._draft.name.strip() or next(name for name in made_up if name not in taken)

    def _still_needed(self) -> str:
        if not self._draft.fields["signs"]:
            return "Choose the signs. Three or more will not fire by accident."
        for number, step in enumerate(self._draft.fields["do"], 1):
            if is_unfinished(step):
                is_key = "key" in KINDS[kind_of(step)][0]
                return "Now set the key." if is_key else f"Now fill in step {number}."
            if isinstance(step.get("json"), str):
                return f'What step {number} sends has to be JSON, like {{"colour": "red"}}.'
        return ""

    def _check(self) -> None:
        needed, draft, name = self._still_needed(), deepcopy(self._draft), self._name()
        if not draft.fields["signs"]:
            self._tell("aside", [needed])
            return
        # The signs can be judged before the steps are filled in.
        fields = {**draft.fields, "do": [{"key": "1"}]} if needed else draft.fields

        def show(review: Review) -> None:
            if draft != self._draft:
                return
            if review.problems:
                self._tell("problem", review.problems)
            elif review.warnings:
                self._tell("warning", [f"It {warning}" for warning in review.warnings])
            else:
                self._tell("aside" if needed else "good", [needed or "Ready to cast."])

        self.shell.table.read(
            replace(draft, name=name, fields=fields).check,
            show,
            lambda cause: self._tell("problem", [cause]),
        )

    def _tell(self, role: str, lines: list[str]) -> None:
        announce(self.notes, "\n".join(sentence(plain(line)) for line in lines[:_MOST_NOTES]))
        restyle(self.notes, role)

    def _save(self, then: Callable[[], object]) -> None:
        finish_typing(self)
        self._check_timer.stop()
        if needed := self._still_needed():
            self._tell("problem", [needed])
            return
        if self._is_saving:
            return
        draft = replace(deepcopy(self._draft), name=self._name())

        def saved(is_saved: bool) -> None:
            self._is_saving = False
            question = "This jutsu has been changed in the file since you opened it."
            if is_saved:
                self._draft, self._versions = draft, [deepcopy(draft)]
                then()
            elif answer := ask(self, question, "Keep the file's", "Save mine over it"):
                self._draft.original = None
                if answer == "Save mine over it":
                    self._save(then)
                else:
                    self._discard()
                    self.shell.go("jutsus")

        def failed(cause: str) -> None:
            self._is_saving = False
            self._check()
            self.shell.complain(f"Not saved. {sentence(cause)}")

        self._is_saving = True
        self.shell.table.edit(draft.save, saved, failed)

    def _discard(self) -> None:
        self._draft = deepcopy(self._versions[0])

    def _show_saved(self) -> None:
        profile, name = self._draft.profile, self._draft.name
        self.shell.show_jutsus(profile, name)
        try_it = partial(self.shell.practise, (profile, name))
        self.shell.say(f"{readable(name)} is saved.", {"Try it": try_it, "Undo": self.shell.undo})

    def _go_back(self) -> None:
        self.settle(partial(self.shell.go, "jutsus"))

    def _delete(self) -> None:
        assert self._draft.replacing
        profile, name = self._draft.replacing

        def deleted(_: object) -> None:
            self._discard()
            self.shell.go("jutsus")
            self.shell.say(f"{readable(name)} is deleted.", {"Undo": self.shell.undo})

        self.shell.table.edit(lambda editor: editor.delete_jutsu(name, profile), deleted)
