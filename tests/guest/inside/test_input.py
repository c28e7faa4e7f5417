"""What programs receive from jutsud's virtual devices."""

import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue

import evdev
import pytest
from evdev import ecodes

from jutsud.actions.desktop import open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.table.keys import NAMED_KEYS, PAD_CONTROLS
from jutsud.table.loading import parse_table
from tests.guest.inside import sway
from tests.guest.inside.daemon import Keys
from tests.guest.inside.waiting import eventually

PAD = "Microsoft X-Box 360 pad (jutsud)"


@pytest.fixture(scope="module", autouse=True)
def udev():
    """It labels input devices, for sway and SDL to find."""
    subprocess.run(["/lib/systemd/systemd-udevd", "--daemon"], check=True)
    yield
    subprocess.run(["udevadm", "control", "--exit"])


@pytest.fixture
def start_sway(monkeypatch):
    def start(*settings):
        for name, value in stack.enter_context(sway.sway(settings)).items():
            monkeypatch.setenv(name, value)

    with ExitStack() as stack:
        yield start


@pytest.fixture
def keyboard():
    """The player's own."""

    def press(*events):
        for event in events:
            device.write(ecodes.EV_KEY, ecodes.ecodes[event[1:]], int(event[0] == "+"))
            device.syn()

    with evdev.UInput({ecodes.EV_KEY: list(range(1, 100))}, name="keyboard") as device:
        yield press


def table_of(steps):
    return f"jutsus: {{jutsu: {{signs: [snake], do: [{steps}]}}}}"


@contextmanager
def performing(steps, **hooks):
    """Yields a performer with no camera before it, and its one jutsu."""
    table = parse_table(table_of(steps))
    with Performer(open_desktop(), table, Hooks(on_trouble=print, **hooks)) as performer:
        yield performer, table.jutsus["jutsu"]


def test_a_wayland_client_under_sway_receives_key_type_and_click(start_sway, camera, start, home):
    start_sway()
    steps = (
        "{key: f5}, {type: 'Hi there!'}, {move: [9, 9]}, {click: left}, {click: right},"
        "{click: mouse4}, {click: mouse5}, {scroll: 1}"
    )
    start(table_of(steps)).reaches("watching")
    with sway.window(home) as window:
        camera.show("snake")
        eventually(lambda: window.find(r"axis: 0 \(vertical\), value: -"))
    assert (window.keysyms[0], window.text) == ("F5", "Hi there!")
    assert window.buttons == "+left -left +right -right +side -side +extra -extra"


def test_a_french_keyboard_and_a_left_handed_mouse_change_nothing(start_sway, home):
    start_sway("input * xkb_layout fr", "input * left_handed enabled")
    steps = "{key: a}, {type: 'qé1@ê'}, {move: [9, 9]}, {click: left}"
    with performing(steps) as (performer, jutsu), sway.window(home) as window:
        performer.cast(jutsu)
        eventually(lambda: "-" in window.buttons)
    assert window.text == "aqé1@e"  # wev composes nothing
    assert window.keysyms[-2:] == ["dead_circumflex", "e"]
    assert window.buttons == "+left -left"


def test_the_pointer_reaches_the_corners(start_sway, home):
    start_sway()
    desktop = open_desktop()
    try:
        with sway.window(home) as window:
            desktop.backend.point(0.5, 0.5)
            sway.await_device("jutsud pointer")
            for x, y in [(0, 0), (1, 1), (0, 1)]:
                desktop.backend.point(x, y)
                corner = pytest.approx((x * sway.WIDTH, y * sway.HEIGHT), abs=1)
                eventually(lambda corner=corner: window.pointer == corner)
    finally:
        desktop.close()


def test_nothing_is_pressed_while_swaylock_runs(start_sway, home):
    start_sway()
    with performing("{key: a}") as (performer, jutsu):
        keys = Keys()
        with sway.running(["swaylock"], home / "swaylock.log") as swaylock:
            eventually(lambda: performer.locked)
            performer.cast(jutsu)
            eventually(lambda: not performer.busy)
            assert swaylock.poll() is None and not keys.events
        eventually(lambda: not performer.locked)
        performer.cast(jutsu)
        keys.are("+KEY_A", "-KEY_A")


