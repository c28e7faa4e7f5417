import codecs
import sys

import pytest

from jutsud import paths
from jutsud.table.editing import EditError, StaleError, TableEditor, examples
from jutsud.table.loading import load_table

TABLE = """\
# my table
settings:
    max_gap:   2s     # lined up
    overlay: 'true'

x-slow: &slow {cooldown: 9s}

jutsus:
    # the first
    first: &first   # shared
        signs: Tora, GOAT
        do: &press
        - key: Ctrl + A   # select
          for: 1s
        # max_gap: 3s

    second: {<<: *first, signs: [ox, dog]}

    third:
        <<: *slow
        signs: [rat, dog]
        do: *press

profiles:
    game:
        when: {app: doom}
        jutsus:
            leave: {signs: bird hare, do: {profile: GAME}}
"""
NEW = {"signs": ["boar", "bird"], "do": [{"key": 1}]}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "table.yaml"
    path.write_bytes(TABLE.encode())
    return path


@pytest.fixture
def editor(path):
    return TableEditor(path)


def text(path):
    return path.read_bytes().decode()


def change(editor, name, profile=None, to=None, **fields):
    editor.save_jutsu(to or name, editor.jutsu_fields(name, profile) | fields, profile, name)


def test_fields_come_resolved(editor):
    assert editor.jutsu_fields("third") == {
        "signs": ["rat", "dog"], "do": [{"key": "Ctrl + A", "for": "1s"}], "cooldown": "9s",
    }  # fmt: skip
    assert editor.jutsu_fields("leave", "game") == {
        "signs": ["bird", "hare"], "do": [{"profile": "GAME"}],
    }  # fmt: skip


def test_saving_what_means_the_same_writes_nothing(editor, path):
    change(editor, "first", do=[{"key": "ctrl+a", "for": "1000ms"}])
    change(editor, "third", cooldown=9)
    editor.save_profile("game", {"app": ["doom"], "title": ""}, replacing="game")
    assert text(path) == TABLE
    assert not editor.can_undo


EDITS = {
    "a setting": (
        lambda e: e.set_settings({"max_gap": "3s", "overlay": False}),
        {"2s     #": "3s     #", "'true'": "false"},
    ),
    "a new setting": (
        lambda e: e.set_settings({"camera": "C920: Pro", "max_gap": None}),
        {
            "    max_gap:   2s     # lined up\n": "",
            "'true'\n": "'true'\n    camera: \"C920: Pro\"\n",
        },
    ),
    "a new jutsu": (
        lambda e: e.save_jutsu("no", NEW),
        {"*press\n": "*press\n\n    no:\n        signs: [boar, bird]\n        do: [{key: 1}]\n"},
    ),
    "a new jutsu among one-liners": (
        lambda e: e.save_jutsu("go", NEW, "game"),
        {"GAME}}\n": "GAME}}\n            go: {signs: [boar, bird], do: [{key: 1}]}\n"},
    ),
    "a name": (lambda e: change(e, "first", to="1st #1"), {"first: &": '"1st #1": &'}),
    "one sign": (
        lambda e: change(e, "first", signs=["tiger", "ram", "ox"]),
        {"Tora, GOAT": "Tora, GOAT, ox"},
    ),
    "a merged field": (
        lambda e: change(e, "third", cooldown="1s"),
        {"*press\n": "*press\n        cooldown: 1s\n"},
    ),
    "without a merged field": (
        lambda e: change(e, "third", cooldown=None),
        {"        <<: *slow\n": ""},
    ),
    "an alias": (lambda e: change(e, "third", do=[{"key": "b"}]), {"*press": "[{key: b}]"}),
    "an anchored part": (
        lambda e: change(e, "first", do=[{"key": "b", "for": "1s"}]),
        {
            "Ctrl + A   #": "b   #",
            "[ox, dog]}": "[ox, dog], do: [{key: Ctrl + A, for: 1s}]}",
            "*press": "[{key: Ctrl + A, for: 1s}]",
        },
    ),
    "deleting": (
        lambda e: e.delete_jutsu("second"),
        {"    second: {<<: *first, signs: [ox, dog]}\n\n": ""},
    ),
    "deleting the last": (
        lambda e: e.delete_jutsu("leave", "game"),
        {"jutsus:\n            leave: {signs: bird hare, do: {profile: GAME}}": "jutsus: {}"},
    ),
    "a profile's name": (
        lambda e: e.save_profile("doom", {"app": ["doom", "heretic"]}, replacing="game"),
        {"game:": "doom:", "GAME": "doom", "app: doom": "app: [doom, heretic]"},
    ),
    "a new profile": (
        lambda e: e.save_profile("web", {"app": ["firefox"]}),
        {"GAME}}\n": "GAME}}\n    web:\n        when: {app: [firefox]}\n"},
    ),
}


