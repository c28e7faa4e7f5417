import logging
import sys
import threading
from contextlib import contextmanager
from dataclasses import replace
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from jutsud.actions.desktop import diagnose, open_desktop, system_name
from jutsud.actions.focus import DesktopWindow
from jutsud.actions.performer import Hooks, Performer
from jutsud.errors import JutsudError
from jutsud.table.loading import parse_table
from tests.actions.fakes import CHAT, fake_desktop, jutsu
from tests.daemon.waiting import eventually

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="X11 and Wayland are Linux's")

TABLE = parse_table("""
jutsus:
  run_on: {signs: [ox], do: [{key: w, for: 60s}]}
  latch: {signs: [hare], do: [{toggle: w}]}
  tap: {signs: [dog], do: [{key: ctrl+x}]}
  to_menu: {signs: [rat], do: [{profile: menu}]}
  seal: {signs: [boar], do: [{pause: toggle}]}
profiles:
  storm:
    when: {app: game}
    jutsus:
      guard: {signs: [fist], do: [{hold: q}]}
  menu:
""")
GUARD, TAP = TABLE.profiles["storm"].jutsus["guard"], TABLE.jutsus["tap"]


@pytest.fixture
def rig():
    desktop, told = fake_desktop(), SimpleQueue()
    hooks = Hooks(on_hotkey=lambda: told.put("hotkey"), on_trouble=told.put, on_lock=told.put)
    with Performer(desktop, TABLE, hooks) as performer:

        def perform(jutsu, *profile):
            performer.cast(jutsu, *profile)
            eventually(lambda: not performer.busy)

        yield SimpleNamespace(
            performer=performer, desktop=desktop, out=desktop.backend, told=told, perform=perform
        )


@contextmanager
def held_up(rig):
    """The performer's thread is inside its look at the focus."""
    inside, go_on, focus = threading.Event(), threading.Event(), rig.desktop.focus
    focus.current = lambda: (inside.set(), go_on.wait(), focus.window)[-1]
    try:
        yield inside
    finally:
        go_on.set()


WAYS_OUT = {
    "stop": lambda rig: rig.performer.stop(),
    "silence": lambda rig: rig.performer.silence(),
    "hotkey": lambda rig: rig.desktop.listener.chord("ctrl_l", "alt_l", "j"),
    "reload": lambda rig: rig.performer.use(TABLE),
    "profile by jutsu": lambda rig: rig.performer.cast(TABLE.jutsus["to_menu"]),
    "pause by jutsu": lambda rig: rig.performer.cast(TABLE.jutsus["seal"]),
    "focus": lambda rig: setattr(rig.desktop.focus, "window", CHAT),
    "lock": lambda rig: setattr(rig.desktop.lock, "locked", True),
    "an engine's last beat": lambda rig: rig.performer.beat(),
    "exit": lambda rig: rig.performer.__exit__(),
}


@pytest.mark.parametrize("way", WAYS_OUT)
@pytest.mark.parametrize("name", ["guard", "run_on", "latch"])
def test_every_way_out_releases(rig, name, way):
    rig.performer.cast(TABLE.jutsus.get(name, GUARD))
    eventually(lambda: rig.out.down)
    WAYS_OUT[way](rig)
    eventually(lambda: not rig.out.down)


def test_a_toggle_is_shown_and_keeps_nothing_busy(rig):
    rig.perform(TABLE.jutsus["latch"])
    assert (rig.performer.latched, len(rig.out.down)) == (("latch",), 1)
    rig.performer.stop()
    eventually(lambda: not rig.performer.latched)


def test_no_cast_on_its_way_outlives_the_hotkey(rig):
    with held_up(rig) as inside:
        rig.performer.cast(TAP)
        assert inside.wait(20)
        rig.performer.cast(TAP)
        rig.desktop.listener.chord("ctrl_l", "alt_l", "j")
        assert rig.told.get_nowait() == "hotkey"  # the performer's thread had no part in it
        rig.performer.cast(TAP)
        rig.performer.unsilence()
    eventually(lambda: not rig.performer.busy)
    assert rig.out.story == ""
    rig.perform(TAP)
    assert rig.out.story == "down:ctrl down:x up:x up:ctrl"


