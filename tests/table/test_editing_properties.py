"""Whatever the file's layout, an edit changes nothing else."""

import random
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jutsud.signs import SEALS
from jutsud.table.document import read_document
from jutsud.table.editing import TableEditor
from jutsud.table.loading import load_table, parse_table
from jutsud.table.writing import inline
from tests.table.layouts import Layout

UNHURRIED = settings(suppress_health_check=[HealthCheck.too_slow])
ACTIONS = [
    {"key": "a"}, {"key": "1", "for": "1s"}, {"hold": "ctrl+b"}, {"type": "gg wp"},
    {"type": "it's #1: [ok]"}, {"move": ["4", "5"]}, {"wait": "2"},
]  # fmt: skip


def random_jutsu(rng):
    extras = rng.sample(
        [("cooldown", "2s"), ("max_gap", "3s"), ("repeat", "1s")], rng.randint(0, 2)
    )
    actions = rng.choices(ACTIONS, k=rng.randint(1, 3))
    return {"signs": rng.sample(SEALS, rng.randint(6, 8)), "do": actions, **dict(extras)}


def random_table(rng):
    def jutsus():
        return {f"j{number}": random_jutsu(rng) for number in range(rng.randint(0, 4))}

    common = jutsus()
    profiles = {
        name: {"when": {"app": name}, "jutsus": rng.choice([common, jutsus(), jutsus()])}
        for name in ("one", "two")
    }
    return {"settings": {"max_gap": "3s"}, "jutsus": common, "profiles": profiles}


def edit_at_random(rng, editor, data):
    """Makes the same edit to the file and to the data. Returns the place of what it replaced."""
    profile = rng.choice([None, *data["profiles"]])
    owner = data if profile is None else data["profiles"][profile]
    place = ("jutsus",) if profile is None else ("profiles", profile, "jutsus")
    jutsus = owner["jutsus"] = dict(owner["jutsus"])
    name, new_name = (
        rng.choice([*jutsus, None]),
        rng.choice(["new", "on", "a: b"]) + str(rng.random()),
    )
    kind = rng.choice(["setting", "profile", "delete", "rename", "change", "change", "change"])
    if kind == "setting":
        setting, value = rng.choice(["max_gap", "press_time"]), rng.choice(["1s", None])
        editor.set_settings({setting: value})
        data["settings"] = {k: v for k, v in (data["settings"] | {setting: value}).items() if v}
        return "settings", setting
    if kind == "profile" and profile:
        editor.delete_profile(profile)
        del data["profiles"][profile]
        return "profiles", profile
    if name is None:
        jutsus[new_name] = random_jutsu(rng)
        editor.save_jutsu(new_name, jutsus[new_name], profile)
    elif kind == "delete":
        editor.delete_jutsu(name, profile)
        del jutsus[name]
    elif kind == "rename":
        editor.save_jutsu(new_name, jutsus[name], profile, replacing=name)
        owner["jutsus"] = {new_name if key == name else key: v for key, v in jutsus.items()}
    else:
        jutsus[name] = random_jutsu(rng) | {
            key: jutsus[name][key] for key in rng.sample(["signs", "do"], 1)
        }
        editor.save_jutsu(name, jutsus[name], profile, replacing=name)
    return *place, name


def lines_outside(source, place):
    """All but the entry at that place, and the comments that follow it."""
    document = read_document(source)
    text, node, start = document.text, document.root, None
    for step in place:
        if node.alias or step not in node.children:
            break
        key, node = next((key, value) for key, value in node.entries if key.value == step)
        start = key.start
    else:
        return text[:start], re.sub(r"^(\s|,|#.*)*", "", text[node.end :])
    return text, ""


@pytest.mark.parametrize("seed", range(60))
def test_an_edit_changes_nothing_else(tmp_path, seed):
    rng = random.Random(seed)
    data, anchors, newline = random_table(rng), seed % 2, rng.choice(["\n", "\r\n"])
    original = Layout(rng, anchors).document(data).replace("\n", newline).encode()
    (path := tmp_path / "table.yaml").write_bytes(original)
    editor = TableEditor(path)
    for _ in range(4):
        before = path.read_bytes()
        place = edit_at_random(rng, editor, data)
        after, table, expected = (
            path.read_bytes().decode(),
            load_table(path),
            parse_table(inline(data)),
        )
        assert table == expected
        assert list(table.placed_jutsus()) == list(expected.placed_jutsus())
        assert set(re.findall(r"\r?\n", after)) == {newline}
        outside = " ".join(lines_outside(before, place))
        assert set(re.findall(r"# note \d+", outside)) <= set(re.findall(r"# note \d+", after))
        if not anchors:
            kept = iter(re.sub(r"[\s,{}]", "", after))
            assert all(character in kept for character in re.sub(r"[\s,{}]", "", outside))
    while editor.can_undo:
        editor.undo()
    assert path.read_bytes() == original


@UNHURRIED
@given(
    text=st.text(st.characters(exclude_categories=["Cs"]), min_size=1),
    quote=st.sampled_from("'\"|"),
)
def test_any_text_reads_back_as_written(text, quote):
    for source in [f"a: {inline(text, quote, in_block=True)}", f"{{a: {inline(text, quote)}}}"]:
        assert read_document(source.encode()).value == {"a": text}
