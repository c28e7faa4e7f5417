"""The real engine, caster, table loader and performer, between a fake camera and fake keys."""

from collections import deque
from concurrent.futures import Executor, Future

import numpy as np

from jutsud.actions.desktop import Desktop
from jutsud.actions.dry_run import DryRun
from jutsud.actions.focus import Focus
from jutsud.actions.lock import ScreenLock
from jutsud.actions.performer import Performer
from jutsud.capture.frame import Frame
from jutsud.daemon.engine import Dependencies, Engine, Options
from jutsud.daemon.setup import Setup
from jutsud.vision.observation import Box, Observation
from tests.daemon.waiting import eventually

TABLE = """\
settings: {recognizer: mlp, press_time: 1ms}
jutsus:
  clone: {signs: [ram, snake, tiger], do: [{key: 2}]}
  guard: {signs: [fist], do: [{hold: q}]}
  seal: {signs: [boar, rat], do: [{pause: toggle}]}
profiles:
  storm:
    jutsus:
      dash: {signs: [ox, hare], do: [{key: w}], cooldown: 60s}
"""
_IMAGE = np.zeros((48, 64, 3), np.uint8)


class Keys(DryRun):
    def __init__(self):
        self.pressed, self.down = [], set()

    def send(self, switch, down):
        if down:
            self.pressed.append(switch.code)
        (self.down.add if down else self.down.discard)(switch.code)


class Lock(ScreenLock):
    locked = False

    def is_locked(self):
        return self.locked


class AtOnce(Executor):
    """Does vision's work on the caller's thread."""

    def submit(self, job):
        done = Future()
        done.set_result(job())
        return done


class Camera:
    slow = False

    def __init__(self, source):
        self.source, self.open, self.waiting = source, True, deque()

    def take(self):
        news = self.waiting.popleft() if self.waiting else None
        if isinstance(news, Exception):
            raise news
        return news

    def close(self):
        self.open = False


class Rig:
    """Also plays the part of vision, which reads whatever sign the test is showing."""

    # A performer that hears no beat for a while lets go of its keys, whatever the test did.
    beats = False

    def __init__(self, table, record=None, executor=None, **options):
        self.table, self.keys, self.now, self.sign = table, Keys(), 0.0, None
        self.camera, self.visions_loaded, self.resets = None, 0, 0
        self.threaded = False  # true while the engine runs by itself
        setup = Setup(table, self._load_vision)
        setup.reload()
        self.lock = Lock()
        desktop = Desktop(self.keys, self.keys, Focus(), lock=self.lock)
        dependencies = Dependencies(
            open_feed=self._open,
            names_a_file=lambda source: source.endswith(".mp4"),
            list_cameras=lambda: ["Byakugan"],
            make_performer=lambda table, hooks: self._performer(desktop, table, hooks),
            vision_executor=executor or AtOnce(),
            record=record,
            clock=lambda: self.now,
        )
        self.engine = Engine(setup, dependencies, Options(**options))

    def _performer(self, desktop, table, hooks):
        self.hooks = hooks
        performer = Performer(desktop, table, hooks)
        if not self.beats:
            performer.beat = lambda: None
        return performer

    def _load_vision(self, models):
        self.visions_loaded += 1
        return self

    def _open(self, source, wake, rate):
        self.camera, self.rate = Camera(source), rate
        return self.camera

    def observe(self, frame):
        if self.sign is None:
            return Observation(frame.t)
        return Observation(frame.t, Box(0.5, 0.5, 0.2, 0.2), scores={self.sign: 0.95})

    def cut_and_read(self, image):
        return None

    def reset(self):
        self.resets += 1

    def show(self, signs, frames=5):
        """`-` is hands down."""
        for sign in signs.split():
            self.sign = None if sign == "-" else sign
            for _ in range(frames):
                self.now += 0.1
                self.camera.waiting.append(Frame(self.now, _IMAGE))
                self.turn()

    def turn(self):
        """Twice: once to hand vision the frame, and once to take what it saw."""
        for _ in range(2):
            self.engine.mailbox.call(lambda: None) if self.threaded else self.engine.turn(0)

    def reload(self, text=None, relearn=False):
        if text is not None:
            self.table.write_text(text)
        self.engine.reload(relearn)
        self.turn()

    def pressed(self):
        """Once the performer has done all that it was given."""
        eventually(lambda: not self.engine.performer.busy)
        return self.keys.pressed

    def hold_q(self):
        self.show("fist")
        eventually(lambda: self.keys.down == {"q"})

    def reaches(self, state):
        eventually(lambda: self.engine.turn(0) or self.engine.status().state == state)
