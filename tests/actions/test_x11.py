import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

import pytest
from Xlib import X

from jutsud.actions.desktop import diagnose, open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.actions.x11.backend import X11Backend
from jutsud.table.keys import NAMED_KEYS
from jutsud.table.loading import parse_table
from tests.actions.fakes import jutsu
from tests.xlistener import XListener, wait_until

pytestmark = pytest.mark.usefixtures("xvfb")


@contextmanager
def performing(actions, when=None, **hooks):
    """Yields the performer and a function that casts, and by default waits for the end."""
    cast_this = jutsu(actions)
    text = f"jutsus: {{test: {{signs: [ram], do: [{actions}]}}}}"
    table = parse_table(f"profiles: {{game: {{when: {when}, {text}}}}}" if when else text)
    with Performer(open_desktop(), table, Hooks(**hooks)) as performer:

        def cast(wait=True):
            performer.cast(cast_this)
            wait_until(lambda: not (wait and performer.busy), 60)

        yield performer, cast


def perform(actions):
    with performing(actions) as (_, cast):
        cast()


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def game(xvfb):
    with XListener("Storm", "steam_app_1") as listener:
        listener.take_pointer()
        yield listener


@pytest.fixture
def sdl(need, xvfb, home):
    """Returns the lines that the game has printed."""
    need("openbox")
    script, output = Path(__file__).with_name("sdl_game.py"), home / "sdl.txt"
    env = os.environ | {"SDL_VIDEODRIVER": "x11", "LC_ALL": "C.UTF-8", "XMODIFIERS": "@im=none"}
    with (
        window_manager(home),
        output.open("w") as file,
        running(sys.executable, script, stdout=file, env=env),
    ):
        wait_until(lambda: "ready" in output.read_text(), 60)
        yield lambda: output.read_text().splitlines()


@contextmanager
def window_manager(home):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    command = ("openbox", "--sm-disable", "--startup", f"touch {home / 'managed'}")
    with running(*command, env=os.environ | {"HOME": str(home)}, **quiet):
        wait_until((home / "managed").exists)
        yield


def set_layout(need, *layout):
    need("setxkbmap")
    subprocess.run(["setxkbmap", *layout], check=True)


def test_keys_and_clicks_arrive_as_real_input(game):
    perform("{key: ctrl+1}, {key: media_play_pause}, {click: right}, {scroll: -2}, {move: [40,-5]}")
    assert game.story() == (
        "down:Control_L down:1 up:1 up:Control_L down:XF86AudioPlay up:XF86AudioPlay"
        " down:button3 up:button3 down:button5 up:button5 down:button5 up:button5"
    )
    events = game.events()
    assert not any(event.send_event for event in events)
    assert events[2].time_ms - events[1].time_ms >= 49
    pointer = game.root.query_pointer()
    assert (pointer.root_x, pointer.root_y) == (140, 95)


def test_every_named_key_is_the_one_that_the_kernel_means():
    from jutsud.actions.wayland.layout import WaylandLayout, from_x11

    desktop, kernel = open_desktop(), WaylandLayout()
    differing = [k for k in NAMED_KEYS if from_x11(desktop.backend.find(k)) != kernel.find(k)]
    desktop.close()
    kernel.close()
    assert differing == []


@pytest.mark.parametrize(
    ("layout", "key", "codes"),
    [
        ("us", "a", [38]),
        ("us", "'?'", [50, 61]),
        ("fr", "a", [24]),
        ("fr", "1", [10]),
        ("fr", "é", [11]),
        ("ru", "a", [38]),
        ("ru", "ф", [38]),
    ],
)
def test_key_follows_a_layout_chosen_after_the_start(need, game, layout, key, codes):
    with performing(f"{{key: {key}}}") as (_, cast):
        set_layout(need, layout)
        cast()
    assert [event.code for event in game.events() if event.kind == "down"] == codes


def test_a_key_that_the_layout_lacks_is_reported(game):
    troubles = []
    with performing("{key: ctrl+é}", on_trouble=troubles.append) as (_, cast):
        cast()
    assert "'type' can write it" in troubles[0]
    assert game.story() == ""


def test_a_change_of_layout_during_a_hold_leaves_nothing_down(need, game):
    with performing("{hold: a}") as (performer, cast):
        cast(wait=False)
        wait_until(game.anything_down)
        set_layout(need, "fr")
        performer.stop()
        assert not game.anything_down()


def test_type_writes_any_text_on_any_layout(need, sdl):
    need("xdotool")
    text = "Az 1@é,Жф€ だ🍥"
    many = (
        "いろはにほへとちりぬるをわかよたれそつねならむうゐのおくやま"  # more than the spare keys
    )

    def check(written, before=""):
        start = len(sdl())

        def arrived():
            return "".join(json.loads(line[4:]) for line in sdl()[start:] if line[:4] == "text")

        with performing(f"{before}{{type: '{written}'}}") as (_, cast):
            cast()
            wait_until(lambda: len(arrived()) >= len(written))
        assert arrived() == written

    check(text + many)
    for layout in ("fr", "ru"):
        set_layout(need, layout)
        check(text)
    set_layout(need, "us,ru", "-option", "grp:sclk_toggle")
    subprocess.run(["xdotool", "key", "78"], check=True)
    check(text)
    check(text, before="{key: caps_lock}, ")


def test_borrowed_keys_are_given_back(game):
    def keyboard_map():
        return [row[:2] for row in game.display.get_keyboard_mapping(8, 248)]

    before = keyboard_map()
    perform("{type: だって}")
    assert len(game.presses()) == 3
    assert keyboard_map() == before


