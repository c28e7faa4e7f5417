"""The starter table, the examples, the schema and the tables in the docs."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from jutsud import paths
from jutsud.analysis import remarks
from jutsud.rehearsal import rehearse
from jutsud.sequence.events import Cast
from jutsud.table import review
from jutsud.table.files import user_table
from jutsud.table.loading import build_table, load_table, parse_document, parse_table
from jutsud.table.schema import schema_text

ROOT = Path(__file__).parents[2]
TABLES = [paths.STARTER_TABLE, *sorted((ROOT / "examples").glob("*.yaml"))]
each_table = pytest.mark.parametrize("path", TABLES, ids=lambda path: path.name)


def schema_named_by(path):
    name = re.match(r"# yaml-language-server: \$schema=(\S+)", path.read_text())[1]
    return json.loads((path.parent / name).read_text())


@each_table
def test_it_has_no_warning_and_starts_nothing(path):
    document = parse_document(path.read_bytes(), path)
    table = build_table(document, path, ())
    assert review.warnings(table, document, remarks) == []
    for launch in review.launches(table, document):
        assert launch.action.url.startswith("http://127.0.0.1:")


@each_table
def test_each_of_its_jutsus_can_be_cast(path):
    table = load_table(path)
    for profile in (None, *table.profiles):
        for jutsu in table.active(profile):
            events = rehearse(table, profile, " ".join(jutsu.signs))
            assert [event.jutsu for event in events if isinstance(event, Cast)] == [jutsu]


@each_table
def test_it_fits_the_schema_that_it_names(path):
    jsonschema.validate(yaml.safe_load(path.read_bytes()), schema_named_by(path))


def test_the_committed_schema_is_the_models():
    hint = "run: python -m jutsud.table.schema > jutsus.schema.json"
    assert schema_named_by(paths.STARTER_TABLE) == json.loads(schema_text()), hint


@pytest.mark.parametrize(
    "text",
    [
        "setting: {}",
        "settings: {max_gap_s: 2}",
        "jutsus: {it: {signs: [ox]}}",
        "jutsus: {it: {signs: [ox], do: [{press: a}]}}",
        "jutsus: {it: {signs: [ox], do: [{click: top}]}}",
    ],
)
def test_the_schema_finds_faults(text):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(text), json.loads(schema_text()))


def test_the_tables_in_the_docs_load_and_fit_the_schema():
    blocks = re.findall(
        r"```yaml\n(.*?)```",
        "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("table.md", "steering.md")),
        re.S,
    )
    assert blocks
    for block in blocks:
        parse_table(block)
        jsonschema.validate(yaml.safe_load(block), json.loads(schema_text()))


def test_the_users_table_is_copied_once_with_its_schema(home, tmp_path, monkeypatch):
    (tmp_path / "jutsus.yaml").write_text("jutsus: {planted: {signs: ox, do: {run: x}}}")
    monkeypatch.chdir(tmp_path)
    path = user_table()
    assert path.read_bytes() == paths.STARTER_TABLE.read_bytes()
    assert schema_named_by(path) == json.loads(schema_text())
    path.write_text("jutsus:")
    assert user_table().read_text() == "jutsus:"
    assert sorted(file.name for file in home.iterdir()) == ["jutsus.schema.json", "jutsus.yaml"]
