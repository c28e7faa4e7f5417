"""What jutsud has learned of the player's hands, and the ways to take it back."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from jutsud.daemon.client import Client
from jutsud.learn import store
from jutsud.signs import CLASSES
from jutsud.ui.app.page import Shell
from jutsud.ui.layouts import box, clear_layout, column, row
from jutsud.ui.link import Worker
from jutsud.ui.widgets import ask, button, captioned, label
from jutsud.ui.words import readable

_MOST_JUTSUS_NAMED = 8


def _calibrated() -> list[str]:
    return [sign for sign in store.files_by_sign() if sign in CLASSES]


def _undoable() -> list[str]:
    return [sign for sign in store.kept_signs() if store.replaced_path(sign).exists()]


class LearnedSigns(QWidget):
    rebuilt = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._worker = Worker(self)
        self._worker.failed.connect(shell.complain)
        self._shown: object = None
        self._calibration = column()
        self._taught = column()
        calibrate, teach = button("Calibrate", shell.calibrate), button("Teach a sign", shell.teach)
        self.setLayout(
            column(
                captioned("Calibration", calibrate, "Fits jutsud to your hands and your room"),
                self._calibration,
                captioned("Your own signs", teach, "Any pose you like"),
                self._taught,
            )
        )

    def show_table(self) -> None:
        taught, calibrated, undoable = self._shell.table.now.taught, _calibrated(), _undoable()
        if (taught, calibrated, undoable) == self._shown:
            return
        self._shown = taught, calibrated, undoable
        clear_layout(self._calibration)
        clear_layout(self._taught)
        if calibrated:
            choices: dict[str, Callable[[], object]] = {}
            if set(calibrated) & set(undoable):
                choices["Undo"] = partial(self._undo, "calibrate", [], "the last calibration")
            choices["Reset"] = self._reset_calibration
            self._calibration.addWidget(_line("Calibrated", "the calibration", choices))
        for sign in taught:
            name = readable(sign)
            choices = {"Teach again": partial(self._shell.teach, sign)}
            if sign in undoable:
                choices["Undo"] = partial(self._undo, "teach", [sign], f"the last lesson of {name}")
            choices["Forget"] = partial(self._forget, sign)
            self._taught.addWidget(_line(name, name, choices))
        self.rebuilt.emit()

    def _undo(self, command: store.Command, signs: Sequence[str], lesson: str) -> None:
        question = f"Undo {lesson}? Its pictures are deleted, and any from before it come back."
        self._change(question, "Undo it", partial(store.undo, command, signs))

    def _reset_calibration(self) -> None:
        question = "Delete the calibration, and its pictures? Your own signs stay."
        self._change(question, "Delete it", lambda: store.remove(_calibrated()))

    def _forget(self, sign: str) -> None:
        users = [entry.title for entry in self._shell.table.now.entries if sign in entry.signs]
        question = f"Forget {readable(sign)}, and its pictures? This cannot be undone."
        if users:
            question += f"\n\nThese jutsus stop working: {', '.join(users[:_MOST_JUTSUS_NAMED])}."
        self._change(question, "Forget it", partial(store.remove, [sign]))

    def _change(self, question: str, answer: str, change: Callable[[], object]) -> None:
        def changed(_: object) -> None:
            self._shell.daemon.remote.ask(Client.reload)
            self._shell.table.refresh()
            self.show_table()
            self._shell.say("Done.")

        if ask(self, question, answer):
            self._worker.run(change, changed)


def _line(text: str, subject: str, choices: dict[str, Callable[[], object]]) -> QWidget:
    buttons = (button(words, act, "quiet", f"{words}: {subject}") for words, act in choices.items())
    return box(row((label("good", text), 1), *buttons, spacing=2))
