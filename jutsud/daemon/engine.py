"""The engine: one thread that takes frames to casts. It knows no system, camera or UI."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from jutsud.actions.performer import Hooks, Performer
from jutsud.capture.frame import Frame
from jutsud.daemon import protocol
from jutsud.daemon.broadcast import Broadcast, Subscriber
from jutsud.daemon.mailbox import Mailbox
from jutsud.daemon.modes import Modes
from jutsud.daemon.preview import pack_preview
from jutsud.daemon.reports import pack_jutsus, pack_progress
from jutsud.daemon.setup import Setup
from jutsud.daemon.watch import Feed, Watch
from jutsud.errors import JutsudError
from jutsud.sequence.caster import Caster
from jutsud.sequence.events import Cast, Event, Release, Sign
from jutsud.table.model import Jutsu, Settings, Table
from jutsud.vision.observation import Observation

log = logging.getLogger(__name__)

_IDLE_TICK_S = 0.25
_ENDING_TICK_S = 0.02
_PRACTICE_PATIENCE_S = 30.0  # for the dojo that started this daemon to connect


@dataclass(frozen=True, slots=True)
class Options:
    source: str | None = None  # in place of the table's camera
    dry_run: bool = False
    patient: bool = False  # unattended: wait for a camera that is not there at the start
    for_practice: bool = False  # end when the last practising client leaves


@dataclass(frozen=True, slots=True)
class Outside:
    """All that the engine needs of the world."""

    open_feed: Callable[[str, Callable[[], None]], Feed]  # with a call that wakes the engine
    names_a_file: Callable[[str], bool]
    list_cameras: Callable[[], list[str]]
    make_performer: Callable[[Table, Hooks], Performer]
    make_caster: Callable[[Settings, Iterable[Jutsu], Path], Caster] = Caster
    record: Callable[[Observation], None] | None = None
    clock: Callable[[], float] = time.monotonic


class Engine:
    """Other threads use `mailbox`, `started` and `stop` alone. Enter `performer`, then `run`."""

    def __init__(self, setup: Setup, outside: Outside, options: Options, mailbox: Mailbox) -> None:
        self.outside = outside
        self.mailbox = mailbox
        self.started = threading.Event()  # the first frame came, or the reason why not
        self.performer = outside.make_performer(setup.table, self._hooks())
        self._setup = setup
        self._options = options
        self._modes = Modes()
        self._broadcast = Broadcast()
        self._watch = Watch(
            lambda source: outside.open_feed(source, self.mailbox.wake),
            outside.names_a_file,
            outside.clock,
            options.patient,
        )
        self._caster = outside.make_caster(setup.table.settings, (), setup.models)
        self._in_force: tuple[Jutsu, ...] = ()
        self._chosen_camera: str | None = None
        self._cameras: list[str] = []
        self._told_status: protocol.Status | None = None
        self._told_progress = protocol.Progress()
        self._record = outside.record
        self._practice_due_at = outside.clock() + _PRACTICE_PATIENCE_S
        self._stopping = False

    def run(self) -> None:
        """Until stopped, or until a file has ended and its last keys are up."""
        try:
            self.settle()
            while not self._stopping and (not self._watch.ended or self.performer.busy):
                self.turn(_ENDING_TICK_S if self._watch.ended else _IDLE_TICK_S)
        finally:
            self.performer.stop()  # keys first: a camera can take seconds to close
            self._watch.close()

    def turn(self, wait_s: float) -> None:
        """Does one job from the mailbox, and the newest frame if there is one."""
        if job := self.mailbox.take(wait_s):
            job()
        if not self._watch.ended:
            self._look()
        self._tell()
        if self._options.for_practice and not self._modes.practising:
            self._stopping |= self.outside.clock() >= self._practice_due_at

    def stop(self) -> None:
        self._stopping = True
        self.mailbox.wake()

    def status(self) -> protocol.Status:
        table, profile = self._setup.table, self.performer.profile
        state = self._state()
        return protocol.Status(
            state=state,
            paused=self._modes.paused_by is not None,
            trouble=(self._watch.trouble or self._setup.error) if state == "trouble" else None,
            practice=bool(self._modes.practising),
            dry_run=self._options.dry_run,
            profile=profile.name,
            profile_by_hand=profile.by_hand,
            profiles=list(table.profiles),
            camera=self._source(),
            cameras=self._cameras,
            table=str(self._setup.path),
            table_error=self._setup.error,
            overlay=table.settings.overlay,
            sounds=table.settings.sounds,
            recognizer=self._caster.recognizer,
            pid=os.getpid(),
        )

    def pause(self) -> None:
        log.info("Paused")
        self._modes.paused_by = "user"
        self.halt()
        self.settle()

    def resume(self) -> None:
        if self._modes.paused_by:
            log.info("Resumed")
            self._modes.paused_by = None
            self.settle()

    def choose_profile(self, name: str) -> None:
        self.performer.choose_profile(name)
        self.settle()

    def know_cameras(self, names: list[str]) -> None:
        self._cameras = names

    def choose_camera(self, camera: str) -> None:
        self._chosen_camera = camera
        self.halt()
        self.settle()

    def reload(self) -> None:
        before = self._setup.table.settings
        self._setup.reload()
        if self._setup.error:
            self.notify("The table was refused", self._setup.error)
            return
        table = self._setup.table
        self.performer.use(table)
        if table.settings != before:  # else cooldowns last, and a held sign is not cast anew
            self._caster = self.outside.make_caster(
                table.settings, self._in_force, self._setup.models
            )
        if table.settings.camera != before.camera:
            self._chosen_camera = None
        self.settle()

    def relearn(self) -> None:
        self.halt()  # refitting can take seconds, with no frame to release a key
        self._setup.relearn()
        self.reload()

    def practise(self, client: object) -> None:
        self._modes.practising.add(client)
        self.halt()
        self.settle()

    def lend(self, client: object) -> None:
        if self._modes.borrower not in (None, client):
            raise JutsudError("Another calibrate, teach or record has the camera. Let it finish.")
        log.info("Lent the camera")
        self._modes.borrower = client
        self.halt()
        self.settle()

    def subscribe(self, subscriber: Subscriber) -> None:
        self._broadcast.add(subscriber, self.status(), pack_jutsus(self._in_force))

    def forget(self, client: object, subscriber: Subscriber | None) -> None:
        """A client has left, however that came about."""
        if subscriber:
            self._broadcast.remove(subscriber)
        if client in self._modes.practising:
            self._modes.practising.remove(client)
            # Signs made in practice must not count towards a real cast. One still held stays spent.
            self._dispatch(self._caster.use(self._in_force))
            self._practice_due_at = self.outside.clock()
        if client is self._modes.borrower:
            self._modes.borrower = None
        self.settle()

    def halt(self) -> None:
        """Drops the cast under way and lets go of every key."""
        self.performer.stop()
        self._caster.reset()
        if self._setup.vision:
            self._setup.vision.reset()

    def settle(self) -> None:
        """Brings the jutsus in force and the camera into line with the modes and the table."""
        jutsus = self._setup.table.active(self.performer.profile.name)
        if self._modes.resuming_only:
            jutsus = tuple(jutsu for jutsu in jutsus if jutsu.resumes)
        if jutsus != self._in_force:
            self._in_force = jutsus
            self._dispatch(self._caster.use(jutsus))
            self._broadcast.publish(pack_jutsus(self._in_force))
        ready = self._setup.vision is not None
        self._watch.follow(self._source(), ready and self._modes.wants_camera)

    def notify(self, title: str, text: str) -> None:
        self._broadcast.publish(protocol.Notice(title, text, "error"))

    def _hooks(self) -> Hooks:
        post = self.mailbox.post
        return Hooks(
            on_profile=lambda: post(self.settle),
            on_pause=lambda mode: post(lambda: self._pause_by_jutsu(mode)),
            on_hotkey=lambda: post(self._toggle_pause),
            on_trouble=lambda text: post(lambda: self.notify("An action failed", text)),
        )

    def _toggle_pause(self) -> None:
        if self._modes.paused_by == "user":
            self.resume()
        else:
            self.pause()

    def _pause_by_jutsu(self, mode: str) -> None:
        self._modes.obey_jutsu(mode)
        log.info("Paused by a jutsu" if self._modes.paused_by else "Resumed by a jutsu")
        self.settle()

    def _source(self) -> str:
        settings = self._setup.table.settings
        return self._chosen_camera or self._options.source or str(settings.camera)

    def _state(self) -> protocol.State:
        if not self._modes.wants_camera:
            return "paused" if self._modes.borrower is None else "lent"
        if self._watch.trouble or self._setup.vision is None:
            return "trouble"
        if self._modes.paused_by:
            return "paused_by_jutsu"
        return "watching" if self._watch.seeing else "starting"

    def _look(self) -> None:
        was_seeing = self._watch.seeing
        frame = self._watch.take()
        if not self._modes.wants_camera:
            return
        if frame is not None:
            self._handle(frame)
        elif self._watch.ended:
            self._dispatch(self._caster.finish())
        elif self._watch.seeing:
            self._dispatch(self._caster.tick(self._watch.t))
        elif was_seeing:
            self.halt()

    def _handle(self, frame: Frame) -> None:
        assert self._setup.vision is not None  # or no source would have been opened
        seen = self._setup.vision.observe(frame)
        self._dispatch(self._caster.step(seen))
        try:
            if self._record:
                self._record(seen)
        except OSError as error:
            self._record = None
            log.error("The trace ends here: %s", error.strerror)
            self.notify("The trace ends here", str(error.strerror))
        if self._broadcast.wants_preview:
            self._broadcast.publish(pack_preview(frame, seen))

    def _dispatch(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case Sign(t, sign):
                    self._broadcast.publish(protocol.SignSeen(t, sign))
                case Cast(t, jutsu):
                    for_real = not self._modes.practising
                    log.info("Cast %s%s", jutsu.name, "" if for_real else " in practice")
                    if for_real:
                        self.performer.cast(jutsu)
                    performed = for_real and not self._options.dry_run
                    self._broadcast.publish(protocol.JutsuCast(t, jutsu.name, performed))
                case Release(_, jutsu):
                    self.performer.release(jutsu)

    def _tell(self) -> None:
        if (status := self.status()) != self._told_status:
            self._told_status = status
            self._broadcast.publish(status)
            if status.state != "starting":
                self.started.set()
        if (progress := pack_progress(self._caster.progress())) != self._told_progress:
            self._told_progress = progress
            self._broadcast.publish(progress)