@pytest.mark.parametrize(("edit", "replaced"), EDITS.values(), ids=EDITS)
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF16_BE + text.rstrip().encode("utf-16-be"),
    ],
    ids=["utf-8", "notepad", "utf-16"],
)
def test_an_edit_touches_only_its_own_characters(path, edit, replaced, save):
    path.write_bytes(save(TABLE))
    editor, expected = TableEditor(path), TABLE
    edit(editor)
    for old, new in replaced.items():
        assert expected.count(old) == 1
        expected = expected.replace(old, new)
    assert path.read_bytes() == save(expected)
    editor.undo()
    assert path.read_bytes() == save(TABLE)
    editor.redo()
    assert path.read_bytes() == save(expected)


def test_deleting_an_anchor_keeps_the_meaning_of_its_aliases(editor, path):
    before = editor.table.jutsus
    editor.delete_jutsu("first")
    assert load_table(path).jutsus == {name: before[name] for name in ("second", "third")}
    assert "# the first" in text(path)


def test_json_keeps_its_types(editor, path):
    body = {"level": 200, "id": "200", "on": True, "state": "on", "none": None, "xy": [0.5, "007"]}
    editor.save_jutsu("lamp", NEW | {"do": [{"request": "http://lamp/a?b#c", "json": body}]})
    assert TableEditor(path).jutsu_fields("lamp")["do"][0]["json"] == body


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda e: e.save_jutsu("first", NEW), "already a jutsu"),
        (lambda e: e.save_jutsu(" ", NEW), "needs a name"),
        (lambda e: e.save_jutsu("<<", NEW), "cannot name"),
        (lambda e: e.save_jutsu("x", NEW | {"signs": ["ox", "dog"]}), "'second' already has"),
        (lambda e: e.save_jutsu("x", NEW | {"do": [{"key": "entr"}]}), "'enter'"),
        (lambda e: e.save_jutsu("x", NEW, "nowhere"), "no profile"),
        (lambda e: e.delete_jutsu("nothing"), "no jutsu"),
        (lambda e: e.save_profile("Auto", None), "cannot be named"),
        (lambda e: e.save_profile("GAME", None), "already a profile"),
        (lambda e: e.set_settings({"confidence": 7}), "confidence"),
        (lambda e: e.undo(), "nothing to undo"),
    ],
)
def test_refused(editor, path, edit, words):
    before = editor.table
    with pytest.raises(EditError, match=words):
        edit(editor)
    assert (text(path), editor.table) == (TABLE, before)


def test_a_profile_that_a_jutsu_chooses_is_not_deleted(editor):
    editor.move_jutsu("leave", "game", None)
    with pytest.raises(EditError, match="'leave' switches"):
        editor.delete_profile("game")
    editor.undo()
    editor.delete_profile("game")
    assert editor.table.profiles == {}


def test_several_edits_make_one_step_or_none(editor, path):
    with pytest.raises(EditError), editor.one_step():
        editor.move_jutsu("second", None, "game")
        editor.save_jutsu("leave", NEW, "game")
    assert (text(path), editor.jutsu_names("game")) == (TABLE, ["leave"])
    with editor.one_step():
        editor.move_jutsu("second", None, "game")
        editor.save_jutsu("moved", NEW, "game", replacing="second")
    assert list(load_table(path).profiles["game"].jutsus) == ["leave", "moved"]
    editor.undo()
    assert text(path) == TABLE


