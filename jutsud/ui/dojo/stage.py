"""The sign to make, the camera's picture and a message, for practice and for lessons."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QWidget

from jutsud.ui import theme
from jutsud.ui.dojo.card import Card, CardFace, SignRow
from jutsud.ui.layouts import column, row
from jutsud.ui.mirror import Mirror
from jutsud.ui.summary import ActionsLabel
from jutsud.ui.widgets import Title, label

_LOW_PX = 480


class DojoStage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = Title()
        self.does = ActionsLabel()
        self.aside = label("aside", wrap=False)  # the best time, or how far a lesson is
        self.clock = label("clock")
        self.card = Card()
        self.mirror = Mirror()
        self.message = label("message")
        self.row = SignRow()
        self.title.setFixedHeight(42)
        self.does.setMinimumWidth(150)
        self.message.setMinimumSize(1, 26)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._colour = theme.PAPER

        heading = row(self.title, (self.does, 1), self.aside, self.clock, spacing=16)
        side_by_side = row(self.card, self.mirror, spacing=14)
        self.setLayout(column(heading, (side_by_side, 1), self.message, self.row, spacing=6))

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.row.set_compact(self.height() < _LOW_PX)

    def clear(self, title: str, face: CardFace) -> None:
        self.title.setText(title)
        self.does.show_actions(())
        self.aside.clear()
        self.clock.clear()
        self.card.turn_to(face)
        self.row.mark((), 0)
        self.say("")

    def say(self, text: str, colour: QColor = theme.PAPER) -> None:
        self.message.setText(text)
        if colour != self._colour:
            self._colour = colour
            self.message.setStyleSheet(f"color: {colour.name()}")
