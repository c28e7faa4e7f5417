"""`jutsud app` and `jutsud dojo` as processes, with the real daemon, under Xvfb."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest

import jutsud
from jutsud import paths
from jutsud.cli.demo import CLIP
from jutsud.daemon.client import Client, NotRunningError
from jutsud.daemon.launch import stop_daemon
from jutsud.signs import BUILT_IN
from jutsud.table.loading import load_table
from jutsud.ui import single, theme
from jutsud.ui.app.sign_lists import CELL

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs X11")

JUTSUD = [sys.executable, "-m", "jutsud"]
NEW_SIGNS = ["monkey", "boar", "horse"]  # from the middle of the demo's Fireball
RIGHT_CTRL = 105  # by its name, xdotool would press the left one too
FREEDOOM = "/usr/share/games/doom/freedoom1.wad"


def eventually(condition, timeout_s=120):
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return result


def status():
    with suppress(NotRunningError), Client() as client:
        return client.status()


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


@pytest.fixture
def spawn(xvfb, home, monkeypatch):
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    for folder in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(folder, str(home))
    with ExitStack() as stack:

        def spawn(*command, **options):
            process = stack.enter_context(subprocess.Popen(list(map(str, command)), **options))
            stack.callback(process.kill)
            return process

        yield spawn
        stop_daemon()


class Window:
    """A window on the screen: its pixels, and the mouse."""

    def __init__(self, title):
        from Xlib.display import Display

        self.id = int(eventually(lambda: xdotool("search", "--onlyvisible", "--name", title)))
        self._window = Display().create_resource_object("window", self.id)
        eventually(self.has_focus)

    def has_focus(self):
        return xdotool("getwindowfocus") == str(self.id)

    def wait_for_title(self, title):
        eventually(lambda: xdotool("getwindowname", self.id) == title)

    def pixels(self):
        size = self._window.get_geometry()
        data = self._window.get_image(0, 0, size.width, size.height, 2, 0xFFFFFF).data
        return np.frombuffer(data, np.uint8).reshape(size.height, size.width, 4)[..., 2::-1]

    def find(self, colour, left=0.0, top=0.0, right=1.0, bottom=1.0):
        """The box round a patch of that colour, once there is one in that part of the window."""

        def look():
            same = (self.pixels() == colour.getRgb()[:3]).all(axis=2)
            height, width = same.shape
            x, y = int(left * width), int(top * height)
            part = same[y : int(bottom * height), x : int(right * width)]
            # Lettering has the colour of paper too, but is never this broad.
            runs = np.lib.stride_tricks.sliding_window_view(part, 20, axis=1).all(axis=2)
            rows, columns = np.nonzero(runs)
            return len(rows) > 50 and (
                x + columns.min(), y + rows.min(), x + columns.max() + 20, y + rows.max()
            )  # fmt: skip

        return eventually(look)

    def click(self, x, y):
        xdotool("mousemove", "--window", self.id, int(x), int(y), "click", 1)

    def click_on(self, colour, **part):
        left, top, right, bottom = self.find(colour, **part)
        self.click((left + right) / 2, (top + bottom) / 2)


@pytest.fixture
def player(need, home):
    """A video of someone who makes the new signs again and again, slowly, for a long time."""
    need("ffmpeg")
    events = jutsud.watch(CLIP, paths.STARTER_TABLE)
    first_t = {event.sign: event.t for event in reversed(list(events)) if event.event == "sign"}
    start_s, end_s = first_t[NEW_SIGNS[0]], first_t[NEW_SIGNS[-1]] + 0.2
    cut = f"trim={start_s}:{end_s},setpts=2*(PTS-STARTPTS),fps=10,tpad=stop=10:color=gray"
    once, looped = home / "once.mp4", home / "player.mp4"
    ffmpeg = ["ffmpeg", "-v", "error"]
    subprocess.run([*ffmpeg, "-i", CLIP, "-vf", cut, "-preset", "ultrafast", once], check=True)
    subprocess.run([*ffmpeg, "-stream_loop", "150", "-i", once, "-c", "copy", looped], check=True)
    yield looped
    looped.unlink()


def test_from_an_empty_home_to_a_jutsu_that_fires_in_doom(
    need, missing, spawn, home, player, monkeypatch
):
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:/usr/games")
    need("openbox", "xdotool", "chocolate-doom")
    if not Path(FREEDOOM).exists():
        missing("freedoom is not installed")
    monkeypatch.setenv("JUTSUD_HOME", str(home / "empty"))
    spawn("openbox", "--startup", f"touch {home}/managing")
    eventually((home / "managing").exists)
    (home / "doom.cfg").write_text(
        "force_software_renderer 1\naspect_ratio_correct 0\nshow_endoom 0\n", "utf-8"
    )
    doom_process = spawn(
        *("chocolate-doom", "-iwad", FREEDOOM, "-extraconfig", home / "doom.cfg", "-warp", 1, 1),
        *("-nomonsters", "-nosound", "-nomouse", "-nogui", "-geometry", "320x200"),
        *("-maxdemo", 1024, "-record", home / "played"),
        stdout=subprocess.DEVNULL,
        env=os.environ | {"SDL_FRAMEBUFFER_ACCELERATION": "0"},
    )
    doom = Window("Chocolate Doom")
    xdotool("windowmove", doom.id, 0, 500)

    app_process = spawn(*JUTSUD, "app", "--source", player)
    app = Window("^jutsud welcome$")
    xdotool("windowmove", "--sync", app.id, 100, 0)  # clear of Doom's count of bullets
    eventually(lambda: (now := status()) and now.state == "watching" and now.practice)
    app.click_on(theme.VERMILION, left=0.8, top=0.9)  # Next, from the camera
    xdotool("key", "Return", "alt+m")  # Next, from the first jutsu; Make more jutsus
    app.wait_for_title("jutsud")

    xdotool("key", "ctrl+3", "Return")  # Games; Add a game
    Window("^Pick a program$").click_on(theme.VERMILION)  # Doom is the first that runs
    app.find(theme.PAPER, top=0.14, right=0.2, bottom=0.3)  # it is in the list of games
    eventually(app.has_focus)
    xdotool("key", "ctrl+n")
    app.find(theme.VERMILION, left=0.8, top=0.9)  # the editor has been drawn
    xdotool("type", "Pistol")
    left, _, right, bottom = app.find(theme.PAPER, top=0.2, right=0.55, bottom=0.42)  # the scroll
    for sign in NEW_SIGNS:
        line, place = divmod(BUILT_IN.index(sign), (right - left) // CELL.width())
        app.click(left + (place + 0.5) * CELL.width(), bottom + (line + 0.6) * CELL.height())
    app.click_on(theme.PAPER, left=0.56, top=0.24, bottom=0.6)  # the key's cap
    xdotool("key", RIGHT_CTRL)
    app.click_on(theme.VERMILION, left=0.8, top=0.9)  # Save
    app.wait_for_title("jutsud")
    (game,) = load_table(home / "empty" / "jutsus.yaml").profiles.values()
    assert list(game.jutsus["Pistol"].signs) == NEW_SIGNS
    assert game.jutsus["Pistol"].do[0].chord == ("ctrl_r",)

    def wait_for_a_shot():
        """The bullets are counted at the bottom left."""
        before = doom.pixels()[171:187, 2:44]
        xdotool("windowactivate", doom.id)
        eventually(lambda: (doom.pixels()[171:187, 2:44] != before).any())

    wait_for_a_shot()  # with the window left open behind the game
    assert subprocess.run([*JUTSUD, "app"]).returncode == 0
    eventually(lambda: app.has_focus() and status().practice)
    app.click_on(theme.VERMILION, left=0.9, bottom=0.08)  # Play
    assert app_process.wait(60) == 0
    wait_for_a_shot()

    xdotool("keydown", "q")  # ends the recording; a tap could fall between two of its frames
    doom_process.wait(60)
    buttons = (home / "played.lmp").read_bytes()[13:-1][3::4]  # one byte for each tic
    assert sum(is_firing for is_firing, _ in groupby(held & 1 for held in buttons)) >= 2


@pytest.mark.parametrize("command", [["jutsud", "app"], ["jutsud", "dojo"], ["jutsud.ui"]])
def test_with_no_desktop_it_says_so_in_one_line(command, monkeypatch):
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    done = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot open a window.")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("module", "heavy"),
    [("ui.app.run", ["cv2", "ai_edge_litert"]), ("ui.__main__", ["cv2", "pydantic"])],
)
def test_it_loads_nothing_heavy_that_it_can_do_without(module, heavy):
    code = f"import sys, jutsud.{module}; print([name for name in {heavy} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_with_no_camera_the_window_opens_and_closes_when_asked(spawn):
    app = spawn(*JUTSUD, "app", "--source", "no such camera")
    eventually(lambda: (now := status()) and now.state == "trouble")
    single.close_window()
    assert app.wait(60) == 0
    assert status()


def test_with_no_daemon_the_dojo_brings_its_own_which_does_not_outlive_it(spawn, player):
    dojo = spawn(*JUTSUD, "dojo", "--source", player)
    eventually(lambda: (now := status()) and now.practice)
    assert status().dry_run
    dojo.kill()
    eventually(lambda: status() is None, timeout_s=60)


@pytest.mark.parametrize("option", ["--config", "--source"])
def test_the_dojo_tells_why_its_daemon_cannot_start(spawn, option):
    done = subprocess.run([*JUTSUD, "dojo", option, "no such.mp4"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "no such.mp4" in done.stderr
    assert done.stderr.count("\n") == 1
