"""A jutsu's fields as a form shows them, and back to how the file spells them."""

from collections.abc import Mapping
from typing import Any

from jutsud.signs import canonical
from jutsud.table.document import JSON_LITERAL, Quoted
from jutsud.table.model import Jutsu
from jutsud.table.values import as_list
from jutsud.table.webhook import json_value

Fields = dict[str, Any]


def mapping(value: object) -> Fields:
    """A copy, which is empty for a section that is."""
    return dict(value) if isinstance(value, dict) else {}


def shown(written: Fields, jutsu: Jutsu) -> Fields:
    """`signs` and `do` are always lists, and a request's `json` has its types."""
    actions = [
        {name: json_value(value) if name == "json" else _copy(value) for name, value in a.items()}
        for a in _actions(written)
    ]
    return {**written, "signs": list(jutsu.signs), "do": actions}


def as_text(value: Any, in_json: bool = False) -> Any:
    """A form's value as a document would hold it. A field that is None is left out."""
    if isinstance(value, Mapping):
        return {
            str(name): as_text(item, in_json or name == "json")
            for name, item in value.items()
            if in_json or item is not None
        }
    if isinstance(value, list | tuple):
        return [as_text(item, in_json) for item in value]
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if in_json and isinstance(value, str) and JSON_LITERAL.fullmatch(value):
        return Quoted(value)
    return str(value)


def respelt(new: Fields, meaning: Jutsu, written: Fields, was: Jutsu) -> Fields:
    """The new fields, in the order and the spelling of the old wherever they mean the same."""
    attributes = {
        field.validation_alias or name: name for name, field in Jutsu.model_fields.items()
    }
    changed = new | {
        "signs": _respelt_signs(new["signs"], written["signs"]),
        "do": _respelt_actions(new, meaning, written, was),
    }
    fields = {}
    for name in written | new:
        if name in written and getattr(meaning, attributes[name]) == getattr(was, attributes[name]):
            fields[name] = written[name]
        elif name in new:
            fields[name] = changed[name]
    return fields


def updated(written: Fields, new: Fields) -> Fields:
    """The new fields in the order of the old. A list of one stays without brackets."""
    return {
        name: written[name] if name in written and new[name] == [written[name]] else new[name]
        for name in written | new
        if name in new
    }


def _copy(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _copy(item) for name, item in value.items()}
    return list(map(_copy, value)) if isinstance(value, list) else value


def _actions(fields: Fields) -> list[Fields]:
    return fields["do"] if isinstance(fields["do"], list) else [fields["do"]]


def _words(signs: object) -> list[str]:
    words = as_list(signs)
    return words if isinstance(words, list) else []


def _respelt_signs(new: object, written: object) -> object:
    spellings = {canonical(word): word for word in _words(written)}
    words = [spellings.get(canonical(word), word) for word in _words(new)]
    if isinstance(written, str) and not any(" " in word for word in words):
        return (", " if "," in written else " ").join(words)
    return words


def _respelt_actions(new: Fields, meaning: Jutsu, written: Fields, was: Jutsu) -> object:
    unused = list(zip(was.do, _actions(written), strict=True))
    actions = []
    for action, fields in zip(meaning.do, _actions(new), strict=True):
        at = next((at for at, (old, _) in enumerate(unused) if old == action), None)
        actions.append(fields if at is None else unused.pop(at)[1])
    return actions[0] if len(actions) == 1 and isinstance(written["do"], dict) else actions