def test_a_change_made_elsewhere_is_kept(editor, path):
    editor.set_settings({"sounds": True})
    path.write_bytes(path.read_bytes() + b"# by hand\n")
    with pytest.raises(StaleError):
        editor.undo()
    editor.delete_jutsu("third")
    assert "# by hand" in text(path)
    editor.undo()
    assert not editor.can_undo


@pytest.mark.parametrize("noticed", [False, True])
def test_a_jutsu_that_was_changed_elsewhere_is_not_overwritten(editor, path, noticed):
    fields = editor.jutsu_fields("third")
    path.write_bytes(newer := TABLE.replace("[rat, dog]", "[rat, ox]").encode())
    if noticed:
        editor.refresh()
    with pytest.raises(StaleError):
        editor.save_jutsu("third", fields | {"cooldown": "1s"}, replacing="third")
    assert path.read_bytes() == newer
    assert editor.table.jutsus["third"].signs == ("rat", "ox")


def test_a_broken_or_missing_file_is_left_alone(editor, path):
    path.write_bytes(b"jutsus: [")
    with pytest.raises(EditError, match="Line"):
        editor.set_settings({"sounds": True})
    assert (text(path), editor.table, len(editor.problems)) == ("jutsus: [", None, 1)
    path.unlink()
    with pytest.raises(EditError, match="cannot read"):
        editor.set_settings({"sounds": True})
    path.write_bytes(TABLE.encode())
    assert editor.refresh()
    assert editor.table
    assert not editor.refresh()


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_link_stays_a_link(path):
    (link := path.with_name("link.yaml")).symlink_to(path)
    TableEditor(link).set_settings({"sounds": True})
    assert link.is_symlink()
    assert load_table(path).settings.sounds


def test_a_draft_is_reviewed_and_not_written(path):
    editor = TableEditor(path, remarks=lambda jutsus, _: [(jutsus[-1], "is analysed")])
    draft = {"signs": ["ox", "dog", "wave"], "do": [{"key": "w", "for": 50}], "sound": "no.wav"}
    warnings = " | ".join(editor.check_jutsu("x", draft).warnings)
    for words in ["teach the sign 'wave'", "50ms", "is analysed", "affects 'second', which waits"]:
        assert words in warnings
    assert len(editor.check_jutsu("x", {"signs": ["snkae"], "do": []}).problems) == 2
    assert editor.check_jutsu("second", NEW | {"signs": "ox dog"}, None, "second").problems == []
    assert text(path) == TABLE


def test_a_jutsu_with_a_lost_sign_can_still_be_edited(editor):
    editor.save_jutsu("hello", NEW | {"signs": ["ox", "wave"]})
    assert "hello" not in editor.table.jutsus
    assert editor.warnings()[None, "hello"] == ["is off until you teach the sign 'wave'"]
    change(editor, "hello", signs=["ox", "hare"])
    assert "hello" in editor.table.jutsus


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.title)
def test_an_example_is_imported_once(path, example):
    path.write_bytes(b"jutsus:\n")
    editor, theirs = TableEditor(path), load_table(example.path)
    added = editor.import_jutsus(example.path).added
    assert (editor.table.jutsus, editor.table.profiles) == (theirs.jutsus, theirs.profiles)
    assert editor.import_jutsus(example.path).skipped == added
    assert example.description
    assert "`" not in example.description


def test_importing_some_into_a_profile(editor):
    editor.save_jutsu("clone", NEW, "game")
    imported = editor.import_jutsus(paths.STARTER_TABLE, ["clone", "chidori"], into="game")
    assert imported.added == ["clone_2", "chidori"]
    assert editor.jutsu_names("game") == ["leave", "clone", "clone_2", "chidori"]
