import codecs
from pathlib import Path

import pytest

from jutsud.errors import JutsudError
from jutsud.table import model
from jutsud.table.loading import load_table, parse_table
from jutsud.table.problems import TableError


def one(do="{key: a}", signs="[ox, dog]", more=""):
    return f"jutsus:\n  it:\n    signs: {signs}\n    do: {do}\n    {more}\n"


def problems(source, **options):
    with pytest.raises(TableError) as caught:
        parse_table(source, **options)
    return [(problem.line, problem.cause) for problem in caught.value.problems]


def test_defaults():
    assert parse_table("jutsus:").settings == model.Settings(
        camera=None, max_gap_s=2, min_hold_s=0.2, confidence=0.6, recognizer="lstm", models=None,
        mirrored=False, press_time_s=0.05, pause_hotkey=("ctrl", "alt", "j"), overlay=True,
        sounds=False,
    )  # fmt: skip


ACTIONS = {
    "{key: Alt + F4, for: 0.3}": model.Key(chord=("alt", "f4"), for_s=0.3),
    "{for: 80 ms, key: 0}": model.Key(chord=("0",), for_s=0.08),
    "{key: ~}": model.Key(chord=("~",)),
    "{hold: LShift+w}": model.Hold(chord=("shift_l", "w")),
    "{click: Right, for: 1s}": model.Click(button="right", for_s=1),
    "{scroll: -2}": model.Scroll(notches=-2),
    "{move: [+5, -010]}": model.Move(by_px=(5, -10)),
    "{move: 5 6}": model.Move(by_px=(5, 6)),
    "{wait: '1,5s'}": model.Wait(for_s=1.5),
    "{run: [say, no, 0x1F, '', $HOME]}": model.Run(argv=("say", "no", "0x1F", "", "$HOME")),
    "{run: calc}": model.Run(argv=("calc",)),
    "{open: 'steam://run/1'}": model.Open(target="steam://run/1"),
    "{profile: Auto}": model.SwitchProfile(name="auto"),
    "{toggle: Shift+RMB}": model.Toggle(chord=("shift", "mouse_right")),
    "{key: pad_left_stick_up + PAD RT}": model.Key(chord=("pad_left_stick_up", "pad_rt")),
    "{click: Back}": model.Click(button="mouse4"),
    "{steer: Left Stick, speed: '1,5'}": model.Steer(output="left_stick", speed=1.5),
    "{request: 'http://a/b', method: put, timeout: 1s, headers: {A: 1}}": model.Request(
        url="http://a/b", method="PUT", timeout_s=1, headers=(("A", "1"),)
    ),
    "{request: 'http://a', json: [1, '1', 007, on, true, -0.5, null, {a: }]}": model.Request(
        url="http://a", body='[1, "1", "007", "on", true, -0.5, null, {"a": null}]'
    ),
    "{pause: ON}": model.Pause(mode="on"),
    "{pause: false}": model.Pause(mode="off"),
    **{
        f"{{type: {text}}}": model.Type(text=text)
        for text in (
            "off",
            "null",
            "~",
            "12:30",
            "0042",
            "1e3",
            "1.10",
            "2027-01-02",
            "=",
            "忍",
            "a\xa0!",
        )
    },
}


@pytest.mark.parametrize("text", ACTIONS)
def test_actions(text):
    assert parse_table(one(text)).jutsus["it"].do == (ACTIONS[text],)


@pytest.mark.parametrize(
    "signs",
    [
        "[Tora, GOAT]",
        "tiger ram",
        "tiger,ram",
        "[tiger ram]",
        "tiger -> ram",
        "\n    - tiger\n    - ram",
    ],
)
def test_ways_to_write_signs(signs):
    assert parse_table(one(signs=signs)).jutsus["it"].signs == ("tiger", "ram")


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("camera: 2", "camera", 2),
        ("camera: C920 Pro", "camera", "C920 Pro"),
        ("camera: Auto", "camera", None),
        ("camera: 0", "camera", 0),
        ("rotate: -90", "rotate", 270),
        ("max_gap: 3", "max_gap_s", 3),
        ("min_hold: 300 MS", "min_hold_s", 0.3),
        ("confidence: 0,75", "confidence", 0.75),
        ("confidence: 70%", "confidence", 0.7),
        ("recognizer: MLP", "recognizer", "mlp"),
        ("mirrored: Yes", "mirrored", True),
        ("overlay: off", "overlay", False),
        ("pause_hotkey: none", "pause_hotkey", None),
    ],
)
def test_settings(text, field, value):
    assert getattr(parse_table(f"settings:\n  {text}").settings, field) == value


