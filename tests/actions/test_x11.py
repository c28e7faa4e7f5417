import json
import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from queue import SimpleQueue

import pytest
from Xlib import X

from jutsud.actions.desktop import diagnose
from jutsud.actions.programs import Programs
from jutsud.actions.running import running_apps
from jutsud.actions.x11.backend import X11Backend
from tests.actions.fakes import jutsu
from tests.actions.x11_rig import (
    ALT,
    CAPS_LOCK,
    CTRL,
    SHIFT,
    A,
    J,
    Typist,
    W,
    perform,
    performing,
    running,
    set_layout,
    window_manager,
)
from tests.daemon.waiting import eventually
from tests.xlistener import XListener

pytestmark = pytest.mark.usefixtures("xvfb")


@pytest.fixture
def game(xvfb):
    with XListener("Storm", "steam_app_1") as listener:
        listener.take_pointer()
        yield listener


@pytest.fixture
def typist(xvfb):
    with Typist() as typist:
        yield typist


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
        eventually(lambda: "ready" in output.read_text(), 60)
        yield lambda: output.read_text().splitlines()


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


@pytest.mark.parametrize("buttons", [[1, 2, 3, 4, 5], [3, 2, 1, 5, 4]], ids=["usual", "swapped"])
def test_buttons_and_the_wheel_mean_the_same_on_any_mouse(game, buttons):
    game.display.set_pointer_mapping(buttons + game.display.get_pointer_mapping()[5:])
    perform("{click: left}, {key: mouse_right}, {click: mouse4}, {key: mouse5}, {scroll: 1}")
    assert game.presses() == ["button1", "button3", "button8", "button9", "button4"]


def test_the_pointer_reaches_the_first_and_last_pixel(game):
    backend = X11Backend()
    for corner in [(0, 0), (1, 1)]:
        backend.point(*corner)
        assert backend.pointer() == corner
    backend.close()
    assert game.root.query_pointer().root_x == 1279


