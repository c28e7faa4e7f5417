"""Asks for a program, from among those that are running."""

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QDialog, QWidget

from jutsud.actions.running import running_apps
from jutsud.ui.layouts import column, row
from jutsud.ui.link import Worker
from jutsud.ui.widgets import button, label, list_box, text_box

_REFRESH_MS = 2000


class ProgramPicker(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Pick a program")
        self.resize(420, 400)
        self._names: list[str] = []
        self._worker = Worker(self)
        self.list = list_box("Running programs")
        self.entry = text_box("The program's name", "Or type its name, like game.exe")
        self.choose = button("Use this program", self.accept, "main")
        self.choose.setDefault(True)
        self.choose.setEnabled(False)
        self.setLayout(
            column(
                label("heading", "Which program is the game?"),
                label("aside", "Start the game if it is not in the list."),
                (self.list, 1),
                self.entry,
                row(None, button("Cancel", self.reject), self.choose),
                margin=18,
            )
        )
        self.list.currentTextChanged.connect(self.entry.setText)
        self.list.itemDoubleClicked.connect(self.accept)
        self.entry.textChanged.connect(lambda text: self.choose.setEnabled(bool(text.strip())))
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()
        self._look()

    def done(self, result: int) -> None:
        self._timer.stop()
        super().done(result)

    def _look(self) -> None:
        self._worker.run(running_apps, self._offer)

    def _offer(self, names: list[str]) -> None:
        if names == self._names:
            return
        self._names = names
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems(names)
        if self.entry.text() in names:
            self.list.setCurrentRow(names.index(self.entry.text()))
        elif not self.entry.text() and self.list.hasFocus():
            self.list.setCurrentRow(0)


def pick_program(parent: QWidget) -> str | None:
    dialog = ProgramPicker(parent)
    name = dialog.entry.text().strip() if dialog.exec() else None
    dialog.deleteLater()
    return name
