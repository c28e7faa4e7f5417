import pytest
from hypothesis import given
from hypothesis import strategies as st

from jutsud.actions.key_state import KeyState
from jutsud.actions.macros import MAX_WAITING, Macros
from jutsud.actions.profiles import Guard
from jutsud.table.model import When
from tests.actions.fakes import CHAT, GAME, Clock, FakeBackend, FakeFocus, jutsu

JUTSUS = {
    name: jutsu(actions, name)
    for name, actions in {
        "tap": "{key: 2}",
        "chord": "{key: ctrl+shift+f5}",
        "twice": "{key: a}, {key: a}",
        "chidori": "{key: shift+w, for: 400ms}, {wait: 100ms}, {click: left}",
        "guard": "{hold: q}",
        "sprint": "{hold: shift}, {key: shift+w}, {wait: 1s}, {key: x}",
        "taunt": '{type: "hé\\nだ"}',
        "mouse": "{scroll: -2}, {move: [40, 0]}, {click: right, for: 1s}",
        "summon": "{run: [notify, a b]}, {open: 'https://example.org'}",
        "slow": "{wait: 1s}, {key: s}",
        "endless": "{wait: 6s}",
        "seal": "{pause: toggle}",
        "switch": "{profile: auto}, {key: z}",
        "broken": "{hold: q}, {key: ctrl+f24}, {key: x}",
    }.items()
}


def play(script, guarded=False):
    """'guard@0 -guard@300' casts at 0 ms, and lets go of the sign at 300."""
    clock, focus = Clock(), FakeFocus()
    out = FakeBackend(clock)
    macros = Macros(
        out, out, KeyState(out), clock,
        lambda action: out.say(type(action).__name__), lambda message: out.say("trouble"),
    )  # fmt: skip
    guard = Guard(focus, GAME, When(app="game")) if guarded else None
    for step in [*script.split(), "end@100000"]:
        word, at_ms = step.split("@")
        while (due := macros.advance()) is not None and due <= int(at_ms) / 1000:
            clock.now = due
        clock.now = int(at_ms) / 1000
        if word in JUTSUS:
            macros.cast(JUTSUS[word], 0.05, guard)
        elif word.startswith("-"):
            macros.release(JUTSUS[word[1:]])
        elif word == "stop":
            macros.stop()
        elif word == "pointer_leaves":
            focus.under_pointer = CHAT
        elif word.startswith("focus_leaves"):
            focus.window = CHAT
            if word == "focus_leaves":
                macros.check_focus()
    return out


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("tap@900", "down:2@900 up:2@950"),
        ("chord@0", "down:ctrl@0 down:shift@0 down:f5@0 up:f5@50 up:shift@50 up:ctrl@50"),
        ("twice@0", "down:a@0 up:a@50 down:a@100 up:a@150"),
        ("tap@0 tap@60", "down:2@0 up:2@50 down:2@100 up:2@150"),
        ("chidori@0", "down:shift@0 down:w@0 up:w@400 up:shift@400 down:left@500 up:left@550"),
        ("guard@0 -guard@700", "down:q@0 up:q@700"),
        ("guard@0 -guard@0", "down:q@0 up:q@50"),
        ("guard@0 -tap@100 -guard@700", "down:q@0 up:q@700"),
        ("slow@0 guard@10 -guard@20", "down:s@1000 up:s@1050 down:q@1100 up:q@1150"),
        (
            "sprint@0 -sprint@300",
            "down:shift@0 down:w@0 up:w@50 up:shift@300 down:x@1050 up:x@1100",
        ),
        (
            "taunt@0",
            "down:h@0 up:h@12 down:é@24 up:é@36 down:enter@48 up:enter@98 down:だ@148 up:だ@160",
        ),
        ("mouse@0", "scroll:-1@0 scroll:-1@12 move:40,0@24 down:right@36 up:right@1036"),
        ("summon@5", "run:notify,a b@5 open:https://example.org@5"),
        ("slow@0 tap@100", "down:s@1000 up:s@1050 down:2@1100 up:2@1150"),
        ("slow@0 seal@100", "Pause@100 down:s@1000 up:s@1050"),
        ("endless@0 tap@100 tap@2000", "down:2@6000 up:2@6050"),
        ("switch@0", "down:z@0 up:z@50 SwitchProfile@50"),
        ("switch@0 stop@10", "down:z@0 up:z@10"),
        ("chidori@0 tap@10 stop@200", "down:shift@0 down:w@0 up:w@200 up:shift@200"),
        ("guard@0 stop@200 -guard@300", "down:q@0 up:q@200"),
        ("broken@0 tap@500", "down:q@0 up:q@0 trouble@0 down:2@500 up:2@550"),
        ("focus_leaves@0 tap@10", "down:2@10 up:2@60"),
    ],
)
def test_timed_casts_give_timed_input(script, expected):
    assert play(script).story == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("guard@0 focus_leaves@300 -guard@900", "down:q@0 up:q@300"),
        ("chidori@0 focus_leaves@200", "down:shift@0 down:w@0 up:w@200 up:shift@200"),
        ("taunt@0 focus_leaves_unannounced@15", "down:h@0 up:h@12"),
        ("slow@0 focus_leaves_unannounced@999", ""),
        ("mouse@0 focus_leaves_unannounced@20", "scroll:-1@0 scroll:-1@12"),
        ("mouse@0 pointer_leaves@5", "scroll:-1@0"),
        ("pointer_leaves@0 chidori@0", "down:shift@0 down:w@0 up:w@400 up:shift@400"),
    ],
)
def test_a_guarded_cast_stays_in_its_window(script, expected):
    assert play(script, guarded=True).story == expected


def test_only_a_few_casts_wait():
    assert play("slow@0" + " tap@10" * 50).story.count("down:2") == MAX_WAITING


@given(
    st.lists(
        st.tuples(st.sampled_from([*JUTSUS, "stop", "focus_leaves"]), st.integers(0, 700)),
        max_size=12,
    ),
    st.booleans(),
)
def test_whatever_happens_nothing_stays_down(steps, guarded):
    script, now_ms = [], 0
    for word, held_ms in steps:
        script.append(f"{word}@{now_ms}")
        now_ms += held_ms
        script += [f"-{word}@{now_ms}"] * (word in JUTSUS)
    assert not play(" ".join(script), guarded).down
