"""The window's link to the daemon: starts it, follows it, and keeps it from pressing keys."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from jutsud.daemon.client import Client, NotRunningError
from jutsud.daemon.launch import start_in_background
from jutsud.daemon.protocol import Event, Preview, Status
from jutsud.errors import JutsudError
from jutsud.ui.app.draft import JutsuKey
from jutsud.ui.app.practice_daemon import PracticeDaemon, is_daemon_running
from jutsud.ui.link import EventStream, Remote, Worker
from jutsud.ui.words import why_no_picture

_RETRY_WHILE_STARTING_MS = 100
_RETRY_WHILE_STOPPED_MS = 1000


class DaemonLink(QObject):
    received = Signal(object)  # every event, pictures too while they are wanted
    changed = Signal()  # `status`, `is_starting` or `failure`
    lost = Signal()

    def __init__(self, options: Sequence[str] = (), own: PracticeDaemon | None = None) -> None:
        super().__init__()
        self.status: Status | None = None  # None while no daemon answers
        self.is_starting = False
        self.has_run = False
        self.failure = ""  # why the last start failed
        self.own = own
        self.remote = Remote(self)
        self._options = options
        self._starter = Worker(self)
        self._events: EventStream | None = None
        self._pictures: EventStream | None = None
        self._wants_pictures = False
        self._wants_silence = False
        self._drill: JutsuKey | None = None
        self._told: tuple[bool, JutsuKey | None] = (False, None)
        self._silencer: Client | None = None  # for the remote's thread alone
        self._retry = QTimer(self, singleShot=True)
        self._retry.timeout.connect(self.follow)

    def follow(self) -> None:
        """From now on, whichever daemon runs."""
        self._events = EventStream()
        self._events.received.connect(self._take)
        self._events.lost.connect(self._lose)
        self._events.start()

    def start(self, then: Callable[[], object] | None = None) -> None:
        """If one that presses keys cannot run, one that only practises takes its place."""
        if self.is_starting:
            return
        own, self.own = self.own, None
        self.is_starting, self.failure = True, ""
        self.changed.emit()
        if self._retry.isActive():
            self._retry.start(_RETRY_WHILE_STARTING_MS)
        self._starter.run(
            partial(self._launch, own),
            lambda outcome: self._started(*outcome, then),
            lambda failure: self._started(failure, None, then),
        )

    def want_pictures(self, wanted: bool) -> None:
        self._wants_pictures = wanted
        self._apply()

    def silence(self, wanted: bool, drill: JutsuKey | None = None) -> None:
        """While silent, signs are read and nothing is pressed. A drill is then the only jutsu."""
        self._wants_silence, self._drill = wanted, drill
        self._apply()

    def close(self) -> None:
        self._retry.stop()
        if self._events:
            self._events.close()
        self.status = None
        self._apply()
        self.remote.finish()

    def _launch(self, replaced: PracticeDaemon | None) -> tuple[str, PracticeDaemon | None]:
        if replaced:
            with suppress(JutsudError):
                replaced.stop()
        try:
            if not is_daemon_running():
                start_in_background(self._options)
        except JutsudError as error:
            if not is_daemon_running():  # or another start was quicker
                with suppress(JutsudError):
                    return str(error), PracticeDaemon(self._options)
                return str(error), None
        return "", None

    def _started(
        self, failure: str, own: PracticeDaemon | None, then: Callable[[], object] | None
    ) -> None:
        self.is_starting, self.has_run = False, True
        self.failure, self.own = failure, own
        self._apply()
        self.changed.emit()
        if then and not failure:
            then()

    def _take(self, event: Event) -> None:
        if isinstance(event, Status):
            self.status, self.has_run = event, True
            if not event.dry_run:
                self.failure = ""
            self._apply()
            self.changed.emit()
        self.received.emit(event)

    def _take_picture(self, event: Event) -> None:
        # Pictures come by another connection, so one can arrive after the camera went off.
        is_on = self._pictures and self.status and not why_no_picture(self.status)
        if isinstance(event, Preview) and is_on:
            self.received.emit(event)

    def _lose(self) -> None:
        was_running, self.status = self.status is not None, None
        self._apply()
        self._retry.start(_RETRY_WHILE_STARTING_MS if self.is_starting else _RETRY_WHILE_STOPPED_MS)
        if was_running:
            self.changed.emit()
            self.lost.emit()

    def _apply(self) -> None:
        is_running = self.status is not None
        if is_running and self._wants_pictures and not self._pictures:
            self._pictures = EventStream(preview=True)
            self._pictures.received.connect(self._take_picture)
            self._pictures.start()
        elif self._pictures and not (is_running and self._wants_pictures):
            self._pictures.close()
            self._pictures = None
        # A practice daemon ends with its last practising client, so it is never let go of.
        is_ours = self.own is not None or (self.is_starting and self._is_dry())
        is_silent = is_running and (self._wants_silence or is_ours)
        wanted = (is_silent, self._drill if is_silent else None)
        if wanted != self._told:
            self._told = wanted
            self.remote.run(partial(self._tell, *wanted))

    def _is_dry(self) -> bool:
        return self.status is not None and self.status.dry_run

    def _tell(self, is_silent: bool, drill: JutsuKey | None) -> None:
        if not is_silent:
            if self._silencer:
                self._silencer.close()
            self._silencer = None
            return
        with suppress(NotRunningError):
            self._silencer = self._silencer or Client()
            profile, name = drill or (None, None)
            self._silencer.practise(name, profile)