@pytest.mark.parametrize("nothing", ["", "~", "null", "{}", "[]"])
def test_empty_sections(nothing):
    table = parse_table(f"settings: {nothing}\njutsus: {nothing}\nprofiles:\n  bare: {nothing}\n")
    assert table == model.Table(profiles={"bare": model.Profile(name="bare")})


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: f"---\n{text}...\n---\n".encode(),
    ],
)
def test_however_an_editor_saved_it(save):
    text = one("{type: é火}")
    assert parse_table(save(text)) == parse_table(text)


@pytest.mark.parametrize("nothing", ["none", "", "0"])
def test_no_cooldown(nothing):
    assert parse_table(one(more=f"cooldown: {nothing}")).jutsus["it"].cooldown_s == 0


def test_anchors_and_merges():
    table = parse_table("""
x-slow: &slow {cooldown: 9s, max_gap: 4s}
jutsus:
  first: &first {signs: [ox, dog], do: &press [{key: a}], cooldown: 1s}
  second: {signs: [rat, dog], <<: [*first, *slow]}
  third: {signs: [boar, dog], do: *press}
""")
    first, second, third = table.jutsus.values()
    assert (second.name, second.signs) == ("second", ("rat", "dog"))
    assert (second.cooldown_s, second.max_gap_s) == (1, 4)
    assert first.do == second.do == third.do


def test_a_profile_adds_to_and_replaces_the_common_jutsus():
    table = parse_table("""
jutsus:
  kept: {signs: ox dog, do: {profile: GAME}}
  same_name: {signs: ox rat, do: {key: a}}
  same_signs: {signs: ox ram, do: {key: a}}
profiles:
  Game:
    jutsus:
      same_name: {signs: dog rat, do: {key: b}}
      own: {signs: ox ram, do: {key: b}}
""")
    assert [jutsu.name for jutsu in table.active(None)] == ["kept", "same_name", "same_signs"]
    assert table.active("Game") == (*table.profiles["Game"].jutsus.values(), table.jutsus["kept"])
    assert table.jutsus["kept"].do[0].name == "Game"


def test_taught_signs():
    table = parse_table(one(signs="[Clap, wave]"), taught=["clap", "wave"])
    assert table.jutsus["it"].signs == ("clap", "wave")
    assert "'wave'?" in problems(one(signs="[wvae]"), taught=["wave"])[0][1]


TWO_TAUGHT = """
jutsus:
  plain: {signs: ox dog, do: {key: a}}
  greet: {signs: ox wave, do: {key: b}}
profiles:
  game:
    jutsus:
      plain: {signs: cat wave, do: {key: c}}
"""


def test_a_sign_that_is_lost_or_not_taught_costs_only_its_jutsus():
    table = parse_table(TWO_TAUGHT, lost=["cat"])
    assert [jutsu.name for jutsu in table.active(None)] == ["plain"]
    assert table.active("game") == ()
    assert table.missing_signs == {"wave": ["greet", "plain"], "cat": ["plain"]}
    assert table.missing_notice().startswith("table:4: the sign 'wave'")
    assert "`jutsud teach wave`" in table.missing_notice()
    assert parse_table(TWO_TAUGHT, taught=["cat", "wave"]).missing_notice() is None


@pytest.mark.parametrize(
    "typo", ["snkae", "snek", "bore", "tigr", "rams", "rabit", "swipe_lfet", "swipeleft", "?"]
)
def test_a_typo_is_no_missing_sign(typo):
    [(_, cause)] = problems(one(signs=f"[ox, '{typo}']"))
    assert cause.startswith("unknown sign")


def test_models_is_relative_to_the_table(tmp_path):
    (tmp_path / "mine").mkdir()
    table = parse_table("settings: {models: mine, recognizer: combo}", tmp_path / "table.yaml")
    assert table.settings.models == tmp_path / "mine"


def aliases_of_aliases(levels, each):
    rows = (f"x-{n + 1}: &a{n + 1} [{f'*a{n},' * each}]\n" for n in range(levels))
    return "x-0: &a0 [x]\n" + "".join(rows)


