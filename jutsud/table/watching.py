"""Tells when a table has been saved."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

import watchfiles

from jutsud.errors import JutsudError
from jutsud.table.loading import read_source

_QUIET_MS = 100  # an editor's save is several writes; this long without one ends it
_LONGEST_BURST_MS = 400  # a busy neighbour, such as the log, must not put a reload off
_RECHECK_MS = 700

log = logging.getLogger(__name__)


class TableWatcher:
    """Calls on_change, on its own thread, whenever the table's bytes have changed.

    It watches folders, as an editor that saves by rename replaces the file itself. Comparing
    bytes, also after a while with no event, covers a folder that is replaced and a link that
    is pointed elsewhere. Start it before loading the table, so that no save falls between.
    """

    def __init__(self, path: Path, on_change: Callable[[], None]) -> None:
        self._path = path.absolute()
        self._on_change = on_change
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="table-watcher", daemon=True)
        self._source: bytes | None = None

    def start(self) -> None:
        self._source = self._read()
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _read(self) -> bytes | None:
        with suppress(JutsudError):
            return read_source(self._path)
        return None

    def _watch(self) -> None:
        while not self._stopped.is_set():
            try:
                self._follow_events()
            except (OSError, RuntimeError) as error:  # its folder is gone for now, say
                log.debug("Cannot watch %s: %s", self._path, error)
                self._stopped.wait(_RECHECK_MS / 1000)
                self._report_change()

    def _follow_events(self) -> None:
        files = {self._path, self._path.resolve()}
        names = {file.name for file in files}
        for _ in watchfiles.watch(
            *{file.parent for file in files},
            watch_filter=lambda _, changed: Path(changed).name in names,
            recursive=False,
            step=_QUIET_MS,
            debounce=_LONGEST_BURST_MS,
            rust_timeout=_RECHECK_MS,
            yield_on_timeout=True,
            stop_event=self._stopped,
        ):
            self._report_change()

    def _report_change(self) -> None:
        source = self._read()
        # A recheck can fall inside a save, and half a table may well be a valid one.
        while source != self._source and not self._stopped.wait(_QUIET_MS / 1000):
            earlier, source = source, self._read()
            if source == earlier:
                self._source = source
                self._on_change()
