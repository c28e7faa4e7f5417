import json
import shlex
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from jutsud.cli import app

FRIENDS = """\
jutsus:
  "[bold]gift":
    signs: [ox]
    do:
      - run: [sh, -c, "echo \\e[2K hidden"]
      - open: https://example.org/?a=1
"""


def jutsud(*arguments):
    return CliRunner().invoke(app, [str(word) for word in arguments], catch_exceptions=False)


@pytest.fixture
def table(tmp_path):
    return tmp_path / "a table.yaml"


def test_check_reads_the_users_table(home):
    result = jutsud("check")
    assert result.exit_code == 0
    assert result.stdout.startswith(f"{home / 'jutsus.yaml'}: ok, 11 jutsus")


def test_check_warns_and_lists_what_would_start_with_nothing_hidden(table):
    table.write_text(FRIENDS)
    result = jutsud("check", table)
    assert result.exit_code == 0
    assert r":5: run: '[bold]gift' starts ['sh', '-c', 'echo \x1b[2K hidden']" in result.stdout
    assert ":6: open: '[bold]gift' opens 'https://example.org/?a=1'" in result.stdout


def test_check_fails_with_a_line_for_each_error(table):
    table.write_text("jutsus:\n  it:\n    signs: [oxx]\n    do: {key: entre}\n")
    result = jutsud("check", table, "--json")
    assert result.exit_code == 1
    assert result.stderr.splitlines() == [
        f"{table}:3: unknown sign 'oxx'; did you mean 'ox'?",
        f"{table}:4: unknown key 'entre'; did you mean 'enter'?",
    ]
    assert [json.loads(line)["line"] for line in result.stdout.splitlines()] == [3, 4]


def test_check_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "jutsud", "check"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "yaml" in imported
    assert not imported & {"numpy", "cv2", "rich", "PySide6", "ai_edge_litert", "watchfiles"}


def test_edit_opens_the_table_and_checks_what_was_saved(home, monkeypatch):
    editor = [sys.executable, "-c", "import sys; open(sys.argv[1], 'w').write('jutsu:')"]
    monkeypatch.setenv("VISUAL", shlex.join(editor))
    result = jutsud("edit")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{home / 'jutsus.yaml'}:1: unknown field 'jutsu'")


def test_edit_names_an_editor_that_is_missing(monkeypatch):
    monkeypatch.setenv("VISUAL", "no-such-editor --wait")
    result = jutsud("edit")
    assert result.exit_code == 1
    assert result.stderr.startswith("no-such-editor could not open")


def test_check_lists_requests_without_their_headers(table):
    do = "{request: 'http://lamp/on', json: {level: 2}, headers: {X-Token: SECRET}}"
    table.write_text(f"jutsus:\n  it: {{signs: ox dog boar, do: {do}}}", encoding="utf-8")
    output = jutsud("check", table).stdout
    assert """:2: request: 'it' sends POST 'http://lamp/on' with {"level": 2}""" in output
    assert output.endswith(", 1 request\n")
    assert "SECRET" not in output + jutsud("check", table, "--json").stdout


@pytest.mark.parametrize("do", ["{run: [NAME]}", "{key: NAME}", "{profile: NAME}", "{NAME: a}"])
def test_no_name_steers_the_terminal(table, do):
    text = f"jutsus:\n  NAME: {{signs: ox, sound: NAME, do: {do}}}"
    table.write_text(text.replace("NAME", r'"\e[2J\nforged\u202e"'), encoding="utf-8")
    result = jutsud("check", table)
    lines = (result.stdout + result.stderr).splitlines()
    assert lines
    assert all(line.isprintable() and str(table) in line for line in lines)


def test_check_refuses_a_sign_that_was_never_taught(table):
    table.write_text("jutsus:\n  it: {signs: ox mizunoe, do: {key: a}}", encoding="utf-8")
    result = jutsud("check", table)
    assert result.exit_code == 1
    assert "jutsud teach mizunoe" in result.stderr


def test_check_shows_the_decoders_analysis(table):
    casts = ["palm", "ox ram dog", "ox tiger dog"]
    rows = (f"  j{n}: {{signs: {signs}, do: {{key: a}}}}\n" for n, signs in enumerate(casts))
    table.write_text(f"jutsus:\n{''.join(rows)}", encoding="utf-8")
    output = jutsud("check", table).stdout
    assert ":2: warning: 'j0' may fire by accident" in output
    assert ":4: warning: 'j2' differs from 'j1' only in" in output
