"""The daemon's socket and other slow work, kept off the thread that draws."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from jutsud.daemon.client import Client, NotRunningError
from jutsud.errors import JutsudError
from jutsud.table.files import open_in_editor

_CLOSING_S = 0.2

_Result = TypeVar("_Result")


class EventStream(QObject):
    """The daemon's events, as signals. Make a new one for each subscription."""

    received = Signal(object)
    lost = Signal()

    def __init__(self, preview: bool = False) -> None:
        super().__init__()
        self._preview = preview
        self._closed = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._read, name="events", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self.blockSignals(True)

    def _read(self) -> None:
        # Only a stream of pictures has to end at once. Another sleeps until something happens.
        timeout_s = _CLOSING_S if self._preview else None
        try:
            with Client() as client:
                client.subscribe(self._preview)
                while not self._closed.is_set():
                    if (event := client.next_event(timeout_s)) is not None:
                        self.received.emit(event)
        except JutsudError:
            self.lost.emit()


class Worker(QObject):
    """Does jobs in order on a thread of its own, and answers on the thread that draws.

    Once its parent is deleted it answers no more.
    """

    failed = Signal(str)
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "worker")
        self._finished.connect(self._answer)

    def run(
        self,
        job: Callable[[], _Result],
        done: Callable[[_Result], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """An error's text goes to `failed`, or else to the signal of that name."""
        self._thread.submit(self._do, job, done, failed or self.failed.emit)

    def finish(self) -> None:
        """Returns once every job is done."""
        self._thread.submit(lambda: None).result()

    def _do(
        self,
        job: Callable[[], _Result],
        done: Callable[[_Result], object] | None,
        failed: Callable[[str], object],
    ) -> None:
        try:
            result = job()
        except Exception as error:  # the executor would keep it to itself
            is_explained = isinstance(error, JutsudError | OSError)
            text = str(error) if is_explained else f"Something went wrong: {error!r}"
            self._finished.emit(partial(failed, text))
        else:
            if done:
                self._finished.emit(partial(done, result))

    def _answer(self, call: Callable[[], object]) -> None:
        call()


class Remote(Worker):
    """Sends commands in order. What they change comes back through an `EventStream`."""

    def ask(self, command: Callable[[Client], object]) -> None:
        def send() -> None:
            with suppress(NotRunningError), Client() as client:  # the stream reports that
                command(client)

        self.run(send)


def open_table_file(path: Path, failed: Callable[[str], object]) -> None:
    """`failed` is called on a thread of its own, which waits for as long as the editor does."""

    def edit() -> None:
        try:
            open_in_editor(path)
        except JutsudError as error:
            failed(str(error))

    threading.Thread(target=edit, name="editor", daemon=True).start()
