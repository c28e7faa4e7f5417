"""The window: turns the pages, and keeps the daemon silent while it has the focus."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from jutsud.daemon.client import Client
from jutsud.daemon.protocol import Event, Notice, Recent
from jutsud.table.editing import TableEditor
from jutsud.ui import preferences, single, theme
from jutsud.ui.app.bar import TABS, Bar
from jutsud.ui.app.camera import CameraPage
from jutsud.ui.app.daemon_link import DaemonLink
from jutsud.ui.app.dojo import DojoPage
from jutsud.ui.app.draft import Draft, JutsuKey
from jutsud.ui.app.editor import EditorPage
from jutsud.ui.app.games import GamesPage
from jutsud.ui.app.history import History
from jutsud.ui.app.jutsus import JutsusPage
from jutsud.ui.app.lesson import LessonPage
from jutsud.ui.app.library import LibraryPage
from jutsud.ui.app.page import Page, Shell
from jutsud.ui.app.recent import RecentPage
from jutsud.ui.app.settings import SettingsPage
from jutsud.ui.app.sign_name import ask_sign_name
from jutsud.ui.app.system import copy_choice
from jutsud.ui.app.table_link import TableLink
from jutsud.ui.app.welcome import WelcomePage
from jutsud.ui.application import bring_to_front
from jutsud.ui.layouts import column, order_tabs, scrolling
from jutsud.ui.link import open_table_file
from jutsud.ui.widgets import Banner, ask
from jutsud.ui.words import plain, readable, sentence

PAGES: Mapping[str, Callable[[Shell], Page]] = {
    "welcome": WelcomePage,
    "jutsus": JutsusPage,
    "editor": EditorPage,
    "library": LibraryPage,
    "dojo": DojoPage,
    "lesson": LessonPage,
    "games": GamesPage,
    "recent": RecentPage,
    "camera": CameraPage,
    "settings": SettingsPage,
}
_TAB_OF = {"editor": "jutsus", "library": "jutsus", "lesson": "dojo"}
# Streamers' captures find a window by its title.
_TITLES = {"jutsus": "jutsud", "camera": "jutsud preview"}
_USUAL_SIZE = QSize(1160, 668)
_FRAME = QSize(16, 40)  # room for the title bar and the borders
_TOAST_MS = 8000

_Kind = TypeVar("_Kind", bound=Page)


class MainWindow(QWidget):
    closed = Signal()
    _complained = Signal(str)

    def __init__(self, daemon: DaemonLink) -> None:
        super().__init__()
        self.setObjectName("window")
        self.setStyleSheet(theme.WINDOW_STYLE)
        self.daemon = daemon
        daemon.setParent(self)
        self.table = TableLink(self)
        self.history = History()
        self.bar = Bar(daemon, self._go_to_tab, self.play)
        self.alert = Banner("alert")
        self.toast = Banner("toast")
        self.page = Page(self)
        self.page_name = ""
        self._pages: dict[str, Page] = {}  # made when first shown
        self._stack = QStackedWidget()
        self._is_practice = False  # `jutsud dojo`: silent wherever the focus is, until left
        self._toast_timer = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self.setLayout(column(self.bar, self.alert, (self._stack, 1), spacing=0))
        self.toast.setParent(self)
        self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self._connect()

    def _connect(self) -> None:
        self._toast_timer.timeout.connect(self.toast.hide)
        self._complained.connect(self.complain)
        self.daemon.received.connect(self._take)
        self.daemon.changed.connect(self._show_status)
        self.daemon.lost.connect(self._daemon_lost)
        self.daemon.remote.failed.connect(self.complain)
        self.table.changed.connect(self._show_table)
        self.table.failed.connect(self.complain)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.applicationStateChanged.connect(self._show_status)
        application.applicationStateChanged.connect(self._look_for_new_signs)
        for number, page in enumerate(TABS, 1):
            QShortcut(QKeySequence(f"Ctrl+{number}"), self, partial(self._go_to_tab, page))
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, self.redo)

    def obey(self, request: str) -> None:
        """One of `single`'s requests, from this process's command or from a later one."""
        if request == single.CLOSE:
            self.close()
            return
        if request == single.PRACTISE:
            self._is_practice, request = True, "dojo"
        if request in (*TABS, "welcome"):
            self.go(request)
        elif not self.page_name:
            self.go("welcome" if preferences.is_first_run() else "jutsus")
        if self.daemon.has_run and self.daemon.status is None:
            self.daemon.start()
        bring_to_front(self)
        self._show_status()

    @property
    def is_listening(self) -> bool:
        is_active = QGuiApplication.applicationState() == Qt.ApplicationState.ApplicationActive
        return self.isVisible() and (self._is_practice or (is_active and not self.isMinimized()))

    def go(self, page: str) -> None:
        self.page.leave()
        self._is_practice &= page in ("dojo", "lesson")
        if page not in self._pages:
            made = self._pages[page] = PAGES[page](self)
            made.needs_changed.connect(self._tell_daemon)
            self._stack.addWidget(scrolling(made))
        self.page, self.page_name = self._pages[page], page
        self._stack.setCurrentIndex(list(self._pages).index(page))
        self.setWindowTitle(_TITLES.get(page, f"jutsud {page}"))
        self.bar.setVisible(page != "welcome")
        self.bar.mark(_TAB_OF.get(page, page))
        self.toast.hide()
        self.page.show_table()
        self._show_status()
        order_tabs(self.page)
        self.page.enter()

    def edit(self, draft: Draft) -> None:
        editor = self._open("editor", EditorPage)
        editor.settle(lambda: editor.begin(draft))

    def practise(self, key: JutsuKey) -> None:
        self._open("dojo", DojoPage).list.choose(key)

    def calibrate(self, signs: Sequence[str] = ()) -> None:
        came_from = self.page_name
        self._open("lesson", LessonPage).calibrate(signs, partial(self.go, came_from))
        self.bar.setVisible(came_from != "welcome")

    def teach(self, name: str | None = None) -> None:
        """With no name, it asks for one."""
        if name := name or ask_sign_name(self, self.table.now.taught):
            self._teach(name)

    def show_jutsus(self, profile: str | None, name: str | None = None) -> None:
        self._open("jutsus", JutsusPage).reveal(profile, name)

    def show_game(self, profile: str) -> None:
        self._open("games", GamesPage).choose(profile)

    def open_table_file(self) -> None:
        if path := self.table.now.path:
            open_table_file(path, self._complained.emit)

    def undo(self) -> None:
        if isinstance(self.page, EditorPage):
            self.page.undo()
        elif self.table.now.can_undo:
            self.table.edit(TableEditor.undo, lambda _: self.say("Undone.", {"Redo": self.redo}))

    def redo(self) -> None:
        if self.table.now.can_redo and not isinstance(self.page, EditorPage):
            self.table.edit(TableEditor.redo, lambda _: self.say("Redone.", {"Undo": self.undo}))

    def play(self) -> None:
        def leave() -> None:
            self.daemon.remote.ask(Client.resume)
            self.close()

        self._is_practice = False
        if self.daemon.status is None or self.daemon.own:
            self.daemon.start(then=leave)
        else:
            leave()

    def say(self, text: str, choices: Mapping[str, Callable[[], object]] | None = None) -> None:
        self.toast.tell(text, choices)
        self._place_toast()
        self._toast_timer.start()

    def complain(self, message: str) -> None:
        """For an error's text, which may have been written for a terminal."""
        self.say(sentence(plain(message)), copy_choice(self, message))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.page.leave()
        if editor := self._unsaved_editor():
            event.ignore()
            self.go("editor")
            QTimer.singleShot(0, lambda: editor.settle(self.close))
            return
        self.hide()
        self.daemon.close()
        self.closed.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self._show_status()

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._place_toast()

    def _open(self, page: str, kind: type[_Kind]) -> _Kind:
        self.go(page)
        assert isinstance(self.page, kind)
        return self.page

    def _teach(self, name: str) -> None:
        came_from = self.page_name

        def bind() -> None:
            editor = self._open("editor", EditorPage)
            if came_from != "editor":
                editor.settle(lambda: editor.begin(Draft(readable(name)), taught=name))
            else:
                editor.add_sign(name)

        is_bound = came_from != "editor" and any(name in e.signs for e in self.table.now.entries)
        lessons = self._open("lesson", LessonPage)
        lessons.teach(name, None if is_bound else bind, partial(self.go, came_from))

    def _go_to_tab(self, page: str) -> None:
        """An unfinished jutsu waits under its tab."""
        self.go("editor" if page == "jutsus" and self._unsaved_editor() else page)

    def _unsaved_editor(self) -> EditorPage | None:
        editor = self._pages.get("editor")
        return editor if isinstance(editor, EditorPage) and editor.has_changes else None

    def _take(self, event: Event) -> None:
        if self.page.drill is None or isinstance(event, Recent):
            self.history.take(event)
        if isinstance(event, Notice) and event.level == "error":
            self.table.refresh()  # the daemon may have read a broken file first
            self.table.after_edits(partial(self._show_error, event))
        self.page.take(event)

    def _show_error(self, notice: Notice) -> None:
        if not self.table.now.problems:  # those have a banner
            self.complain(f"{notice.title}: {notice.text}")

    def _replace_broken_table(self) -> None:
        replacement = "last jutsus that worked" if self.table.now.entries else "starter jutsus"
        question = (
            f"Replace it with the {replacement}? The broken file is kept, under another name."
        )
        if ask(self, question, "Replace it"):
            self.table.replace_broken()

    def _look_for_new_signs(self) -> None:
        if self.is_listening:  # the player may be back from teaching one in a terminal
            self.table.refresh()

    def _daemon_lost(self) -> None:
        if self._is_practice:
            self.close()

    def _show_table(self) -> None:
        self.page.show_table()
        self._show_alert()

    def _show_status(self) -> None:
        if status := self.daemon.status:
            self.table.open(Path(status.table))
        self.bar.show_status()
        self.page.show_status()
        self._show_alert()
        self._tell_daemon()

    def _tell_daemon(self) -> None:
        self.daemon.silence(self.is_listening, self.page.drill)
        is_seen = self.isVisible() and not self.isMinimized()
        self.daemon.want_pictures(is_seen and self.page.wants_pictures)

    def _show_alert(self) -> None:
        daemon, status, now = self.daemon, self.daemon.status, self.table.now
        if now.problems:
            text = "The file of your jutsus has a mistake. Nothing is saved until it is mended."
            lines = "\n".join([text, *map(plain, now.problems)])
            choices = {
                "Open the file": self.open_table_file,
                "Replace it…": self._replace_broken_table,
            }
            self.alert.tell(lines, choices)
        elif daemon.failure:
            lead = "You can practise, but no key is pressed yet." if status else "Cannot start."
            text = f"{lead} {sentence(plain(daemon.failure))}"
            self.alert.tell(text, {**copy_choice(self, daemon.failure), "Try again": daemon.start})
        elif status is None and daemon.has_run and not daemon.is_starting:
            self.alert.tell("jutsud has stopped.", {"Start it": daemon.start})
        elif status and status.trouble and not self.page.wants_pictures:
            self.alert.tell(plain(status.trouble), {"Camera": partial(self.go, "camera")})
        else:
            self.alert.tell("")

    def _place_toast(self) -> None:
        width = min(560, self.width() - 32)
        height = max(46, self.toast.heightForWidth(width))
        self.toast.setGeometry(
            (self.width() - width) // 2, self.height() - height - 18, width, height
        )
        self.toast.raise_()
