import logging
import time
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from jutsud.actions.desktop import Desktop, diagnose, open_desktop, system_name
from jutsud.actions.performer import Hooks, Performer
from jutsud.actions.profiles import ProfileInForce
from jutsud.errors import JutsudError
from jutsud.table.loading import parse_table
from tests.actions.fakes import CHAT, GAME, FakeBackend, FakeFocus
from tests.xlistener import wait_until

TABLE = parse_table("""
jutsus:
  run_on: {signs: [ox], do: [{key: w, for: 60s}]}
  tap: {signs: [dog], do: [{key: ctrl+x}]}
  to_menu: {signs: [rat], do: [{profile: menu}]}
  seal: {signs: [boar], do: [{pause: toggle}]}
  all: {signs: [ram], do: [{key: f}, {type: hunter2}, {click: left}, {run: [tool, hunter2]}]}
profiles:
  storm:
    when: {app: game}
    jutsus:
      guard: {signs: [fist], do: [{hold: q}]}
  menu:
""")
GUARD = TABLE.profiles["storm"].jutsus["guard"]


@pytest.fixture
def rig():
    out, focus, told = FakeBackend(), FakeFocus(), SimpleQueue()
    hooks = Hooks(on_profile=lambda: told.put("profile"), on_pause=told.put, on_trouble=told.put)
    with Performer(Desktop(out, out, focus), TABLE, hooks) as performer:
        assert told.get_nowait() == "profile"
        yield SimpleNamespace(performer=performer, out=out, focus=focus, told=told)


WAYS_OUT = {
    "stop": lambda rig: rig.performer.stop(),
    "reload": lambda rig: rig.performer.use(TABLE),
    "profile by hand": lambda rig: rig.performer.choose_profile("menu"),
    "profile by jutsu": lambda rig: rig.performer.cast(TABLE.jutsus["to_menu"]),
    "profile by focus": lambda rig: setattr(rig.focus, "window", CHAT),
    "pause by jutsu": lambda rig: rig.performer.cast(TABLE.jutsus["seal"]),
    "exit": lambda rig: rig.performer.__exit__(),
}


@pytest.mark.parametrize("way", WAYS_OUT)
@pytest.mark.parametrize("jutsu", [GUARD, TABLE.jutsus["run_on"]], ids=["hold", "for"])
def test_every_way_out_releases(rig, jutsu, way):
    rig.performer.cast(jutsu)
    wait_until(lambda: rig.out.down)
    assert rig.performer.busy
    WAYS_OUT[way](rig)
    wait_until(lambda: not rig.out.down)


def test_an_exception_releases_and_the_next_cast_works(rig):
    rig.out.failing.add(("x", True))
    rig.performer.cast(TABLE.jutsus["tap"])
    assert "broken" in rig.told.get(timeout=20)
    assert not rig.out.down
    rig.out.failing.clear()
    rig.performer.cast(TABLE.jutsus["tap"])
    wait_until(lambda: not rig.performer.busy)
    assert rig.out.story == "down:ctrl up:ctrl down:ctrl down:x up:x up:ctrl"


def test_a_profile_chosen_by_hand_stays_until_auto_and_is_not_guarded(rig):
    assert rig.performer.profile == ProfileInForce("storm", by_hand=False)
    rig.performer.choose_profile("storm")
    rig.focus.window, asked = CHAT, rig.focus.asked
    rig.performer.use(TABLE)
    rig.performer.cast(GUARD)
    wait_until(lambda: rig.out.down)
    time.sleep(0.3)
    assert rig.focus.asked == asked
    assert rig.performer.profile == ProfileInForce("storm", by_hand=True)
    rig.performer.choose_profile("auto")
    assert rig.performer.profile == ProfileInForce(None)
    rig.focus.window = GAME
    wait_until(lambda: rig.performer.profile.name == "storm")


def test_a_chosen_profile_that_a_reload_removes_gives_way(rig):
    rig.performer.choose_profile("menu")
    rig.performer.use(parse_table("jutsus: {a: {signs: [ox], do: {key: a}}}"))
    assert rig.performer.profile == ProfileInForce(None)


def test_a_cast_made_as_the_focus_left_is_dropped(rig):
    rig.focus.window = CHAT
    rig.performer.cast(GUARD)
    wait_until(lambda: not rig.performer.busy)
    assert rig.out.story == ""


def test_a_pause_action_reaches_the_engine(rig):
    rig.performer.cast(TABLE.jutsus["seal"])
    assert rig.told.get(timeout=20) == "toggle"


def test_an_unknown_profile_names_the_likely_one(rig):
    with pytest.raises(JutsudError, match=r"did you mean .storm."):
        rig.performer.choose_profile("strom")


def test_a_dry_run_needs_no_display_and_logs_no_text(caplog, home):
    caplog.set_level(logging.DEBUG)
    with Performer(open_desktop(dry_run=True), TABLE, Hooks()) as performer:
        performer.cast(TABLE.jutsus["all"])
        wait_until(lambda: not performer.busy)
    assert caplog.messages == [
        "Would press key f",
        "Would release key f",
        "Would type 7 characters",
        "Would press button left",
        "Would release button left",
        "Would run tool",
    ]
    assert not list(home.iterdir())


@pytest.mark.parametrize("display", ["", "nonsense"])
def test_no_display_is_one_clear_line(monkeypatch, display):
    monkeypatch.setenv("DISPLAY", display)
    with pytest.raises(JutsudError, match=r"^[^\n]*display[^\n]*--dry-run$"):
        open_desktop()
    assert [(f.level, bool(f.fix)) for f in diagnose()] == [("fail", True), *[("warn", True)] * 2]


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
