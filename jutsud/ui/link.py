"""The daemon's socket, kept off the thread that draws."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, Signal

from jutsud.daemon.client import Client, NotRunningError
from jutsud.errors import JutsudError

_CLOSING_S = 0.2


class Feed(QObject):
    """The daemon's events, as signals. Make a new one for each subscription."""

    received = Signal(object)
    lost = Signal()

    def __init__(self, preview: bool = False, practise: bool = False) -> None:
        super().__init__()
        self._preview = preview
        self._practise = practise
        self._closed = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._read, name="feed", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self.blockSignals(True)

    def _read(self) -> None:
        # Only a window's feed is ever closed. The tray's sleeps until something happens.
        timeout_s = _CLOSING_S if self._preview else None
        try:
            with Client() as client:
                if self._practise:
                    client.practise()
                client.subscribe(self._preview)
                while not self._closed.is_set():
                    if (event := client.next_event(timeout_s)) is not None:
                        self.received.emit(event)
        except JutsudError:
            self.lost.emit()


class Remote(QObject):
    """Sends commands in order. What they change comes back through a `Feed`."""

    answered = Signal(object)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._worker = ThreadPoolExecutor(1, "remote")

    def ask(self, command: Callable[[Client], object]) -> None:
        self._worker.submit(self._send, command)

    def _send(self, command: Callable[[Client], object]) -> None:
        try:
            with Client() as client:
                self.answered.emit(command(client))
        except NotRunningError:
            pass  # the feed reports that
        except JutsudError as error:
            self.refused.emit(str(error))
