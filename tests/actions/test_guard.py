import pytest

from jutsud.table.model import When
from tests.actions.fakes import jutsu
from tests.actions.timeline import play

STORM = When(app="game", title="game")


@pytest.mark.parametrize("when", [None, STORM], ids=["common", "profile"])
@pytest.mark.parametrize(
    ("first", "happenings", "goes_on"),
    [
        ("{type: a}", "", True),
        ("{type: a}", ">chat@30", False),
        ("{type: a}", ">>chat@30", False),
        ("{type: a}", ">chat@30 >game@60", False),
        ("{type: a}", ">dialog@30", False),
        ("{type: a}", "grab@30", False),
        ("{key: shift+w}", ">chat@60", False),
        ("{key: enter}", ">chat@60", False),
        ("{key: enter}", ">editor@60", False),
        ("{key: enter}", "game_closes@60 >chat@60", True),
        ("{key: enter}", "game_closes@4000 >chat@4000", False),
        ("{key: enter}", "game_closes@60 >chat@60 >editor@3000", True),
        ("{key: ctrl+s}", ">dialog@600", True),
        ("{key: ctrl+s}", ">chat@60", False),
        ("{key: enter}", ">second_game@600", False),
        ("{key: enter}", ">switcher@60", False),
        ("{key: alt+1}", ">chat@60", False),
        ("{key: alt+1}", "grab@10 >chat@60", True),
        ("{move: [3, 0]}", "pointer_leaves@500 >chat@500", False),
        ("{key: volume_up}", "grab@10", True),
        ("{key: f12}", ">editor@60", False),
        ("{key: f12}", "grab@10 >editor@60", True),
        ("{key: ctrl+f2}", ">chat@60", True),
        ("{run: [notify]}, {type: a}", ">chat@60", False),
        ("{key: alt+tab}", "grab@10 >switcher@20 >chat@60", True),
        ("{key: alt+tab}", ">chat@60 >game@300", False),
        ("{key: alt+tab}", ">chat@3000", False),
        ("{hold: alt}, {key: tab}", ">chat@60", True),
        ("{key: ctrl+alt+t}", ">editor@3000", True),
        ('{key: cmd}, {type: "e\\n"}', ">switcher@60 >editor@3000", True),
        ("{click: left}", ">chat@60", False),
        ("{run: [editor]}", ">editor@4000", True),
        ("{run: [editor]}", ">editor@500 >chat@900", False),
        ("{run: [editor]}", ">chat@4000", False),
        ("{run: [editor]}, {wait: 3.5s}, {type: a}", ">editor@4000", False),
        ("{open: 'https://example.org'}", ">chat@900", True),
    ],
)
def test_a_macro_follows_the_focus_only_where_its_own_step_took_it(
    first, happenings, goes_on, when
):
    macro = jutsu(first + ", {wait: 5s}, {type: z}")
    story = play({"macro": macro}, f"macro@0 {happenings}", when).story
    assert ("down:z" in story) == goes_on


JUTSUS = {
    name: jutsu(actions, name)
    for name, actions in {
        "guard": "{hold: q}",
        "latch": "{toggle: alt+w}",
        "long": "{key: w, for: 1s}",
        "tap": "{key: 2}",
        "switch": "{key: alt+tab}, {type: z}",
        "mouse": "{scroll: -2}, {click: right}",
        "blink": "{run: [on]}, {wait: 5s}, {run: [off]}",
        "nudge": "{move: [500, 0]}, {wait: 100ms}, {key: 2}",
    }.items()
}


@pytest.mark.parametrize(
    ("script", "when", "expected"),
    [
        ("guard@0 >chat@300", None, "down:q@0 up:q@300"),
        ("latch@0 >chat@300", None, "down:alt@0 down:w@0 up:w@300 up:alt@300"),
        ("long@0 tap@10 >chat@300", None, "down:w@0 up:w@300"),
        (
            "guard@0 switch@100 >chat@160",
            None,
            "down:q@0 down:alt@100 down:tab@100 up:tab@150 up:alt@150 up:q@160 down:z@210 up:z@222",
        ),
        ("guard@0 >retitled@300 -guard@900", None, "down:q@0 up:q@900"),
        ("guard@0 >retitled@300 -guard@900", STORM, "down:q@0 up:q@300"),
        (">chat@0 tap@10", STORM, ""),
        ("grab@0 tap@10", STORM, ""),
        ("grab@0 tap@10", None, "down:2@10 up:2@60"),
        ("mouse@0 pointer_leaves@5", STORM, "scroll:-1@0"),
        ("nudge@0 pointer_leaves@5 >chat@5", None, "move:500,0@0 down:2@112 up:2@162"),
        ("blink@0 >chat@4000", None, "run:on@0 run:off@5000"),
        ("nudge@0 >chat@5", None, "move:500,0@0"),
    ],
)
def test_what_is_down_stays_in_its_window(script, when, expected):
    assert play(JUTSUS, script, when).story == expected
