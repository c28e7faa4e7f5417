"""The dojo's floor, which practice and lessons take turns to use."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from jutsud.ui import theme
from jutsud.ui.dojo.card import Card, Face, Row
from jutsud.ui.mirror import Mirror
from jutsud.ui.summary import ActionsLabel
from jutsud.ui.widgets import label

_LOW_PX = 480


class Stage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = label("title", wrap=False)
        self.does = ActionsLabel()
        self.best = label("aside")
        self.clock = label("clock")
        self.card = Card()
        self.mirror = Mirror()
        self.message = label("message")
        self.row = Row()
        self.best.setWordWrap(False)
        self.title.setFixedHeight(42)
        self.title.setMinimumWidth(1)  # a long name must not widen the window
        self.message.setMinimumSize(1, 26)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._colour = theme.PAPER

        heading = QHBoxLayout()
        heading.setSpacing(16)
        heading.addWidget(self.title)
        heading.addWidget(self.does, 1)
        heading.addWidget(self.best)
        heading.addWidget(self.clock)
        side_by_side = QHBoxLayout()
        side_by_side.setSpacing(14)
        side_by_side.addWidget(self.card)
        side_by_side.addWidget(self.mirror)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(heading)
        layout.addLayout(side_by_side, 1)
        layout.addWidget(self.message)
        layout.addWidget(self.row)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.row.set_compact(self.height() < _LOW_PX)

    def clear(self, title: str, face: Face) -> None:
        self.title.setText(title)
        self.does.show_actions(())
        self.best.clear()
        self.clock.clear()
        self.card.turn_to(face)
        self.row.mark((), 0)
        self.say("")

    def say(self, text: str, colour: QColor = theme.PAPER) -> None:
        self.message.setText(text)
        if colour != self._colour:
            self._colour = colour
            self.message.setStyleSheet(f"color: {colour.name()}")
