"""What is valid as written, and seldom meant."""

import re
from collections.abc import Iterator

from jutsud.table.document import Document, YamlNode
from jutsud.table.problems import Problem
from jutsud.table.spelling import quoted

# A bare number from this size on was probably meant as milliseconds.
_SUSPECT_SECONDS = {"for": 10, "wait": 10, "repeat": 10, "press_time": 5, "cooldown": 100}
_PATHS = ("open", "run", "sound", "picture")
_TEXTS = (*_PATHS, "type", "request", "json", "headers", "title", "app", "camera")
_BARE_NUMBER = re.compile(r"\d+(\.\d*)?")
# A comment has a space after its #, and is more than a number.
_CUT_OFF = re.compile(r"[ \t]+(#[^\s#][^\r\n]*|# \d+[ \t]*(?![^\r\n]))")


def surprises(document: Document) -> Iterator[Problem]:
    for field, node in _fields(document):
        if field in _SUSPECT_SECONDS:
            yield from _long_time(field, node)
        elif field in _TEXTS:
            for text in _texts(node):
                yield from _cut_text(text, document)
                if field in _PATHS:
                    yield from _escaped_path(text)


def _members(node: YamlNode | None) -> dict[str, YamlNode]:
    return {key: child for key, (_, child) in node.children.items()} if node else {}


def _fields(document: Document) -> Iterator[tuple[str, YamlNode]]:
    """Of the settings, and of every `when`, jutsu and action."""
    table = _members(document.root)
    yield from _members(table.get("settings")).items()
    for section in (table, *map(_members, _members(table.get("profiles")).values())):
        yield from _members(section.get("when")).items()
        for jutsu in map(_members, _members(section.get("jutsus")).values()):
            yield from jutsu.items()
            do = jutsu["do"]
            for action in _members(do).values() if isinstance(do.value, list) else [do]:
                yield from _members(action).items()


def _texts(node: YamlNode) -> Iterator[YamlNode]:
    if isinstance(node.value, str):
        yield node
    for child in _members(node).values():
        yield from _texts(child)


def _long_time(field: str, node: YamlNode) -> Iterator[Problem]:
    number = str(node.value)
    if _BARE_NUMBER.fullmatch(number) and float(number) >= _SUSPECT_SECONDS[field]:
        advice = f"write {number}ms, or {number}s if you mean it"
        yield Problem(node.line, f"'{field}: {number}' is {number} seconds; {advice}")


def _cut_text(node: YamlNode, document: Document) -> Iterator[Problem]:
    if not node.style and _CUT_OFF.match(document.text, node.end):
        yield Problem(node.line, "the text ends before the #, which starts a comment; quote it all")


def _escaped_path(node: YamlNode) -> Iterator[Problem]:
    # Only a path with a drive: another argument may well hold a line break.
    if node.style == '"' and re.match(r"[A-Za-z]:.*[\x00-\x1f\x85\xa0\u2028\u2029]", node.value):
        advice = "a backslash in double quotes is an escape; write a path in single quotes"
        yield Problem(node.line, f"this reads {quoted(node.value)}: {advice}")