FAULTS = [
    ("", 1, "empty"),
    ("# only a comment\n", 1, "empty"),
    ("- a\n- b\n", 1, "not a table"),
    ("jutsu:\n  a: 1\n", 1, "did you mean 'jutsus'?"),
    ("jutsus:\nit:\n  signs: [ox]\n", 2, "indented under 'jutsus:'"),
    ("jutsus:\n  it:\n    signs: [ox]\n", 2, "'it' has no 'do'"),
    ("jutsus:\n  it:\n    sings: [ox]\n    do: {key: a}\n", 3, "did you mean 'signs'?"),
    ("jutsus:\n  it: ox dog\n", 2, "needs fields"),
    ("jutsus:\n  - it\n", 1, "needs names"),
    ("jutsus:\n  it:\n\tsigns: [ox]\n", 3, "tab"),
    ("jutsus:\n\xa0\xa0it:\n", 2, "no-break space"),
    (one(more="cooldown:\xa02s"), 5, "no-break space"),
    (f"```yaml\n{one()}```", 1, "remove the ```"),
    ("jutsus:\n---\nprofiles:\n", 3, "second document"),
    (one(signs="\n      - ox\n      - tigre"), 5, "did you mean 'tiger'?"),
    (one(signs="[none]"), 3, "unknown sign"),
    (one(signs="[]"), 3, "empty"),
    (one(signs=""), 3, "no value"),
    (one(signs="[ox, [dog]]"), 3, "needs text"),
    (one(signs="[ox, dog"), 3, "close the bracket"),
    (one("{key: shfit+a}"), 4, "did you mean 'shift'?"),
    (one("{key: ctrl-a}"), 4, "with +"),
    (one("{key: [a, b]}"), 4, "one key or chord"),
    (one("{kye: a}"), 4, "did you mean 'key'?"),
    (one("{key:a}"), 4, "space after the colon"),
    (one("{key: a, type: b}"), 4, "second action"),
    (one("{key: a, fro: 1s}"), 4, "did you mean 'for'?"),
    (one("{key: a, for: 400}"), 4, "did you mean 400ms?"),
    (one("{key: a, key: b}"), 4, "duplicate 'key'"),
    (one("\n      - key: a\n      - click: rihgt"), 6, "did you mean 'right'?"),
    (one("\n      - type: #1"), 5, "starts a comment"),
    (one("\n      - type: !roll"), 5, "in quotes"),
    (one("{type: hello, world}"), 4, "comma"),
    (one('{type: "a\\0"}'), 4, "NUL"),
    (one('{run: ["C:\\Users\\me.exe"]}'), 4, "single quotes"),
    (one("{run: rm -r x}"), 4, "no shell"),
    (one("{run: ['']}"), 4, "program"),
    (one("{move: [1]}"), 4, "two numbers"),
    (one("{move: [1, 2, 3]}"), 4, "two numbers"),
    (one("{scroll: lots}"), 4, "whole number"),
    (one("{profile: gaem}") + "profiles: {game: }", 4, "did you mean 'game'?"),
    (one("{steer: mosue}"), 4, "did you mean 'mouse'?"),
    (one("{speed: 2, stear: mouse}"), 4, "did you mean 'steer'?"),
    (one("{steer: mouse, speed: 0}"), 4, "speed"),
    (one("{click: 2}"), 4, "expected one of left"),
    (one("{key: a, repeat: 1s}"), 4, "belongs to the jutsu"),
    (one(more="for: 1s"), 5, "belongs to an action"),
    (one(more="repeat: 250"), 5, "did you mean 250ms?"),
    ("settings:\n  rotate: 45", 2, "0, 90, 180 or 270"),
    ("settings:\n  pause_hotkey: ctrl+pad_a", 2, "keyboard's keys"),
    ("profiles:\n  game:\n    when: {app: []}", 3, "needs an app"),
    (one("[a]"), 4, "expected an action"),
    (one("[]"), 4, "empty"),
    ("x-a: &press {key: a}\n" + one("*presss"), 5, "'press'?"),
    (one(more="cooldown: -1s"), 5, "not a length of time"),
    (one(more="cooldown: 1,500"), 5, "not a length of time"),
    (one(more="cooldown_s: 1"), 5, "did you mean 'cooldown'?"),
    (one(more="name: other"), 5, "unknown field 'name'"),
    (one(more="key: b"), 5, "belongs under 'do:'"),
    (one(more="<<: 3"), 5, "merges only mappings"),
    (one() + "  twin: {signs: ushi inu, do: {key: b}}", 6, "same signs as 'it' on line 2"),
    ("settings:\n  min_hold: 200", 2, "did you mean 200ms?"),
    ("settings:\n  confidence: 60", 2, "less than or equal to 1"),
    ("settings:\n  confidence: nan", 2, "confidence"),
    ("settings:\n  camera: -1", 2, "index"),
    ("settings:\n  sound: true", 2, "did you mean 'sounds'?"),
    ("settings:\n  overlay: maybe", 2, "true or false"),
    ("settings:\n  recognizer: ltsm", 2, "did you mean 'lstm'?"),
    ("settings:\n  recognizer: combo", 2, "needs 'models'"),
    ("settings:\n  models: nowhere", 2, "no folder"),
    ("settings:\n  pause_hotkey: ctrl+alt", 2, "modifier"),
    ("profiles:\n  auto:\n", 2, "cannot be named"),
    ("profiles:\n  game:\n    when: {ap: x}", 3, "did you mean 'app'?"),
    ("jutsus: &loop {it: *loop}", 1, "unknown anchor"),
    (one("{type: é}").encode("cp1252"), 4, "UTF-8"),
    (b"#" * (1024 * 1024 + 1), 1, "1 MB"),
    ("jutsus: " + "[" * 500_000, 1, "20 levels"),
    ("jutsus:\n" + " - " * 100_000, 2, "20 levels"),
    (aliases_of_aliases(levels=99, each=1), 20, "20 levels"),
    (aliases_of_aliases(levels=12, each=9), 7, "aliases"),
    (f"x-0: &text {'x' * 500_000}\nx-1: [{'*text,' * 99}]", 2, "aliases"),
]  # fmt: skip