def test_text_waits_until_the_player_lets_go_of_ctrl(start_sway, keyboard):
    start_sway()
    keyboard("+KEY_LEFTCTRL")
    with performing("{type: w}") as (performer, jutsu):
        keys = Keys()
        performer.cast(jutsu)
        time.sleep(0.3)
        assert not keys.events
        keyboard("-KEY_LEFTCTRL")
        keys.are("+KEY_W", "-KEY_W")


def test_the_hotkey_is_heard_from_a_keyboard_plugged_in_later(start_sway, keyboard):
    start_sway()
    heard = SimpleQueue()
    chord = [ecodes.KEY_RIGHTCTRL, ecodes.KEY_LEFTALT, ecodes.KEY_J]

    def press_hotkey():
        for down in (1, 0):
            for code in chord:
                later.write(ecodes.EV_KEY, code, down)
                later.syn()
        time.sleep(0.5)
        return not heard.empty()

    with (
        performing("{key: a}", on_hotkey=lambda: heard.put(True)),
        evdev.UInput({ecodes.EV_KEY: list(range(1, 100))}, name="later") as later,
    ):
        eventually(press_hotkey)


def test_the_kernel_takes_every_named_key(start_sway):
    start_sway()
    desktop = open_desktop()
    try:
        keys = Keys(alone=True)
        for name in NAMED_KEYS:
            for down in (True, False):
                desktop.backend.send(desktop.backend.find(name)[-1], down)
            assert len(keys.take()) == 2, name
    finally:
        desktop.close()


def test_sdl_reads_the_virtual_pad_as_a_game_controller(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    import pygame
    from pygame._sdl2 import controller

    buttons = "a b x y back guide start left_stick right_stick lb rb up down left right"
    axes = [  # in SDL's order, each with its negative and its positive end
        ("left_stick_left", "left_stick_right"),
        ("left_stick_up", "left_stick_down"),
        ("right_stick_left", "right_stick_right"),
        ("right_stick_up", "right_stick_down"),
        (None, "lt"),
        (None, "rt"),
    ]

    def seen():
        pygame.event.pump()
        names = [name for number, name in enumerate(buttons.split()) if pad.get_button(number)]
        tilts = [(pad.get_axis(number), ends) for number, ends in enumerate(axes)]
        names += [ends[tilt > 0] for tilt, ends in tilts if abs(tilt) > 32000]
        return [f"pad_{name}" for name in names]

    with performing("{key: a}") as (performer, _):
        assert PAD not in [evdev.InputDevice(path).name for path in evdev.list_devices()]
        performer.use(parse_table(table_of("{key: pad_a}")))
        Keys(PAD)
        subprocess.run(["udevadm", "settle"], check=True)
        pygame.display.init()
        controller.init()
        assert controller.get_count() == 1 and controller.is_controller(0)
        pad = controller.Controller(0)
        for name in sorted(PAD_CONTROLS):
            jutsu = parse_table(table_of(f"{{hold: {name}}}")).jutsus["jutsu"]
            performer.cast(jutsu)
            assert eventually(seen) == [name]
            performer.release(jutsu)
            eventually(lambda: not seen())
        pygame.quit()


def test_keys_come_up_when_the_daemon_hangs_or_is_killed(camera, start):
    daemon = start(table_of("{hold: w + mouse4 + pad_start}"))
    daemon.reaches("watching")
    keys, pad = Keys(), Keys(PAD)

    def hold_until(blow):
        camera.show("snake")
        keys.are("+KEY_W", "+BTN_SIDE")
        pad.are("+BTN_START")
        daemon.process.send_signal(blow)

    hold_until(signal.SIGSTOP)
    eventually(lambda: len(keys.events) == 2)
    assert sorted(keys.take()) == ["-BTN_SIDE", "-KEY_W"]
    pad.are("-BTN_START")
    camera.show("rest")
    daemon.process.send_signal(signal.SIGCONT)
    time.sleep(2)  # for it to see that the sign has gone
    hold_until(signal.SIGKILL)
    eventually(lambda: not keys.down and not pad.down)
