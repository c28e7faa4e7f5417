"""The model's validation errors, in a player's words."""

import re
from collections.abc import Iterable

from pydantic_core import ErrorDetails

from jutsud.table.model import ACTIONS, NAME, Jutsu, Open, Profile, Request, Settings, Table, When
from jutsud.table.problems import Location
from jutsud.table.spelling import likely, quoted, unknown
from jutsud.table.values import TablePart

_EXPECTED = {
    "dict_type": "names with colons below it",
    "model_type": "fields with colons below it",
    "tuple_type": "a list, like [a, b]",
    "string_type": "text; put symbols in quotes",
    "string_too_short": "some text",
    "path_type": "the name of a file or folder",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "float_parsing": "a number, like 0.6",
    "float_type": "a number, like 0.6",
    "too_long": "two numbers, like [40, 0]",
}


def _fields(part: type[TablePart]) -> list[str]:
    spelt = (str(field.validation_alias or name) for name, field in part.model_fields.items())
    return [word for word in spelt if word != NAME]


def _options() -> set[str]:
    """What actions take besides their own word."""
    return {word for action in ACTIONS.values() for word in _fields(action)[1:]}


def _part_at(location: Location) -> type[TablePart]:
    match location:
        case ("settings",):
            return Settings
        case ("profiles", _):
            return Profile
        case ("profiles", _, "when"):
            return When
        case (*_, "do", int(), str(verb)):
            return ACTIONS[verb]
    return Jutsu if location else Table


def _unknown_field(location: Location, word: str, value: object) -> str:
    part = _part_at(location)
    if part in ACTIONS.values() and word in ACTIONS:
        return f"{quoted(word)} is a second action; give each its own entry in the list"
    if part in (Table, Profile) and isinstance(value, dict) and "signs" in value:
        return f"the jutsu {quoted(word)} must be indented under 'jutsus:'"
    if part in ACTIONS.values() and word in _fields(Jutsu):
        return f"{quoted(word)} belongs to the jutsu, beside 'do:', not to an action"
    if part in ACTIONS.values() and word in _options():
        return f"the action {_fields(part)[0]!r} takes no {word!r}"
    if part is Jutsu and word in _options():
        return f"{quoted(word)} belongs to an action, inside 'do:'"
    if part is Jutsu and word in ACTIONS:
        return f"the action {quoted(word)} belongs under 'do:'"
    if part in ACTIONS.values() and value is None:
        # It may be the rest of a link, and errors reach the log.
        shown = "a part" if part in (Open, Request) and word not in _fields(part) else quoted(word)
        return f"{shown} has no value; inside {{ }}, put text with a comma in quotes"
    kind = "setting" if part is Settings else "field"
    return unknown(kind, word, _fields(part), f"expected one of {', '.join(_fields(part))}")


def _unknown_action(action: object) -> str:
    if not isinstance(action, dict) or not action:
        return "expected an action, like {key: a}"
    word = next((word for word in action if word not in _options()), next(iter(action)))
    if verb := re.match(r"\w+:(?=\S)", word):
        return f"{quoted(verb[0])} needs a space after the colon"
    return unknown("action", word, ACTIONS, f"expected one of {', '.join(ACTIONS)}")


def _is_misspelt(field: str, location: Location, given: Iterable[str]) -> bool:
    """Then the unknown field's error names the missing one."""
    known = _fields(_part_at(location))
    return any(likely(word, known) == field for word in given)


def cause(error: ErrorDetails) -> str | None:
    """None for an error that only follows from another."""
    kind, location, value = error["type"], error["loc"], error["input"]
    field = next((step for step in reversed(location) if isinstance(step, str)), "the table")
    if kind == "extra_forbidden":
        return _unknown_field(location[:-1], field, value)
    if kind == "union_tag_not_found":
        return _unknown_action(value)
    if kind == "missing":
        if not isinstance(value, dict):
            return f"{quoted(field)} needs {_EXPECTED['too_long']}"
        return (
            None
            if _is_misspelt(field, location[:-1], value)
            else f"{quoted(str(location[-2]))} has no {field!r}"
        )
    if value is None:
        return f"{quoted(field)} has no value (outside quotes, # starts a comment)"
    if kind == "value_error":
        text = str(error["ctx"]["error"])
        return text if text.startswith("unknown") else f"{field}: {text}"
    if kind == "literal_error":
        choices = re.findall(r"'(\w+)'", error["ctx"]["expected"])
        return unknown(field, str(value), choices, f"expected one of {', '.join(choices)}")
    found = f", not {quoted(value)}" if isinstance(value, str) and value else ""
    if kind in _EXPECTED:
        return f"{quoted(field)} needs {_EXPECTED[kind]}{found}"
    return f"{quoted(field)} {error['msg'].removeprefix('Input ')}{found}"