@pytest.mark.parametrize(("source", "line", "words"), FAULTS, ids=[f[2] for f in FAULTS])
def test_one_fault_gives_one_error_at_its_line(source, line, words):
    [(found_line, cause)] = problems(source)
    assert words in cause
    assert found_line == line


@pytest.mark.parametrize(
    "do",
    [
        "{request: 'ftp://lamp/SECRET'}",
        "{request: 'lamp/SECRET'}",
        "{request: 'http://lamp:99999/SECRET'}",
        "{request:http://lamp/SECRET}",
        "{request: http://lamp/a,SECRET}",
        "{open: http://lamp/a,SECRET}",
        "http://lamp/SECRET",
        "{open http://lamp/SECRET}",
        "{key: 'http://lamp/SECRET'}",
        "{request: http://lamp, headers: SECRET}",
        "{request: http://lamp, headers: {Token SECRET}}",
        '{request: http://lamp, headers: {Token: "SECRET\\nHost: other"}}',
        "{request: http://lamp, json: SECRET}",
    ],
)
def test_no_error_repeats_a_secret(do):
    [(_, cause)] = problems(one(do))
    assert "SECRET" not in cause


def test_one_app_or_several():
    table = parse_table("profiles: {a: {when: {app: 'My Game, II'}}, b: {when: {app: [x, y]}}}")
    assert [p.when.app for p in table.profiles.values()] == [("My Game, II",), ("x", "y")]


def test_every_error_is_told_at_once():
    source = """\
settings: {max_gap: soon, models: nowhere}
jutsus:
  a: {signs: [ox, dgo], do: {key: a}}
  b: {signs: [rat], do: [{key: entr}, {profile: nowhere}]}
  b: {signs: [ram], do: {key: a}}
  c: {signs: [mouse], do: {key: a}, colddown: 1}
"""
    with pytest.raises(TableError) as caught:
        parse_table(source, Path("mine.yaml"))
    places = [line.partition(": ")[0] for line in str(caught.value).splitlines()]
    assert places == [f"mine.yaml:{line}" for line in (1, 1, 3, 4, 4, 5, 6, 6)]


def test_a_flood_of_errors_is_cut_short():
    found = problems(one(signs=f"[{', '.join(f'z.{n}' for n in range(500))}]"))
    assert len(found) == 201
    assert found[-1][1] == "checking stopped after 200 errors"


@pytest.mark.parametrize("name", ["missing.yaml", "."])
def test_an_unreadable_file_is_named(tmp_path, name):
    with pytest.raises(JutsudError, match="cannot read the table"):
        load_table(tmp_path / name)


def test_the_sample_tables(corpus):
    samples = sorted((corpus.parent / "tables").glob("*.yaml"))
    if not samples:
        pytest.skip("there are no sample tables beside the corpus")
    for path in samples:
        if path.name.startswith("ok_"):
            assert load_table(path).jutsus
        else:
            assert len(problems(path.read_bytes())) == 1
