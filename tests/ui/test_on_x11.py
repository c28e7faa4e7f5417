"""The real UI process beside a game's window, under a real window manager."""

import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from jutsud.daemon.protocol import JutsuCast, Progress

pytest.importorskip("Xlib")  # Linux alone
from Xlib import X
from Xlib.ext.composite import RedirectAutomatic
from Xlib.protocol.event import ClientMessage

from tests.xlistener import XListener, wait_until


@pytest.fixture
def spawn(xvfb, monkeypatch):
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    with ExitStack() as stack:

        def spawn(*command):
            process = stack.enter_context(subprocess.Popen(command))
            stack.callback(process.kill)
            return process

        yield spawn


def output(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


@pytest.mark.parametrize(
    ("compositor", "full_screen"), [([], False), ([], True), (["xcompmgr"], False)]
)
def test_the_overlay_is_on_top_takes_no_focus_and_passes_clicks(
    daemon, home, need, spawn, compositor, full_screen
):
    need("openbox", "xdotool", *compositor)
    manager = spawn("openbox", "--startup", f"touch {home}/managing")
    wait_until((home / "managing").exists)
    if compositor:
        spawn(*compositor)
    with XListener() as game:
        game.window.change_attributes(background_pixel=0x00FF00)
        game.window.configure(x=0, y=0, width=1280, height=720)
        game.display.sync()
        if full_screen:
            state = game.display.get_atom("_NET_WM_STATE")
            data = (32, [1, game.display.get_atom("_NET_WM_STATE_FULLSCREEN"), 0, 0, 0])
            request = ClientMessage(window=game.window, client_type=state, data=data)
            game.root.send_event(request, X.SubstructureRedirectMask)
            wait_until(lambda: game.root.translate_coords(game.window, 0, 0).y == 0)

        def colour_at(x, y):
            return tuple(game.root.get_image(x, y, 1, 1, X.ZPixmap, 0xFFFFFF).data[2::-1])

        def property_of(name):
            return game.root.get_full_property(game.display.get_atom(name), 0).value

        wait_until(lambda: colour_at(640, 120) == (0, 255, 0))
        daemon.change(dry_run=True)
        ui = spawn(sys.executable, "-m", "jutsud.ui")
        overlay = wait_until(
            lambda: output("xdotool", "search", "--onlyvisible", "--name", "jutsud overlay")
        )
        wait_until(lambda: int(overlay) in property_of("_NET_CLIENT_LIST"))  # what OBS offers
        wait_until(lambda: colour_at(640, 120) == (0, 255, 0))
        captured = game.display.create_resource_object("window", int(overlay))
        captured.composite_redirect_window(RedirectAutomatic)

        def capture_shows_anything():
            """The window's own pixels, as OBS takes them."""
            pixmap = captured.composite_name_window_pixmap()
            return any(pixmap.get_image(0, 0, 640, 148, X.ZPixmap, 0xFF000000).data)

        daemon.publish(Progress(["ram"], {"clone": "snake"}, 2, 2))
        wait_until(lambda: colour_at(640, 120)[0] > 200)
        wait_until(capture_shows_anything)
        output("xdotool", "mousemove", "640", "120", "click", "1", "key", "a")
        wait_until(lambda: sorted(game.presses()) == ["a", "button1"])
        assert game.display.get_input_focus().focus == game.window
        assert colour_at(640, 120)[0] > 200  # the click raised the game, but not over it

        if compositor:  # however late the manager reshapes its frame, no black patch may show
            manager.send_signal(signal.SIGSTOP)
        daemon.publish(JutsuCast(1, "clone"), Progress())
        wait_until(lambda: colour_at(640, 120) == (0, 255, 0))
        manager.send_signal(signal.SIGCONT)
        wait_until(lambda: not capture_shows_anything())
        assert property_of("_NET_ACTIVE_WINDOW")[0] == game.window.id
    daemon.close()
    assert ui.wait(30) == 0
