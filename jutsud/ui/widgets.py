"""The controls that every page is built from, in the theme's look and each with a name."""

import html
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QListView,
    QListWidget,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from jutsud.ui import brush, theme
from jutsud.ui.layouts import Part, box, clear_layout, column, row


def label(role: str = "", text: str = "", wrap: bool | None = None) -> QLabel:
    """Plain text, whatever it holds. `role` picks its look in the theme."""
    wrap = role not in ("clock", "heading") if wrap is None else wrap
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setObjectName(role)
    return widget


def announce(widget: QLabel, text: str) -> None:
    """Sets the text, and has a screen reader say it."""
    if text != widget.text():
        widget.setText(text)
        if text and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleEvent(widget, QAccessible.Event.Alert))


def restyle(widget: QWidget, role: str) -> None:
    if role != widget.objectName():
        widget.setObjectName(role)
        widget.style().polish(widget)


def button(text: str, pressed: Callable[[], object], role: str = "", name: str = "") -> QPushButton:
    """`name` is for one whose text is a symbol, or means little by itself."""
    widget = QPushButton(text, autoDefault=True)  # so that Enter presses it, as Space does
    widget.setObjectName(role)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.clicked.connect(lambda: pressed())
    if name:
        widget.setAccessibleName(name)
        widget.setToolTip(tooltip(name))
    return widget


def text_box(name: str, hint: str = "", text: str = "") -> QLineEdit:
    widget = QLineEdit(text, placeholderText=hint, maxLength=2**20)
    widget.setAccessibleName(name)
    widget.setCursorPosition(0)
    return widget


def list_box(name: str) -> QListWidget:
    widget = QListWidget()
    set_up_list(widget, name)
    return widget


def set_up_list(view: QListView, name: str) -> None:
    """It takes the height that is left over, however little."""
    view.setAccessibleName(name)
    view.setUniformItemSizes(True)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    view.setMinimumHeight(74)


def tooltip(text: str) -> str:
    """A tooltip is always open to markup."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """On a button or in a menu, & marks a shortcut key and a tab starts a column."""
    line = " ".join(text.split())
    return (line if len(line) <= 70 else f"{line[:69]}…").replace("&", "&&")


def card(title: str, *parts: Part) -> QFrame:
    return box(column(label("heading", title), *parts, spacing=14, margin=16), "card")


def captioned(text: str, control: QWidget | QLayout, help_text: str = "") -> QHBoxLayout:
    """A line of a form."""
    words = column(label("", text), spacing=1)
    if help_text:
        words.addWidget(label("small", help_text))
    if isinstance(control, QWidget):
        control.setAccessibleName(control.accessibleName() or text)
        control.setAccessibleDescription(help_text)
    return row((words, 1), control, spacing=12)


def ask(parent: QWidget, question: str, *answers: str) -> str | None:
    """The first answer is the usual one. None if the player cancels."""
    dialog = QMessageBox(parent, text=question, textFormat=Qt.TextFormat.PlainText)
    dialog.setWindowTitle("jutsud")
    buttons = [dialog.addButton(text, QMessageBox.ButtonRole.AcceptRole) for text in answers]
    dialog.addButton("Cancel", QMessageBox.ButtonRole.RejectRole)
    restyle(buttons[0], "main")
    dialog.setDefaultButton(buttons[0])
    dialog.exec()
    chosen = dialog.clickedButton()
    dialog.deleteLater()
    return chosen.text() if chosen in buttons else None


def draw_chevron(painter: QPainter, centre: QPointF, down: float) -> None:
    painter.setPen(QPen(theme.MIST, 1.8, c=Qt.PenCapStyle.RoundCap))
    corners = (QPointF(-4, -2 * down), QPointF(0, 2 * down), QPointF(4, -2 * down))
    painter.drawPolyline(QPolygonF([centre + corner for corner in corners]))


class Title(QLabel):
    """One line that ends in dots where it has too little room, and so never widens the window."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("title")
        self.setMinimumWidth(1)

    def paintEvent(self, _: QPaintEvent) -> None:
        line = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 1
        )
        with brush.painting(self) as painter:
            painter.drawText(self.rect(), brush.LEFT, line)


class Dropdown(QComboBox):
    """One of several values, each with its words."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Mapping[Any, str], value: object = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setView(QListView())
        self.setMaxVisibleItems(16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(300)
        self._options: dict[Any, str] = {}
        self.offer(options, value)
        self.activated.connect(lambda: self.chosen.emit(self.value))

    @property
    def value(self) -> Any:
        return list(self._options)[self.currentIndex()]

    def offer(self, options: Mapping[Any, str], value: object) -> None:
        if list(options.items()) != list(self._options.items()):
            self._options = dict(options)
            self.clear()
            self.addItems(list(options.values()))
        self.select(value)

    def select(self, value: object) -> None:
        self.setCurrentIndex(list(self._options).index(value) if value in self._options else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a page must change nothing on it

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with brush.painting(self) as painter:
            draw_chevron(painter, QPointF(self.width() - 15, self.height() / 2), 1)


class OnOffSwitch(QCheckBox):
    def __init__(self, name: str, turned: Callable[[bool], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedSize(QSize(50, 30))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: turned(self.isChecked()))

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, _: QPaintEvent) -> None:
        whole, on = QRectF(self.rect()), self.isChecked()
        with brush.painting(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            if self.hasFocus():
                brush.fill_rounded(painter, whole, 15, theme.GOLD)
            track = whole.adjusted(2, 2, -2, -2)
            brush.fill_rounded(painter, track, 13, theme.DEEP_CHAKRA if on else theme.DUSK)
            knob = brush.square(QPointF(whole.width() - 15 if on else 15, 15), 18)
            brush.fill_rounded(painter, knob, 9, theme.PAPER if on else theme.MIST)


class Banner(QFrame):
    """A line of news, with a button for each thing to do about it. Hidden while it has none."""

    def __init__(self, role: str = "banner") -> None:
        super().__init__()
        self.setObjectName(role)
        self.text = label()
        self.text.setMinimumWidth(1)
        self._buttons = row()
        self._choices: dict[str, Callable[[], object]] = {}
        layout = row((self.text, 1), self._buttons)
        layout.setContentsMargins(12, 6, 8, 6)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str, choices: Mapping[str, Callable[[], object]] | None = None) -> None:
        before, self._choices = list(self._choices), dict(choices or {})
        if before != list(self._choices):
            clear_layout(self._buttons)
            for words in self._choices:
                self._buttons.addWidget(button(words, lambda w=words: self._choices[w]()))  # type: ignore[misc]
        lines = text.splitlines()
        if len(lines) > 3:
            lines[2:] = [f"and {len(lines) - 2} more"]
        self.setVisible(bool(text))
        announce(self.text, "\n".join(line[:400] for line in lines))
