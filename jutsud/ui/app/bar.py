"""The bar along the top: the pages, what jutsud is doing, and Play."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from jutsud.daemon.client import Client
from jutsud.ui import icons
from jutsud.ui.app.daemon_link import DaemonLink
from jutsud.ui.layouts import row
from jutsud.ui.widgets import button, label, tooltip
from jutsud.ui.words import state_words

TABS = ("jutsus", "dojo", "games", "recent", "camera", "settings")

_EMBLEM_PX = 30


class Bar(QFrame):
    def __init__(
        self, daemon: DaemonLink, go: Callable[[str], None], play: Callable[[], None]
    ) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._daemon = daemon
        self._words = ""
        self.tabs: dict[str, QPushButton] = {}
        for number, page in enumerate(TABS, 1):
            tab = self.tabs[page] = button(page.title(), partial(go, page), "tab")
            tab.setCheckable(True)
            tab.setToolTip(f"Ctrl+{number}")
        self._emblem = label(wrap=False)
        self.state = label("small", wrap=False)
        self.state.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.state.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.pause = button("Pause", self._toggle_pause)
        self.play = button("&Play", play, "main")
        self.play.setToolTip("Closes this window. jutsud keeps watching from the tray.")
        self.play.setMinimumWidth(84)
        tabs = row(*self.tabs.values(), spacing=2)
        layout = row(self._emblem, tabs, (self.state, 1), self.pause, self.play)
        layout.setContentsMargins(12, 6, 12, 6)
        self.setLayout(layout)

    def mark(self, page: str) -> None:
        for name, tab in self.tabs.items():
            tab.setChecked(name == page)

    def show_status(self) -> None:
        status = self._daemon.status
        if status is None:
            words = "Starting" if self._daemon.is_starting else "Stopped"
        elif status.state == "watching" and status.dry_run:
            words = "Watching\nPractice only"
        elif status.state == "watching" and status.practice:
            words = "Watching\nNo key is pressed here"
        else:
            words = state_words(status).replace(": ", "\n")
        self._words = words
        self._fit_words()
        icon = icons.icon(status.state if status else "starting")
        self._emblem.setPixmap(icon.pixmap(_EMBLEM_PX))
        self._emblem.setToolTip(tooltip(words))
        self._emblem.setAccessibleName(words)
        self.pause.setText("Resume" if status and status.paused else "Pause")
        self.pause.setEnabled(status is not None)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._fit_words()

    def _fit_words(self) -> None:
        """Where they would be cut, the emblem alone tells the state."""
        needed_px = self.state.fontMetrics().size(0, self._words).width()
        self.state.setText(self._words if needed_px <= self.state.width() else "")

    def _toggle_pause(self) -> None:
        is_paused = self._daemon.status and self._daemon.status.paused
        self._daemon.remote.ask(Client.resume if is_paused else Client.pause)
