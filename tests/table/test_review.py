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
        (["ram"], "2: 'j0' may fire by accident"),
        (["palm fist"], "2: 'j0' may fire by accident"),
        (["palm palm palm"], "2: 'j0' may fire by accident"),
        (["dog rat", "ox dog boar", "ox dog"], "4: 'j2' waits while the longer 'j1'"),
        (["ox dog", "boar bird", "rat ox dog hare"], "2: 'j0' waits while the longer 'j2'"),
        (["ox ram dog", "ox tiger monkey"], "3: 'j1' differs from 'j0' only in"),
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
    assert warning == "2: the program 'no-such-program' is not found on this computer"
