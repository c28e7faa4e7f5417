"""What the preview and the dojo share."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from jutsud.ui import theme
from jutsud.ui.link import Feed


def label(role: str = "", text: str = "") -> QLabel:
    """Plain text, whatever it holds. `role` picks its look in the theme."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=role != "clock")
    widget.setObjectName(role)
    return widget


def button(text: str, pressed: Callable[[], object], role: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setObjectName(role)
    widget.clicked.connect(lambda: pressed())
    return widget


class LiveWindow(QWidget):
    """Has the daemon send pictures from when it is presented until it is closed."""

    received = Signal(object)
    closed = Signal()

    def __init__(self, title: str, practise: bool = False) -> None:
        super().__init__()
        self.setWindowTitle(title)
        self.setStyleSheet(theme.WINDOW_STYLE)
        self._is_practice = practise
        self._feed: Feed | None = None

    def present(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        if self._feed is None:
            self._feed = Feed(preview=True, practise=self._is_practice)
            self._feed.received.connect(self.received)
            self._feed.lost.connect(self.close)
            self._feed.start()

    def closeEvent(self, _: QCloseEvent) -> None:
        if self._feed is not None:
            self._feed.close()
            self._feed = None
        self.closed.emit()