def down_codes(game):
    return {c for c in range(256) if game.display.query_keymap()[c // 8] >> c % 8 & 1}


@pytest.mark.parametrize("held", [[SHIFT], [CTRL], [ALT, SHIFT], [W], [CAPS_LOCK, -CAPS_LOCK]])
@pytest.mark.parametrize("since", ["before the start", "after it"])
def test_the_players_keys_garble_no_text_and_stay_theirs(game, typist, held, since):
    typist.open_window()
    typist.keys(*held * (since == "before the start"))
    with performing("{type: wQ1}") as (_, cast):
        typist.keys(*held * (since == "after it"))
        before = down_codes(game), typist.locks()
        typist.presses()
        cast()
        written = [press for press in typist.presses() if press.text]
    assert "".join(press.text for press in written) == "wQ1"
    assert not any(press.modifiers & (X.ControlMask | X.Mod1Mask) for press in written)
    assert (down_codes(game), typist.locks()) == before
    typist.keys(*(-code for code in held if code > 0))
    perform("{key: shift+ctrl+alt+w}")
    assert (len(typist.presses()), down_codes(game)) == (4, set())


def test_a_key_that_both_hold_goes_up_with_the_last(game, typist):
    with performing("{hold: shift+w}") as (performer, cast):
        typist.keys(SHIFT)
        cast(wait=False)
        eventually(lambda: down_codes(game) == {SHIFT, W})
        typist.keys(-SHIFT, W, A)
        eventually(lambda: down_codes(game) == {SHIFT, W, A})
        eventually(lambda: len(performer._player_keys.down) == 2)
        performer.stop()
        eventually(lambda: down_codes(game) == {W, A})
    assert down_codes(game) == {W, A}
    typist.keys(-W, -A)
    assert not game.anything_down()


@pytest.mark.parametrize(
    "step", ["{key: alt+tab}", "{run: [xdotool, search, --class, chat, windowactivate, --sync]}"]
)
def test_a_macro_goes_on_where_its_own_step_took_the_focus(need, home, monkeypatch, step):
    need("openbox", "xdotool")
    for patience in ("_KEY_REACTION_S", "_PROGRAM_REACTION_S"):
        monkeypatch.setattr(f"jutsud.actions.guard.{patience}", 60)
    # So that the macro's wait is long enough on any machine.
    monkeypatch.setattr(Programs, "run", lambda _, argv, failed: subprocess.run(argv, check=True))
    with (
        window_manager(home),
        XListener("Chat", "chat") as chat,
        XListener("Storm", "game"),
        performing(f"{step}, {{wait: 200ms}}, {{type: {'g' * 5000}}}") as (performer, cast),
    ):
        eventually(lambda: performer.focused_app == "game")
        cast(wait=False)
        eventually(lambda: chat.presses().count("g") > 5)


def test_a_key_that_the_layout_lacks_is_reported(game):
    troubles = []
    with performing("{key: ctrl+é}", on_trouble=troubles.append) as (_, cast):
        cast()
    assert "'type' can write it" in troubles[0]
    assert game.story() == ""


def test_a_change_of_layout_during_a_hold_leaves_nothing_down(need, game):
    with performing("{hold: a}") as (performer, cast):
        cast(wait=False)
        eventually(game.anything_down)
        set_layout(need, "fr")
        performer.stop()
        eventually(lambda: not game.anything_down())


def test_type_writes_any_text_into_a_game(need, sdl):
    text = "Az 1@é,Жф€ だ🍥"
    many = (
        "いろはにほへとちりぬるをわかよたれそつねならむうゐのおくやま"  # more than the spare keys
    )

    def check(written, first="{wait: 0}"):
        start = len(sdl())

        def arrived():
            return "".join(json.loads(line[4:]) for line in sdl()[start:] if line[:4] == "text")

        with performing(first) as (performer, cast):
            cast()
            # A few at a time: a starved game must look each spare key up before it is used again.
            for end in range(5, len(written) + 5, 5):
                performer.cast(jutsu(f"{{type: '{written[end - 5 : end]}'}}"))
                eventually(lambda end=end: len(arrived()) >= min(end, len(written)))
        assert arrived() == written

    check(text + many)
    set_layout(need, "fr")
    check(text, first="{key: caps_lock}")


def test_borrowed_keys_are_given_back(game):
    def keyboard_map():
        return [row[:2] for row in game.display.get_keyboard_mapping(8, 248)]

    before = keyboard_map()
    perform("{type: だって}")
    assert len(game.presses()) == 3
    assert keyboard_map() == before


def test_each_press_and_each_gap_outlasts_a_frame_at_30_fps(game):
    perform(", ".join(["{key: up}"] * 20))
    assert game.story() == " ".join(["down:Up up:Up"] * 20)
    assert min(b.time_ms - a.time_ms for a, b in pairwise(game.events())) > 1000 / 30


def test_a_game_that_polls_the_keyboard_sees_a_key(sdl):
    with performing("{hold: up}") as (_, cast):
        cast(wait=False)
        eventually(lambda: "press" in sdl())


@pytest.mark.parametrize("grabbed", [False, True])
def test_the_hotkey_releases_and_pauses(game, typist, grabbed):
    heard = SimpleQueue()
    if grabbed:  # as full-screen games do
        game.window.grab_keyboard(True, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
    actions = "{key: ctrl+alt+j}, {hold: shift+w}"
    with performing(actions, on_hotkey=lambda: heard.put(True)) as (_, cast):
        cast(wait=False)
        eventually(lambda: "w" in game.presses())
        assert heard.empty()
        typist.keys(CTRL, ALT, J, -J, -ALT, -CTRL)
        assert heard.get(timeout=60)
        eventually(lambda: not game.anything_down())
    assert heard.empty()


@pytest.mark.parametrize(
    ("actions", "when"), [("{hold: q}", "{app: [other, game]}"), ("{key: q, for: 60s}", None)]
)
def test_a_macro_stops_when_the_focus_leaves(need, home, actions, when):
    need("openbox", "xdotool")
    with (
        window_manager(home),
        XListener("Chat", "chat") as chat,
        XListener("Storm", "game") as game,
        performing(actions + ", {wait: 50s}", when) as (performer, cast),
    ):
        eventually(lambda: performer.focused_app == "game")
        assert running_apps() == ["chat", "game"]
        cast(wait=False)
        eventually(game.presses)
        subprocess.run(["xdotool", "windowactivate", str(chat.window.id)], check=True)
        eventually(lambda: not performer.busy)
        eventually(lambda: (performer.focused_profile, performer.focused_app) == (None, "chat"))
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
        with performing("{type: believe}") as (_, cast):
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
        cast()
    assert game.presses() == ["q"]


def test_a_programs_own_popup_is_no_loss_of_focus(game):
    popup = game.root.create_window(
        0, 0, 9, 9, 0, 0, override_redirect=True, event_mask=X.KeyPressMask
    )
    with performing(f"{{type: {'g' * 5000}}}") as (performer, cast):
        cast(wait=False)
        eventually(game.presses)
        popup.map()
        popup.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
        before = len(game.presses())
        eventually(lambda: len(game.presses()) > before + 20)
        assert performer.busy


def test_a_launcher_counts_as_another_window(game):
    with XListener("Launcher", x=500) as launcher:
        game.focus()
        with performing("{hold: q}", "{title: storm}") as (performer, cast):
            cast(wait=False)
            eventually(game.presses)
            launcher.root.grab_keyboard(True, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
            eventually(lambda: not performer.busy)
            cast()
            assert not game.anything_down()
            launcher.display.ungrab_keyboard(X.CurrentTime)
            launcher.display.sync()
            eventually(lambda: cast(wait=False) or game.anything_down())


def test_a_click_never_lands_in_the_window_under_the_pointer(game):
    with XListener("Chat", x=500) as chat:
        game.focus()
        actions = "{click: left}, {move: [500, 0]}, {click: left}"
        with performing(actions, "{title: storm}") as (_, cast):
            cast()
        assert (game.presses(), chat.presses()) == (["button1"], [])


def test_profiles_follow_a_title(game):
    with performing("{key: a}", "{title: 火遁}") as (performer, _):
        assert performer.focused_profile is None
        game.set_title("豪火球 火遁 - Firefox")
        eventually(lambda: performer.focused_profile == "game")


def test_a_proton_game_is_known_by_its_exe():
    with (
        running("Z:\\games\\Storm 4\\NSUNS4.exe", "60", executable="/bin/sleep") as process,
        XListener("Storm", "steam_app_349040", pid=process.pid),
        performing("{key: a}", "{app: NSUNS4.exe}") as (performer, _),
    ):
        eventually(
            lambda: (performer.focused_profile, performer.focused_app) == ("game", "NSUNS4.exe")
        )


def test_a_display_that_goes_away_is_reported(monkeypatch):
    troubles = SimpleQueue()
    with running("Xvfb", "-displayfd", "1", "-noreset", stdout=subprocess.PIPE) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        with performing("{key: a}", on_trouble=troubles.put) as (_, cast):
            server.terminate()
            server.wait()
            cast()
            assert "closed" in troubles.get(timeout=60)


def test_the_diagnosis_finds_all_well():
    assert {f.topic: f.level for f in diagnose()} == {"input": "ok", "focus": "ok", "hotkey": "ok"}
