"""The real feed, vision thread and engine together, with frames coming faster than vision."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from jutsud.capture.feed import Feed
from jutsud.capture.frame import Frame
from jutsud.daemon.client import Client
from tests.daemon.rig import TABLE, Rig
from tests.daemon.test_server import running
from tests.daemon.waiting import eventually


class Starved(Rig):
    """Vision gets the CPU only while `cpu` is set."""

    beats = True

    def __init__(self, table, executor):
        self.cpu, self.stuck, self.frames_sent = threading.Event(), threading.Event(), 0
        self.cpu.set()
        super().__init__(table, executor=executor)

    def _open(self, source, wake, rate):
        return Feed(self._frames, wake)

    def _frames(self):
        while True:
            self.frames_sent += 1
            time.sleep(0.002)
            yield Frame(self.frames_sent / 100, np.zeros((48, 64, 3), np.uint8))

    def observe(self, frame):
        if not self.cpu.is_set():
            self.stuck.set()
            self.cpu.wait()
        return super().observe(frame)

    def starve(self):
        self.cpu.clear()
        assert self.stuck.wait(60)


@pytest.fixture
def starved(tmp_path):
    (tmp_path / "table.yaml").write_text(TABLE)
    with ThreadPoolExecutor(1) as executor:
        rig = Starved(tmp_path / "table.yaml", executor)
        with rig.engine.performer, running(rig):
            rig.sign = "fist"
            eventually(lambda: rig.keys.pressed == ["q"])
            rig.starve()
            yield rig
            rig.cpu.set()


def test_commands_answer_and_nothing_piles_up_while_vision_gets_no_cpu(starved):
    sent = starved.frames_sent
    eventually(lambda: starved.frames_sent > sent + 100)
    assert len(starved.engine.mailbox) <= 3  # a wake from each other thread
    with Client() as client:
        assert client.pause().state == "paused"
        assert client.choose_profile("storm").profile == "storm"


def test_the_hotkey_pauses_and_the_frame_in_hand_casts_nothing(starved):
    starved.hooks.on_hotkey()
    eventually(lambda: starved.engine.mailbox.call(starved.engine.status).paused)
    starved.cpu.set()
    starved.turn()
    eventually(lambda: not starved.keys.down)
    assert starved.pressed() == ["q"]


def test_keys_come_up_when_vision_hangs(starved):
    eventually(lambda: not starved.keys.down)
