"""The engine: one thread that takes observations to casts. It knows no system, camera or UI."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from dataclasses import dataclass

from jutsud.actions.performer import Hooks, Performer
from jutsud.capture.feed import Feed
from jutsud.capture.frame import FPS, MAX_FPS, FrameRate
from jutsud.daemon import protocol
from jutsud.daemon.broadcast import Subscriber
from jutsud.daemon.mailbox import Mailbox
from jutsud.daemon.modes import DrillTarget, Modes
from jutsud.daemon.reporter import Reporter
from jutsud.daemon.setup import Setup, camera_of
from jutsud.daemon.stored_pause import Pauses, load_pauses, store_pauses
from jutsud.daemon.vision_thread import Seen, VisionThread
from jutsud.daemon.watch import Watch
from jutsud.errors import JutsudError
from jutsud.rules import Rules
from jutsud.sequence.events import Cast, Event, Miss, Release, Sign
from jutsud.table.model import Steer, Table
from jutsud.vision.observation import Observation

log = logging.getLogger(__name__)

_IDLE_TICK_S = 0.25
_ENDING_TICK_S = 0.02
_PRACTICE_TIMEOUT_S = 30.0  # for the dojo that started this daemon to connect


@dataclass(frozen=True, slots=True)
class Options:
    source: str | None = None  # in place of the table's camera
    dry_run: bool = False
    patient: bool = False  # unattended: wait for a camera that is not there at the start
    for_practice: bool = False  # end when the last practising client leaves


@dataclass(frozen=True, slots=True)
class Dependencies:
    """All that the engine needs of the world."""

    open_feed: Callable[[str | None, Callable[[], None], FrameRate], Feed]  # source, wake, rate
    names_a_file: Callable[[str], bool]
    list_cameras: Callable[[], list[str]]
    make_performer: Callable[[Table, Hooks], Performer]
    vision_executor: Executor
    record: Callable[[Observation], None] | None = None
    clock: Callable[[], float] = time.monotonic


class Engine:
    """Other threads use `mailbox`, `started`, `reload`, `stop` and the performer alone.

    Enter `performer`, then `run`.
    """

    def __init__(self, setup: Setup, dependencies: Dependencies, options: Options) -> None:
        self.dependencies = dependencies
        self.mailbox = Mailbox()
        self.started = threading.Event()  # the first frame came, or the reason why not
        self.performer = dependencies.make_performer(setup.table, self._hooks())
        self._setup = setup
        self._table, self._steers = setup.table, _steers(setup.table)
        self._options = options
        self._pauses = load_pauses()
        self._modes = Modes(paused=self._pauses.by_user)
        self._rules = Rules(setup.table, calibrated=setup.calibrated)
        self._rules.set_paused(self._pauses.by_jutsu)
        self.reporter = Reporter(self._rules.in_force, setup.table)
        self._vision = VisionThread(dependencies.vision_executor, self.mailbox.wake)
        self._rate = FrameRate()
        self._watch = Watch(
            lambda source: dependencies.open_feed(source, self.mailbox.wake, self._rate),
            dependencies.names_a_file,
            dependencies.clock,
            options.patient,
        )
        self._camera = options.source  # in place of the table's, until that changes
        self._cameras: list[str] = []
        self._record = dependencies.record
        self._practice_due_at = dependencies.clock() + _PRACTICE_TIMEOUT_S
        self._stopping = False

    def run(self) -> None:
        """Until stopped, or until a file has ended and its last keys are up."""
        if any(self._pauses):
            log.info("Still paused. `jutsud resume` ends that.")
        try:
            self.turn(0)
            while not self._stopping and (not self._watch.ended or self.performer.busy):
                self.turn(_ENDING_TICK_S if self._watch.ended else _IDLE_TICK_S)
        finally:
            self.performer.stop()  # keys first: a camera can take seconds to close
            self._watch.close()

    def turn(self, wait_s: float) -> None:
        """Does every job in the mailbox, and then attends to the newest frame."""
        self.mailbox.run_jobs(wait_s)
        self._follow_desktop()
        self._apply_modes()
        self._advance_vision()
        self._rate.fps = MAX_FPS if self.performer.steering else FPS
        status = self.status()
        self.reporter.tell_changes(self._rules.in_force, status, self._rules.progress())
        if status.state != "starting":
            self.started.set()
        if self._options.for_practice and not self._modes.practising:
            self._stopping |= self.dependencies.clock() >= self._practice_due_at

    def stop(self) -> None:
        self._stopping = True
        self.mailbox.wake()

    def reload(self, relearn: bool = False) -> None:
        """Reads the table, and if asked the lessons too. What is posted after this sees both."""
        loaded = self._vision.run(self._setup.relearn if relearn else self._setup.reload)
        self.mailbox.post(lambda: self._use_table(loaded))

    def status(self) -> protocol.Status:
        state, settings = self._state(), self._table.settings
        return protocol.Status(
            state=state,
            paused=self._modes.paused or self._rules.paused,
            trouble=(self._watch.trouble or self._setup.error) if state == "trouble" else None,
            practice=bool(self._modes.practising),
            dry_run=self._options.dry_run,
            profile=self._rules.profile,
            profile_by_hand=self._rules.profile_by_hand,
            profiles=list(self._table.profiles),
            focused_app=self.performer.focused_app,
            latched=list(self.performer.latched),
            camera=self._watch.camera or self._source() or "",
            cameras=self._cameras,
            table=str(self._setup.path),
            table_error=self._setup.error,
            missing_signs=list(self._table.missing_signs),
            overlay=settings.overlay,
            sounds=settings.sounds,
            recognizer=self._rules.recognizer,
            pid=os.getpid(),
        )

    def pause(self) -> None:
        self.performer.silence()
        log.info("Paused")
        self._modes.paused = True
        self.halt()

    def resume(self) -> None:
        if self._modes.paused or self._rules.paused:
            log.info("Resumed")
            self._modes.paused = False
            self._dispatch(self._rules.set_paused(False))
        self.performer.unsilence()
        self._apply_modes()

    def choose_profile(self, name: str) -> None:
        self._dispatch(self._rules.choose_profile(name))
        self.performer.stop()

    def know_cameras(self, names: list[str]) -> None:
        self._cameras = names

    def choose_camera(self, camera: str) -> None:
        self._camera = camera
        self.halt()

    def practise(self, client: object, drill: DrillTarget) -> None:
        self._modes.practising[client] = drill
        self.performer.stop()
        self._dispatch(self._rules.practise(True, *self._modes.drill))

    def lend(self, client: object) -> None:
        if self._modes.borrower not in (None, client):
            raise JutsudError("Another calibrate, teach or record has the camera. Let it finish.")
        log.info("Lent the camera")
        self._modes.borrower = client
        self.halt()

    def subscribe(self, subscriber: Subscriber) -> None:
        self.reporter.welcome(subscriber, self.status())

    def forget(self, client: object, subscriber: Subscriber | None) -> None:
        """A client has left, however that came about."""
        if subscriber:
            self.reporter.remove(subscriber)
        if self._modes.practising.pop(client, None):
            self._dispatch(self._rules.practise(bool(self._modes.practising), *self._modes.drill))
            self._practice_due_at = self.dependencies.clock()
        if client is self._modes.borrower:
            self._modes.borrower = None
        self._apply_modes()

    def halt(self) -> None:
        """Drops the cast under way and lets go of every key."""
        self.performer.stop()
        self._dispatch(self._rules.reset())
        self._vision.start_over()
        self._apply_modes()

    def store_pauses(self) -> None:
        self._pauses = Pauses(self._modes.paused, self._rules.paused)
        store_pauses(self._pauses)

    def _hooks(self) -> Hooks:
        post, wake = self.mailbox.post, self.mailbox.wake
        return Hooks(
            on_hotkey=lambda: post(lambda: self.resume() if self._modes.paused else self.pause()),
            on_trouble=lambda text: post(
                lambda: self.reporter.tell_error("An action failed", text)
            ),
            on_lock=lambda locked: wake(),
            on_change=wake,
        )

    def _use_table(self, loaded: Future[None]) -> None:
        loaded.result()  # a fault in loading is the engine's
        if self._setup.error:
            self.reporter.tell_error("The table was refused", self._setup.error)
            return
        before, source = self._table.settings, self._source()
        self._table = self._setup.table
        self.reporter.tell_table(self._table)
        self._steers = _steers(self._table)
        self.performer.use(self._table)
        self._dispatch(self._rules.use(self._table, calibrated=self._setup.calibrated))
        if self._table.settings.camera != before.camera:
            self._camera = None
        if (self._source(), self._table.settings.rotate) != (source, before.rotate):
            self.halt()  # the frame in hand, and the hands being followed, are of the old view
        self._apply_modes()

    def _follow_desktop(self) -> None:
        performer = self.performer
        if (locked := performer.locked) != self._modes.locked:
            log.info("The desktop is locked: the camera is off" if locked else "Unlocked")
            self._modes.locked = locked
            self.halt()
        self._dispatch(self._rules.focus(performer.focused_profile, performer.focused_app))

    def _apply_modes(self) -> None:
        """Opens or closes the camera, and stores a pause that has changed."""
        ready = self._setup.vision is not None
        self._rate.camera_fps = MAX_FPS if self._steers else FPS
        self._watch.follow(
            self._source(), ready and self._modes.wants_camera, self._table.settings.rotate
        )
        if self._pauses != (self._modes.paused, self._rules.paused):
            self.store_pauses()

    def _source(self) -> str | None:
        return self._camera or camera_of(self._table)

    def _state(self) -> protocol.State:
        if self._modes.borrower is not None:
            return "lent"
        if not self._modes.wants_camera:
            return "paused" if self._modes.paused else "locked"
        if self._watch.trouble or self._setup.vision is None:
            return "trouble"
        if self._watch.covered:
            return "covered"
        if self._rules.paused:
            return "paused_by_jutsu"
        return "watching" if self._watch.seeing else "starting"

    def _advance_vision(self) -> None:
        """Acts on what was seen in the last frame, and hands vision the next."""
        seen = self._vision.take()
        if self._vision.busy:
            return  # and with no beat, so that keys come up if vision hangs
        self.performer.beat()
        if seen:
            self._handle(seen)
        if self._watch.ended:
            return
        was_seeing = self._watch.seeing
        frame, vision = self._watch.take(), self._setup.vision
        if vision is None or not self._modes.wants_camera:
            return
        if frame is not None:
            steering, preview = self.performer.steering, self.reporter.wants_preview
            self._vision.observe(vision, frame, steering, preview, self._table.settings.rotate)
        elif self._watch.ended:
            self._dispatch(self._rules.finish())
        elif self._watch.seeing:
            self._dispatch(self._rules.tick(self._watch.t))
        elif was_seeing:
            self.halt()

    def _handle(self, seen: Seen) -> None:
        was_paused = self._rules.paused
        self._dispatch(self._rules.step(seen.observation))
        if self._rules.paused != was_paused:
            log.info("Resumed by a jutsu" if was_paused else "Paused by a jutsu")
            self.store_pauses()
        if self.performer.steering:
            self.performer.steer(seen.observation)
        try:
            if self._record:
                self._record(seen.observation)
        except OSError as error:
            self._record = None
            log.error("The trace ends here: %s", error.strerror)
            self.reporter.tell_error("The trace ends here", str(error.strerror))
        if seen.preview:
            self.reporter.publish(seen.preview)

    def _dispatch(self, events: Iterable[Event]) -> None:
        for event in events:
            practice, drill = bool(self._modes.practising), bool(self._modes.drill.jutsu)
            match event:
                case Sign():
                    self.reporter.tell_sign(event)
                case Cast(_, jutsu, focused_profile):
                    if not practice:
                        self.performer.cast(jutsu, focused_profile)
                    performed = not (practice or self._options.dry_run)
                    self.reporter.tell_cast(event, performed, practice, drill)
                case Miss():
                    self.reporter.tell_miss(event, practice, drill)
                case Release(_, jutsu):
                    self.performer.release(jutsu)


def _steers(table: Table) -> bool:
    return any(isinstance(step, Steer) for jutsu in table.all_jutsus() for step in jutsu.do)
