from pathlib import Path

import pytest

from jutsud.table.loading import build_table, parse_document
from jutsud.table.review import warnings


def warned(*casts, more=""):
    rows = (f"  j{n}: {{signs: {signs}, do: {{key: a}}}}\n" for n, signs in enumerate(casts))
    document = parse_document(f"jutsus:\n{''.join(rows)}{more}", Path("table"))
    found = warnings(build_table(document, Path("table"), ()), document)
    return [f"{warning.line}: {warning.cause}" for warning in found]


@pytest.mark.parametrize(
    ("casts", "start"),
    [
        (["dog rat", "ox dog boar", "ox dog"], "4: 'j2' waits while the longer 'j1'"),
        (["ox dog", "boar bird", "rat ox dog hare"], "2: 'j0' waits while the longer 'j2'"),
        ([], "1: there are no jutsus"),
    ],
)
def test_warned(casts, start):
    [warning] = warned(*casts)
    assert warning.startswith(start)


@pytest.mark.parametrize(
    "casts",
    [["ox dog"], ["palm ok peace"], ["ox dog", "rat ox dog"], ["ox ram", "ox snake"]],
)
def test_not_warned(casts):
    assert warned(*casts) == []


def test_profiles_are_compared_with_the_common_jutsus_and_not_with_each_other():
    profiles = """\
profiles:
  a: {jutsus: {longer: {signs: ox dog rat, do: {key: a}}, one: {signs: ram bird, do: {key: a}}}}
  b: {jutsus: {twin: {signs: ox dog, do: {key: a}}, two: {signs: tiger bird, do: {key: a}}}}
"""
    waits, replaces = warned("ox dog", more=profiles)
    assert waits.startswith("2: 'j0' waits while the longer 'longer'")
    assert replaces.startswith("5: 'twin' has the signs of 'j0'")


def test_a_program_that_is_not_installed():
    [warning] = warned(more="  it: {signs: ox dog, do: {run: [no-such-program]}}")
    assert warning == "2: 'it' runs 'no-such-program', which is not found on this computer"


def test_a_programs_path_counts_from_the_home_folder(tmp_path, monkeypatch):
    (tmp_path / "tool.exe").touch(0o755)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert warned(more="  it: {signs: ox dog, do: {run: [./tool.exe]}}") == []


def jutsu(lines):
    return "  it:\n    signs: ox dog\n" + "".join(f"    {line}\n" for line in lines.split("\n"))


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (jutsu("do: {key: w, for: 50}"), "4: 'for: 50' is 50 seconds; write 50ms"),
        (jutsu("do: [{key: w}, {wait: 20}]"), "4: 'wait: 20' is 20 seconds"),
        (jutsu("do: {key: w}\ncooldown: 500"), "5: 'cooldown: 500' is 500 seconds"),
        (jutsu("do: {key: w}") + "settings: {press_time: 30}", "5: 'press_time: 30' is"),
        (jutsu("do:\n- type: We are #1"), "5: the text ends before the #"),
        (jutsu("do:\n- type: We are # 1"), "5: the text ends before the #"),
        (jutsu("do:\n  type: é join #general now"), "5: the text ends before the #"),
        (jutsu("do:\n- request: http://a\n  json:\n    c: red #f00"), "7: the text ends"),
        (jutsu('do: {open: "C:\\new\\table.txt"}'), "4: this reads 'C:\\new"),
        (jutsu("do: {key: w}\nsound: none.wav"), "2: 'it' has no sound: there is no file"),
        (jutsu("do: {key: w}\npicture: none.png"), "2: 'it' has no picture"),
        ("  it: {signs: ox swipe_up, do: {steer: mouse}}", "2: 'it' ends in a swipe"),
        (jutsu("do: {key: w}") + "profiles:\n  p:\n    when: {title: Doom}", "7: a title alone"),
    ],
)
def test_what_is_seldom_meant(text, start):
    [warning] = warned(more=text)
    assert warning.startswith(start)


@pytest.mark.parametrize(
    "text",
    [
        jutsu("do: [{key: w, for: 50s}, {wait: 2}]\ncooldown: 30"),
        jutsu(
            "do:\n- type: hello  # 1 greeting\n- type: 'We are #1' #a\n- key: a #jump\n- type: C#"
        ),
        jutsu("do: {request: 'http://a', json: {wait: 50}}"),
        jutsu("do: {key: w}") + "profiles: {p: {when: {app: firefox, title: Chess}}}",
    ],
)
def test_what_is_plainly_meant(text):
    assert warned(more=text) == []