def test_a_stuck_thread_piles_nothing_up(rig):
    with held_up(rig) as inside:
        assert inside.wait(20)
        for _ in range(10_000):
            rig.performer.cast(TAP)
            rig.performer.release(TAP)
        assert len(rig.performer._jobs) <= 64


def test_nothing_is_done_while_the_screen_is_locked(rig):
    rig.desktop.lock.locked = True
    rig.perform(TAP)
    rig.perform(jutsu("{run: [tool]}"))
    assert (rig.told.get(timeout=20), rig.out.story) == (True, "")
    rig.desktop.lock.locked = False
    assert rig.told.get(timeout=20) is False
    rig.perform(TAP)
    assert rig.out.story


def test_an_exception_releases_and_the_next_cast_works(rig):
    rig.out.failing.add(("x", True))
    rig.perform(TAP)
    assert "broken" in rig.told.get(timeout=20)
    rig.out.failing.clear()
    rig.perform(TAP)
    assert rig.out.story == "down:ctrl up:ctrl down:ctrl down:x up:x up:ctrl"


def test_the_focus_is_reported_but_for_our_own_window(rig):
    performer = rig.performer
    eventually(lambda: (performer.focused_profile, performer.focused_app) == ("storm", "Game.exe"))
    rig.desktop.focus.window = DesktopWindow(9, ("C:\\jutsud\\pythonw.exe",), "jutsud")
    eventually(lambda: performer.focused_profile is None)
    assert performer.focused_app == "Game.exe"


def test_a_profile_guards_its_casts_only_if_the_focus_chose_it(rig):
    rig.desktop.focus.window = CHAT
    rig.perform(GUARD, "storm")
    assert rig.out.story == ""
    rig.performer.cast(GUARD)
    eventually(lambda: rig.out.down)


def test_the_pad_exists_only_while_the_table_uses_it(rig):
    assert not rig.out.plugged
    rig.performer.use(parse_table("jutsus: {jump: {signs: [ox], do: {key: pad_a}}}"))
    eventually(lambda: rig.out.plugged)
    rig.performer.use(TABLE)
    eventually(lambda: not rig.out.plugged)


def test_a_name_cannot_steer_the_terminal(rig, caplog):
    rig.perform(jutsu("{key: f24}").model_copy(update={"name": "a\x1b[2J\nb"}))
    assert rig.told.get(timeout=20) == caplog.messages[0] == "a\\x1b[2J\\nb: no such key"


def test_a_dry_run_needs_no_display_and_logs_no_secret(caplog, home):
    caplog.set_level(logging.DEBUG, "jutsud")
    everything = jutsu(
        "{key: f+pad_a}, {type: hunter2}, {click: left}, {run: [tool, hunter2]},"
        " {open: 'https://me:hunter2@example.org/hunter2?hunter2'}, {open: 'app://hunter2'},"
        " {request: 'http://127.0.0.1/hunter2'}"
    )
    desktop = open_desktop(dry_run=True)
    desktop.lock.close()
    with Performer(replace(desktop, lock=fake_desktop().lock), TABLE, Hooks()) as performer:
        performer.cast(everything)
        eventually(lambda: not performer.busy)
    assert caplog.messages == [
        "Would press key f",
        "Would press pad pad_a",
        "Would release pad pad_a",
        "Would release key f",
        "Would type 7 characters",
        "Would press button left",
        "Would release button left",
        "Would run tool",
        "Would open a link to example.org",
        "Would open a link or file",
        "Would send a GET request",
    ]
    assert not list(home.iterdir())


@linux_only
@pytest.mark.parametrize("display", ["", "nonsense"])
def test_no_display_is_one_clear_line(monkeypatch, display):
    monkeypatch.setenv("DISPLAY", display)
    with pytest.raises(JutsudError, match=r"^[^\n]*display[^\n]*--dry-run$"):
        open_desktop()
    assert [(f.level, bool(f.fix)) for f in diagnose()] == [("fail", True), *[("warn", True)] * 2]


@linux_only
@pytest.mark.parametrize(
    ("env", "system"),
    [
        ({"DISPLAY": ":0"}, "x11"),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0"}, "wayland"),
        ({"XDG_SESSION_TYPE": "wayland"}, "wayland"),
        ({"XDG_SESSION_TYPE": "x11", "WAYLAND_DISPLAY": "wayland-0"}, "x11"),
    ],
)
def test_the_back_end_follows_the_session(monkeypatch, env, system):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    assert system_name() == system