def test_a_game_that_polls_at_30_fps_sees_100_of_100_presses(sdl):
    for _ in range(5):
        start = len(sdl())
        perform(", ".join(["{key: up}"] * 100))
        time.sleep(0.2)
        lines = sdl()[start:]
        # A round counts against jutsud only if a busy machine let the game keep its 30 FPS.
        if lines.count("press") == 100 or "stall" not in lines:
            break
    assert lines.count("press") == 100


@pytest.mark.parametrize("grabbed", [False, True])
def test_the_hotkey_releases_and_pauses(need, game, grabbed):
    need("xdotool")
    heard = SimpleQueue()
    if grabbed:  # as full-screen games do
        game.window.grab_keyboard(True, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
    actions = "{key: ctrl+alt+j}, {hold: shift+w}"
    with performing(actions, on_hotkey=lambda: heard.put(True)) as (_, cast):
        cast(wait=False)
        wait_until(lambda: "w" in game.presses())
        assert heard.empty()
        time.sleep(0.1)
        subprocess.run(["xdotool", "key", "ctrl+alt+j"], check=True)
        assert heard.get(timeout=20)
        assert not game.anything_down()
    assert heard.empty()


@pytest.mark.parametrize("actions", ["{hold: q}", "{key: q, for: 60s}"])
def test_a_macro_stops_when_the_focus_leaves(need, home, actions):
    need("openbox", "xdotool")
    with (
        window_manager(home),
        XListener("Chat", "chat") as chat,
        XListener("Storm", "game") as game,
        performing(actions + ", {wait: 50s}", "{app: game}") as (performer, cast),
    ):
        wait_until(lambda: performer.profile.name == "game")
        cast(wait=False)
        wait_until(game.presses)
        subprocess.run(["xdotool", "windowactivate", str(chat.window.id)], check=True)
        wait_until(lambda: not performer.busy)
        assert performer.profile.name is None
        assert not game.anything_down()
        assert chat.presses() == []


def test_typing_stops_when_the_focus_leaves(game, monkeypatch):
    send = X11Backend.send

    def send_then_leave(backend, switch, down):
        send(backend, switch, down)
        if down and len(game.presses()) == 3:
            other.focus()

    monkeypatch.setattr(X11Backend, "send", send_then_leave)
    with XListener("Another storm", x=500) as other:
        game.focus()
        with performing("{type: believe}", "{title: storm}") as (_, cast):
            cast()
            assert not game.anything_down()
        assert (game.presses(), other.presses()) == (["b", "e", "l"], [])


@pytest.mark.parametrize("focus_on_child", [False, True])
def test_a_games_own_grab_is_no_loss_of_focus(game, focus_on_child):
    if focus_on_child:
        child = game.window.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        child.map()
        child.set_input_focus(X.RevertToParent, X.CurrentTime)
        game.display.sync()
    with performing("{key: q}", "{title: storm}") as (_, cast):
        game.window.grab_keyboard(True, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
        time.sleep(0.1)
        cast()
    assert game.presses() == ["q"]


def test_a_screen_lock_or_launcher_counts_as_another_window(game):
    with XListener("Lock", x=500) as lock:
        game.focus()
        with performing("{hold: q}", "{title: storm}") as (performer, cast):
            cast(wait=False)
            wait_until(game.presses)
            lock.root.grab_keyboard(True, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
            wait_until(lambda: not performer.busy)
            cast()
            assert not game.anything_down()
            lock.display.ungrab_keyboard(X.CurrentTime)
            lock.display.sync()
            wait_until(lambda: cast(wait=False) or game.anything_down())


def test_a_click_never_lands_in_the_window_under_the_pointer(game):
    with XListener("Chat", x=500) as chat:
        game.focus()
        actions = "{click: left}, {move: [500, 0]}, {click: left}"
        with performing(actions, "{title: storm}") as (_, cast):
            cast()
        assert (game.presses(), chat.presses()) == (["button1"], [])


def test_profiles_follow_a_title(game):
    with performing("{key: a}", "{title: 火遁}") as (performer, _):
        assert performer.profile.name is None
        game.set_title("豪火球 火遁 - Firefox")
        wait_until(lambda: performer.profile.name == "game")


def test_a_proton_game_is_known_by_its_exe():
    with (
        running("Z:\\games\\Storm 4\\NSUNS4.exe", "60", executable="/bin/sleep") as process,
        XListener("Storm", "steam_app_349040", pid=process.pid),
        performing("{key: a}", "{app: NSUNS4.exe}") as (performer, _),
    ):
        assert performer.profile.name == "game"


HOLDER = """
import signal, time
from jutsud.actions.desktop import open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.table.loading import parse_table
signal.signal(signal.SIGINT, signal.default_int_handler)
table = parse_table("jutsus: {a: {signs: [ox], do: [{hold: shift+w}, {click: left, for: 60s}]}}")
with Performer(open_desktop(), table, Hooks()) as performer:
    performer.cast(table.jutsus["a"])
    time.sleep(60)
"""


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_ctrl_c_releases_and_after_a_kill_the_next_start_does(game, how):
    with running(sys.executable, "-c", HOLDER, stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: "button1" in game.presses(), 60)
        process.send_signal(how)
        process.wait()
    assert game.anything_down() == (how == signal.SIGKILL)
    with performing("{key: a}"):
        assert not game.anything_down()


def test_a_display_that_goes_away_is_reported(monkeypatch):
    troubles = SimpleQueue()
    with running("Xvfb", "-displayfd", "1", "-noreset", stdout=subprocess.PIPE) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        with performing("{key: a}", on_trouble=troubles.put) as (_, cast):
            server.terminate()
            server.wait()
            cast()
            assert "connection closed" in troubles.get(timeout=20)


def test_the_diagnosis_finds_all_well():
    assert {f.topic: f.level for f in diagnose()} == {"input": "ok", "focus": "ok", "hotkey": "ok"}
