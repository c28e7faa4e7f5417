"""YAML to dicts, lists and text, with the place of each.

It is built from the parser's events. PyYAML's own composer would retype `on` and `007`, keep
the last of two equal keys, and recurse without bound in C.
"""

import codecs
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import yaml

from jutsud.table.problems import Location, Problem
from jutsud.table.spelling import quoted, unknown

MOST_DEPTH = 20
MOST_VALUES = 200_000  # with every alias written out
MOST_CHARACTERS = 4_000_000  # likewise

MERGE = "<<"
JSON_LITERAL = re.compile(r"true|false|null|-?(0|[1-9]\d{0,39})(\.\d+)?([eE][+-]?\d\d?)?", re.ASCII)

_ENCODINGS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"": "utf-8",
}


class Quoted(str):
    """A JSON_LITERAL that was in quotes, so that "200" stays text in a request's JSON."""

    __slots__ = ()


class Unreadable(Exception):
    """A problem that the rest of the file cannot be read past."""

    def __init__(self, line: int, cause: str) -> None:
        self.problem = Problem(line, cause)


@dataclass(slots=True)
class YamlNode:
    """A value as it is written. Positions count the characters of `Document.text`."""

    line: int
    value: Any  # text, None for nothing at all, or a list or dict of values
    start: int = 0  # of its anchor, if it has one
    end: int = 0  # a collection with no brackets ends with its last entry
    inside: int = 0  # where a collection's entries begin
    style: str = ""  # its quote, | or >, or its opening bracket
    anchor: str | None = None
    alias: str | None = None  # then the rest, but for the positions, is the anchored node's
    entries: list[tuple["YamlNode | None", "YamlNode"]] = field(
        default_factory=list
    )  # key and value
    # For each key, merged ones too, or position: the line it stands on, and its node.
    children: dict[Any, tuple[int, "YamlNode"]] = field(default_factory=dict)
    values: int = 1
    characters: int = 0
    height: int = 0  # levels below it


@dataclass(frozen=True)
class Document:
    source: bytes
    root: YamlNode
    problems: list[Problem]  # those that reading went on after

    @property
    def value(self) -> Any:
        return self.root.value

    @cached_property
    def text(self) -> str:
        return self.source.removeprefix(self._bom).decode(_ENCODINGS[self._bom])

    def encoded(self, text: str) -> bytes:
        """Another text, saved as this one was."""
        return self._bom + text.encode(_ENCODINGS[self._bom])

    def line(self, location: Location) -> int:
        """Of the value there, or of the nearest one above it. Steps not in the file are skipped."""
        line, node = self.root.line, self.root
        for step in location:
            line, node = node.children.get(step, (line, node))
        return line

    @property
    def _bom(self) -> bytes:
        return next(bom for bom in _ENCODINGS if self.source.startswith(bom))


class _Reader:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self._next = yaml.CSafeLoader(source).get_event
        self._anchors: dict[str, YamlNode] = {}
        self._values = self._characters = 0
        self._problems: list[Problem] = []

    def document(self) -> Document:
        root = None
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.DocumentStartEvent):
                node = self._node(self._next(), 0)
                if root is None or root.value is None:
                    root = node
                elif node.value is not None:
                    raise Unreadable(node.line, "a second document begins; remove the --- above")
        return Document(self._source, root or YamlNode(1, None), self._problems)

    def _node(self, event: Any, depth: int) -> YamlNode:
        line, start, end = event.start_mark.line + 1, event.start_mark.index, event.end_mark.index
        aliased = self._alias(str(event.anchor), line) if type(event) is yaml.AliasEvent else None
        if depth + (aliased.height if aliased else 0) > MOST_DEPTH:
            raise Unreadable(line, f"nested more than {MOST_DEPTH} levels deep")
        if aliased:
            return replace(aliased, start=start, end=end, style="", anchor=None, alias=event.anchor)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            cause = (
                f"YAML takes {quoted(event.tag)} for a tag; put text that starts with ! in quotes"
            )
            self._problems.append(Problem(line, cause))
        values, characters = self._values, self._characters
        if isinstance(event, yaml.ScalarEvent):
            text = event.value if event.value or event.style else event.tag
            if (event.style or event.tag) and JSON_LITERAL.fullmatch(event.value):
                text = Quoted(text)
            node = YamlNode(line, text, start, end, style=event.style or "")
            self._count(1, len(event.value), line)
        else:
            self._count(1, 0, line)
            node = YamlNode(line, None, start, inside=end)
            read = self._list if isinstance(event, yaml.SequenceStartEvent) else self._mapping
            closing = read(node, depth + 1)
            if closing.end_mark.index > closing.start_mark.index:
                node.style = "[" if isinstance(node.value, list) else "{"
                node.end = closing.end_mark.index
            else:
                node.end = node.entries[-1][1].end
            node.height = 1 + max((child.height for _, child in node.children.values()), default=-1)
        if event.anchor:
            node.values, node.characters = self._values - values, self._characters - characters
            node.anchor = event.anchor
            self._anchors[event.anchor] = node
        return node

    def _alias(self, anchor: str, line: int) -> YamlNode:
        if anchor not in self._anchors:
            advice = "define it above with &, or put text that starts with * in quotes"
            raise Unreadable(line, unknown("anchor", anchor, self._anchors, advice))
        node = self._anchors[anchor]
        self._count(node.values, node.characters, line)
        return node

    def _count(self, values: int, characters: int, line: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MOST_VALUES or self._characters > MOST_CHARACTERS:
            limits = f"{MOST_VALUES:,} values or {MOST_CHARACTERS:,} characters"
            raise Unreadable(line, f"too large: with its aliases expanded it is over {limits}")

    def _list(self, node: YamlNode, depth: int) -> Any:
        """Fills the node, and returns the event that closes it."""
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            item = self._node(event, depth)
            node.children[len(node.entries)] = item.line, item
            node.entries.append((None, item))
        node.value = [item.value for _, item in node.entries]
        return event

    def _mapping(self, node: YamlNode, depth: int) -> Any:
        own = node.children
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key, value = self._node(event, depth), self._node(self._next(), depth)
            node.entries.append((key, value))
            if not isinstance(key.value, str):
                self._problems.append(Problem(key.line, "expected a name before the colon"))
            elif key.value in own:
                cause = f"duplicate {quoted(key.value)}: it is already on line {own[key.value][0]}"
                self._problems.append(Problem(key.line, cause))
            else:
                own[key.value] = key.line, value
        if MERGE in own:
            self._merge(own, *own.pop(MERGE))
        node.value = {key: value.value for key, (_, value) in own.items()}
        return event

    def _merge(self, own: dict[str, tuple[int, YamlNode]], line: int, merged: YamlNode) -> None:
        is_list = isinstance(merged.value, list)
        for source in [item for _, item in merged.entries] if is_list else [merged]:
            if isinstance(source.value, dict):
                for key, child in source.children.items():
                    own.setdefault(key, child)
            else:
                self._problems.append(Problem(line, "<< merges only mappings, like <<: *name"))


def read_document(source: bytes) -> Document:
    """Raises Unreadable, or the parser's own yaml.YAMLError."""
    return _Reader(source).document()
