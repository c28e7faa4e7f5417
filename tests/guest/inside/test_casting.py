"""From a V4L2 camera to the kernel's key events, with nothing faked in between."""

import subprocess
import time
from pathlib import Path

from jutsud.daemon.client import Client
from jutsud.daemon.protocol import Preview
from tests.guest.inside import vivid
from tests.guest.inside.daemon import Keys
from tests.guest.inside.waiting import eventually

# As older starter tables do, it names a camera 0 that is not there.
HOLD_W = "settings: {camera: 0}\njutsus: {guard: {signs: [snake], do: {hold: w}}}"


def see_rest():
    """A sign held across an outage does not count again, so the daemon must see it let go."""
    with Client() as client:
        client.subscribe(preview=True)
        resting = 0

        def has_rested():
            nonlocal resting
            if isinstance(event := client.next_event(1), Preview):
                resting = 0 if event.scores.get("snake", 0) > 0.02 else resting + 1
            return resting >= 4

        eventually(has_rested)


def test_the_starter_table_finds_the_camera_and_casts_clone(camera, start):
    assert not Path("/dev/video0").exists()
    daemon = start()
    daemon.reaches("watching")
    keys = Keys()
    camera.play_clone()
    keys.are("+KEY_2", "-KEY_2")
    daemon.says("Cast clone")


def test_it_outlasts_a_camera_that_is_busy_slow_black_frozen_and_unplugged(camera, start):
    def casts():
        daemon.reaches("watching")
        see_rest()
        camera.show("snake")
        keys.are("+KEY_W")

    def lets_go(saying):
        keys.are("-KEY_W")
        daemon.says(saying)
        camera.show("rest")

    with subprocess.Popen(["v4l2-ctl", "-d", camera.path, "--stream-mmap", "--silent"]) as rival:
        try:
            daemon = start(HOLD_W)
            daemon.says(f"{vivid.NAME} is busy: v4l2-ctl has it")
            assert "busy" in daemon.reaches("trouble").trouble
            camera.drop_frames(True)
        finally:
            rival.terminate()
    keys = Keys()
    daemon.says("slow to start")
    time.sleep(2)
    assert daemon.ask("status").state == "starting"
    camera.drop_frames(False)
    casts()

    camera.cover()
    keys.are("-KEY_W")
    daemon.says("is covered")
    daemon.reaches("covered")
    stream = vivid.streams()
    time.sleep(6)
    assert daemon.ask("status").state == "covered"
    assert stream and vivid.streams() == stream
    camera.show("rest")
    casts()

    camera.freeze()
    lets_go("is frozen")
    casts()

    vivid.unplug()
    lets_go(f"{vivid.NAME} was unplugged")
    camera.plug_in(index=4)
    casts()

    daemon.ask("pause")
    keys.are("-KEY_W")
    eventually(lambda: not vivid.streams())
