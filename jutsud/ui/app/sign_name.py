"""Asks what a new sign is to be called."""

from collections.abc import Collection

from PySide6.QtWidgets import QDialog, QWidget

from jutsud.errors import JutsudError
from jutsud.learn.names import new_sign_name
from jutsud.ui.layouts import column, row
from jutsud.ui.widgets import button, label, text_box
from jutsud.ui.words import plain, readable


class SignNameDialog(QDialog):
    def __init__(self, parent: QWidget, taught: Collection[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Teach a sign")
        self.setMinimumWidth(420)
        self.name = ""
        self._taught = taught
        self.entry = text_box("The new sign's name", "Name it, like Clone cross")
        self.note = label("aside")
        self.start = button("Teach it", self.accept, "main")
        self.start.setDefault(True)
        about = (
            "Make up any pose of one hand or two. You show it to the camera, then give it a key."
        )
        self.setLayout(
            column(
                label("heading", "Teach a sign of your own"),
                label("", about),
                self.entry,
                self.note,
                row(None, button("Cancel", self.reject), self.start),
                spacing=10,
                margin=18,
            )
        )
        self.entry.textChanged.connect(self._check)
        self._check("")

    def _check(self, text: str) -> None:
        self.name = note = ""
        try:
            self.name = new_sign_name(text.strip()) if text.strip() else ""
        except JutsudError as error:
            note = plain(str(error))
        if self.name in self._taught:
            note = f"This takes the place of the {readable(self.name)} that you taught before."
        self.note.setText(note)
        self.start.setEnabled(bool(self.name))


def ask_sign_name(parent: QWidget, taught: Collection[str]) -> str | None:
    dialog = SignNameDialog(parent, taught)
    name = dialog.name if dialog.exec() else None
    dialog.deleteLater()
    return name
