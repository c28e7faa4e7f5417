"""The tray icon and its menu."""

import html
import sys
import textwrap
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from jutsud.daemon.client import Client
from jutsud.daemon.protocol import Notice, Status
from jutsud.ui import icons, single
from jutsud.ui.link import Remote
from jutsud.ui.preferences import SWITCHES
from jutsud.ui.widgets import literal
from jutsud.ui.words import camera_label, plain, readable, state_words

_NOTICE_MS = 12_000
_NOTICE_LINES = 5
_LEVELS = {
    "info": QSystemTrayIcon.MessageIcon.Information,
    "warning": QSystemTrayIcon.MessageIcon.Warning,
    "error": QSystemTrayIcon.MessageIcon.Critical,
}


def _notices_are_markup() -> bool:
    """Qt hands the text to such a desktop as it is. Its own balloons are plain text."""
    if sys.platform != "linux":
        return False
    from PySide6.QtDBus import QDBusConnection

    bus = QDBusConnection.sessionBus()
    watcher = "org.kde.StatusNotifierWatcher"
    return bus.isConnected() and bool(bus.interface().isServiceRegistered(watcher).value())


class _Choices(QMenu):
    """One of several. Rebuilt only when they change, as it may be open at the time."""

    def __init__(self, title: str, choose: Callable[[str], object]) -> None:
        super().__init__(title)
        self._group = QActionGroup(self)
        self._group.triggered.connect(lambda action: choose(action.data()))
        self._labels: Mapping[str, str] = {}

    def offer(self, labels: Mapping[str, str], chosen: str) -> None:
        if labels != self._labels:
            self._labels = labels
            self.clear()
            for value, text in labels.items():
                action = self._group.addAction(self.addAction(literal(text)))
                action.setCheckable(True)
                action.setData(value)
        for action in self.actions():
            action.setChecked(action.data() == chosen)


class Tray(QSystemTrayIcon):
    window_asked = Signal(str)  # a page of it, or `single.RAISE`
    setting_chosen = Signal(str, object)
    edit_asked = Signal()
    arranging_asked = Signal()
    quit_asked = Signal()

    def __init__(self, remote: Remote) -> None:
        super().__init__(icons.icon("starting"))
        self._remote = remote
        self._status = Status("starting")
        self._notice_clicked: Callable[[], object] | None = None
        self._profiles = _Choices("Profile", self._choose_profile)
        self._cameras = _Choices("Camera", partial(self._set, "camera"))

        menu = self._menu = QMenu()
        self._state = menu.addAction("")
        self._problem = menu.addAction("", self._repeat_problem)
        self._state.setEnabled(False)
        menu.addSeparator()
        menu.setDefaultAction(menu.addAction("Open jutsud", partial(self._open, single.RAISE)))
        self._pause = menu.addAction("", self._toggle_pause)
        menu.addMenu(self._profiles)
        menu.addMenu(self._cameras)
        menu.addAction("Edit table", self.edit_asked.emit)
        menu.addSeparator()
        self._switches = {switch: menu.addAction(readable(switch)) for switch in SWITCHES}
        for switch, action in self._switches.items():
            action.setCheckable(True)
            action.triggered.connect(lambda on, switch=switch: self._set(switch, on))
        menu.addAction("Move the overlay…", self.arranging_asked.emit)
        menu.addSeparator()
        menu.addAction("Preview", partial(self._open, "camera"))
        menu.addAction("Dojo", partial(self._open, "dojo"))
        menu.addSeparator()
        menu.addAction("Quit", self.quit_asked.emit)
        menu.aboutToShow.connect(lambda: remote.ask(Client.find_cameras))
        self.setContextMenu(menu)
        self.activated.connect(self._clicked)
        self.messageClicked.connect(lambda: self._notice_clicked and self._notice_clicked())

    def reflect(self, status: Status) -> None:
        self._status = status
        words = state_words(status)
        if status.state == "watching" and (status.practice or status.dry_run):
            words += ": a dry run" if status.dry_run else ": its window is in use"
            words += ", nothing is pressed"
        self.setIcon(icons.icon(status.state))
        self.setToolTip(f"jutsud\n{words}")  # fixed words alone: some desktops read it as markup
        self._state.setText(words)
        self._problem.setText(literal(plain(status.trouble or "The table has errors…")))
        self._problem.setVisible(bool(status.trouble or status.table_error))
        self._pause.setText("Resume" if status.paused else "Pause")

        following = "" if status.profile_by_hand or not status.profile else f" ({status.profile})"
        profiles = {"auto": f"Follow the focus{following}"} | {p: p for p in status.profiles}
        self._profiles.offer(profiles, (status.profile_by_hand and status.profile) or "auto")
        cameras = {name: name for name in status.cameras}
        if status.camera:
            cameras.setdefault(status.camera, camera_label(status.camera))
        self._cameras.offer(cameras, status.camera)
        for switch, action in self._switches.items():
            action.setChecked(getattr(status, switch))

    def notify(self, notice: Notice, clicked: Callable[[], object] | None = None) -> None:
        lines = [textwrap.shorten(line, 400, placeholder="…") for line in notice.text.splitlines()]
        if len(lines) > _NOTICE_LINES:
            lines[_NOTICE_LINES - 1 :] = [f"and {len(lines) - _NOTICE_LINES + 1} more"]
        text = "\n".join(lines)
        if _notices_are_markup():
            text = html.escape(text, quote=False)
        self._notice_clicked = clicked
        self.showMessage(notice.title, text, _LEVELS[notice.level], _NOTICE_MS)

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        # On macOS a click opens the menu.
        if reason == QSystemTrayIcon.ActivationReason.Trigger and sys.platform != "darwin":
            self._open(single.RAISE)

    def _repeat_problem(self) -> None:
        problem = self._status.trouble or self._status.table_error or ""
        self.notify(Notice("jutsud", plain(problem), "error"))

    def _toggle_pause(self) -> None:
        self._remote.ask(Client.resume if self._status.paused else Client.pause)

    def _open(self, request: str) -> None:
        self.window_asked.emit(request)

    def _choose_profile(self, name: str) -> None:
        self._remote.ask(lambda client: client.choose_profile(name))
        self.reflect(self._status)  # the tick moves when the daemon agrees

    def _set(self, setting: str, value: object) -> None:
        self.reflect(self._status)
        self.setting_chosen.emit(setting, value)
