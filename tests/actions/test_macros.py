import pytest
from hypothesis import given
from hypothesis import strategies as st

from jutsud.actions.macros import MAX_WAITING
from jutsud.table.model import When
from tests.actions.fakes import jutsu
from tests.actions.timeline import play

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
        "latch": "{toggle: shift+w}",
        "dash": "{key: pad_left_stick_right + mouse4}",
        "hook": "{request: 'http://127.0.0.1/'}",
        "rocket": "{steer: mouse}, {click: left}",
        "hi": "{type: Hi}",
        "broken": "{hold: q}, {key: ctrl+f24}, {key: x}",
    }.items()
} | {
    "louder": jutsu("{key: u}", "louder", "repeat: 250ms"),
    "spam": jutsu("{toggle: w}, {hold: q}, {key: u}", "spam", "repeat: 20ms"),
    "poke": jutsu("{run: [tool]}", "poke", "repeat: 1s"),
}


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
        ("slow@0 seal@100", ""),
        ("endless@0 tap@100 tap@2000", "down:2@6000 up:2@6050"),
        ("switch@0", "down:z@0 up:z@50"),
        ("switch@0 stop@10", "down:z@0 up:z@10"),
        ("chidori@0 tap@10 stop@200", "down:shift@0 down:w@0 up:w@200 up:shift@200"),
        ("guard@0 stop@200 -guard@300", "down:q@0 up:q@200"),
        ("broken@0 tap@500", "down:q@0 up:q@0 trouble@0 down:2@500 up:2@550"),
        (">chat@0 tap@10", "down:2@10 up:2@60"),
        ("guard@0 switch@100", "down:q@0 down:z@100 up:z@150 up:q@150"),
        ("slow@0 hook@10", "request:GET@10 down:s@1000 up:s@1050"),
        (
            "dash@0",
            "down:pad_left_stick_right@0 down:mouse4@0 up:mouse4@50 up:pad_left_stick_right@50",
        ),
        (
            "latch@0 -latch@100 latched?@200 latch@5000 latched?@5001",
            "down:shift@0 down:w@0 latched:latch@200 up:w@5000 up:shift@5000 latched:@5001",
        ),
        (
            "latch@0 stop@100 latched?@200 latch@300 stop@400",
            "down:shift@0 down:w@0 up:w@100 up:shift@100 latched:@200"
            " down:shift@300 down:w@300 up:w@400 up:shift@400",
        ),
        ("latch@0 chidori@100 stop@550", "down:shift@0 down:w@0 up:w@550 up:shift@550"),
        ("louder@0 -louder@600", "down:u@0 up:u@50 down:u@250 up:u@300 down:u@500 up:u@550"),
        ("louder@0 -louder@10", "down:u@0 up:u@50"),
        ("louder@0 stop@100", "down:u@0 up:u@50"),
        ("louder@0 >chat@100", "down:u@0 up:u@50"),
        ("poke@0 -poke@1500", "run:tool@0 run:tool@1000"),
        (
            "spam@0 -spam@130 stop@900",
            "down:w@0 down:q@0 down:u@0 up:u@50 down:u@100 up:q@130 up:u@150 up:w@900",
        ),
        (
            "frame@0 rocket@0 frame@30 -rocket@500 frame@600",
            "move:1,0@30 end:0,0@500 down:left@512 up:left@562",
        ),
        ("rocket@0 stop@100 -rocket@500", "abort:0,0@100"),
        ("rocket@0 >chat@100 -rocket@500", "abort:0,0@100"),
        ("slow@0 rocket@10 -rocket@20", "down:s@1000 up:s@1050 down:left@1100 up:left@1150"),
    ],
)
def test_timed_casts_give_timed_input(script, expected):
    assert play(JUTSUS, script).story == expected


HI = "down:shift@{0} down:h@{0} up:h@{1} up:shift@{1} down:i@{2} up:i@{3}"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("+shift@0 +w@0 chidori@0 stop@450", ""),
        ("guard@0 +q@100 -guard@200 ^q@300", "down:q@0"),
        ("+q@0 guard@10 ^q@100 -guard@200", "down:q@100 up:q@200"),
        ("guard@0 +q@100 ^q@150 -guard@200", "down:q@0 down:q@150 up:q@200"),
        ("+ctrl@0 hi@0", f"up:ctrl@0 {HI.format(0, 12, 24, 36)} down:ctrl@36"),
        ("+shift@0 hi@0", f"up:shift@0 {HI.format(0, 12, 24, 36)} down:shift@36"),
        ("+ctrl@0 hi@0 ^ctrl@20", f"up:ctrl@0 {HI.format(0, 12, 24, 36)}"),
        (
            "hi@0 +ctrl@20",
            "down:shift@0 down:h@0 up:h@12 up:shift@12 up:ctrl@24 down:i@24 up:i@36 down:ctrl@36",
        ),
        (
            "+ctrl@0 hi@0 stop@5",
            "up:ctrl@0 down:shift@0 down:h@0 up:h@5 up:shift@5 down:ctrl@5",
        ),
        (
            "latch@0 hi@100 stop@200",
            f"down:shift@0 down:w@0 up:shift@100 {HI.format(100, 112, 124, 136)} down:shift@136"
            " up:shift@200 up:w@200",
        ),
    ],
)
def test_held_keys_outlast_a_cast_and_garble_no_text(script, expected):
    assert play(JUTSUS, script).story == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [("+ctrl@0 hi@0 ^ctrl@120", HI.format(150, 162, 174, 186)), ("+ctrl@0 hi@0", "trouble")],
)
def test_text_waits_for_a_modifier_that_cannot_be_lifted(script, expected):
    assert play(JUTSUS, script, shares_keys=False).story.startswith(expected)


def test_only_a_few_casts_wait():
    assert play(JUTSUS, "slow@0" + " tap@10" * 50).story.count("down:2") == MAX_WAITING


@given(
    st.lists(
        st.tuples(
            st.sampled_from([*JUTSUS, "stop", ">chat", ">game", "+shift", "+w", "+q"]),
            st.integers(0, 700),
        ),
        max_size=12,
    ),
    st.sampled_from([None, When(app="game")]),
)
def test_whatever_happens_only_a_toggle_stays_down(steps, when):
    script, now_ms = [], 0
    for word, held_ms in steps:
        script.append(f"{word}@{now_ms}")
        now_ms += held_ms
        script += [f"-{word}@{now_ms}"] * (word in JUTSUS)
        script += [f"^{word[1:]}@{now_ms}"] * (word[0] == "+")
    out = play(JUTSUS, " ".join([*script, "latched?@29000"]), when)
    latched = out.lines[-1].removeprefix("latched:").removesuffix("@29000").split(",")
    toggles = {"latch": {"shift", "w"}, "spam": {"w"}, "": set()}
    assert {switch.code for switch in out.down} == set().union(*map(toggles.get, latched))
