"""A rendered hand turns the player and fires, through the daemon, in a real game."""

import os
import struct
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.daemon.waiting import eventually

DOOM = Path("/usr/games/chocolate-doom")
LEVELS = Path("/usr/share/games/doom/freedoom1.wad")
TABLE = """
profiles:
  doom:
    when: {app: chocolate-doom}
    jutsus:
      rocket: {signs: [fist], do: [{steer: mouse}, {click: left, for: 1s}]}
"""
FPS = 30


@pytest.fixture
def clip(mesh, tmp_path):
    """A fist that waits, goes 15 cm to the player's right, waits, and opens."""
    from training.render.catalogue import posed
    from training.render.person import Person
    from training.render.scene import Stage
    from training.render.sprite import seeded

    rng = seeded("doom", 0)
    person = Person.random(rng)
    fist, palm = (posed(sign, rng, person.build, False) for sign in ("fist", "palm"))
    middle = np.nanmean(fist.points(person.build), axis=(0, 1))
    stage = Stage.random(rng, person, (640, 480), middle, 65)
    sweep = [stage.film([fist.moved((-cm, 0, 0))], rng).image for cm in np.linspace(0, 15, FPS)]
    opened = stage.film([palm], rng).image
    video = cv2.VideoWriter(tmp_path / "aim.mp4", cv2.VideoWriter.fourcc(*"mp4v"), FPS, (640, 480))
    for image in [sweep[0]] * 3 * FPS + sweep + [sweep[-1]] * FPS + [opened] * 2 * FPS:
        video.write(image)
    video.release()
    return tmp_path / "aim.mp4"


def test_turning_and_firing(xvfb, need, clip, tmp_path, missing):
    need("openbox", "xdotool", str(DOOM))
    if not LEVELS.exists():
        missing("freedoom is not installed")
    (tmp_path / "table.yaml").write_text(TABLE, encoding="utf-8")
    (tmp_path / "extra.cfg").write_text("force_software_renderer 1\nshow_endoom 0\n", "utf-8")
    game = [DOOM, "-iwad", LEVELS, "-extraconfig", "extra.cfg", "-geometry", "320x240", "-window"]
    game += ["-nosound", "-nogui", "-nomonsters", "-warp", "1", "1", "-record", "aim"]
    own_home = os.environ | {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}

    def xdotool(*words):
        return subprocess.run(["xdotool", *words], capture_output=True, check=False).stdout

    with ExitStack() as stack:

        def start(command):
            process = subprocess.Popen(command, cwd=tmp_path, env=own_home)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start(["openbox"])
        eventually(lambda: xdotool("get_num_desktops"))
        doom = start(game)
        eventually(lambda: b"Doom" in xdotool("getactivewindow", "getwindowname"))
        run = ["-m", "jutsud", "run", "--no-ui", "--source", clip]
        subprocess.run([sys.executable, *run, "--config", tmp_path / "table.yaml"], check=True)
        xdotool("keydown", "q")  # ends the recording
        doom.wait(60)

    # After its header, a demo has four bytes a tic: forwards, sideways, turn left, buttons.
    tics = list(struct.iter_unpack("bbbB", (tmp_path / "aim.lmp").read_bytes()[13:-1]))
    first_shot = next(at for at, tic in enumerate(tics) if tic[3] & 1)
    left_deg = sum(tic[2] for tic in tics[:first_shot]) * 360 / 256
    assert -180 < left_deg < -10
    assert abs(sum(tic[2] for tic in tics[first_shot:])) <= 1
