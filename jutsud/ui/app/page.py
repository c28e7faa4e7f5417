"""What a page of the window is, and what it can reach."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from jutsud.daemon.protocol import Event
from jutsud.ui.app.daemon_link import DaemonLink
from jutsud.ui.app.draft import Draft, JutsuKey
from jutsud.ui.app.history import History
from jutsud.ui.app.table_link import TableLink

MARGIN_PX = 12


class Shell(Protocol):
    """The window, as its pages see it."""

    daemon: DaemonLink
    table: TableLink
    history: History

    @property
    def is_listening(self) -> bool:
        """Whether signs are meant for the window now, and not for a game."""

    def go(self, page: str) -> None: ...
    def edit(self, draft: Draft) -> None: ...
    def practise(self, key: JutsuKey) -> None: ...
    def calibrate(self, signs: Sequence[str] = ()) -> None: ...
    def teach(self, name: str | None = None) -> None: ...
    def show_jutsus(self, profile: str | None, name: str | None = None) -> None: ...
    def show_game(self, profile: str) -> None: ...
    def open_table_file(self) -> None: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...
    def play(self) -> None: ...
    def complain(self, message: str) -> None: ...
    def say(self, text: str, choices: Mapping[str, Callable[[], object]] | None = None) -> None: ...


class Page(QWidget):
    """Only the page that shows is told anything. It catches up when it is entered."""

    needs_changed = Signal()  # `wants_pictures` or `drill`

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell = shell

    @property
    def wants_pictures(self) -> bool:
        return False

    @property
    def drill(self) -> JutsuKey | None:
        return None

    def enter(self) -> None:
        """After `show_table` and `show_status`."""

    def leave(self) -> None:
        pass

    def show_table(self) -> None:
        pass

    def show_status(self) -> None:
        """The daemon's status has changed, or whether the window has the focus."""

    def take(self, event: Event) -> None:
        pass
