"""YAML to dicts, lists and text, with the line of each.

It is built from the parser's events. PyYAML's own composer would retype `on` and `007`, keep
the last of two equal keys, and recurse without bound in C.
"""

from dataclasses import dataclass, field
from typing import Any

import yaml

from jutsud.table.problems import Location, Problem
from jutsud.table.spelling import quoted, unknown

MOST_DEPTH = 20
MOST_VALUES = 200_000  # with every alias written out
MOST_CHARACTERS = 4_000_000  # likewise

_MERGE = "<<"


class Quoted(str):
    """Text that was in quotes, so that "200" is no number where JSON is due."""

    __slots__ = ()


class Unreadable(Exception):
    """A problem that the rest of the file cannot be read past."""

    def __init__(self, line: int, cause: str) -> None:
        self.problem = Problem(line, cause)


@dataclass(slots=True)
class _Node:
    line: int
    value: Any  # text, None for nothing at all, or a list or dict of values
    # For each key or position: the line it stands on, and its node.
    children: dict[Any, tuple[int, "_Node"]] = field(default_factory=dict)
    values: int = 1
    characters: int = 0
    height: int = 0  # levels below it


@dataclass(frozen=True, slots=True)
class Document:
    _root: _Node
    problems: list[Problem]  # those that reading went on after

    @property
    def value(self) -> Any:
        return self._root.value

    def line(self, location: Location) -> int:
        """Of the value there, or of the nearest one above it. Steps not in the file are skipped."""
        line, node = self._root.line, self._root
        for step in location:
            line, node = node.children.get(step, (line, node))
        return line


class _Reader:
    def __init__(self, source: bytes | str) -> None:
        self._next = yaml.CSafeLoader(source).get_event
        self._anchors: dict[str, _Node] = {}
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
        return Document(root or _Node(1, None), self._problems)

    def _node(self, event: Any, depth: int) -> _Node:
        line = event.start_mark.line + 1
        aliased = self._alias(str(event.anchor), line) if type(event) is yaml.AliasEvent else None
        if depth + (aliased.height if aliased else 0) > MOST_DEPTH:
            raise Unreadable(line, f"nested more than {MOST_DEPTH} levels deep")
        if aliased:
            return aliased
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            cause = (
                f"YAML takes {quoted(event.tag)} for a tag; put text that starts with ! in quotes"
            )
            self._problems.append(Problem(line, cause))
        values, characters = self._values, self._characters
        if isinstance(event, yaml.ScalarEvent):
            is_plain = not (event.style or event.tag)
            text = event.value if event.value or event.style else event.tag
            node = _Node(line, text if is_plain else Quoted(text))
            self._count(1, len(event.value), line)
        else:
            self._count(1, 0, line)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            node = self._list(line, depth + 1) if is_list else self._mapping(line, depth + 1)
            node.height = 1 + max((child.height for _, child in node.children.values()), default=-1)
        if event.anchor:
            node.values, node.characters = self._values - values, self._characters - characters
            self._anchors[event.anchor] = node
        return node

    def _alias(self, anchor: str, line: int) -> _Node:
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

    def _list(self, line: int, depth: int) -> _Node:
        node = _Node(line, [])
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            item = self._node(event, depth)
            node.children[len(node.value)] = item.line, item
            node.value.append(item.value)
        return node

    def _mapping(self, line: int, depth: int) -> _Node:
        own: dict[str, tuple[int, _Node]] = {}
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key, value = self._node(event, depth), self._node(self._next(), depth)
            if not isinstance(key.value, str):
                self._problems.append(Problem(key.line, "expected a name before the colon"))
            elif key.value in own:
                cause = f"duplicate {quoted(key.value)}: it is already on line {own[key.value][0]}"
                self._problems.append(Problem(key.line, cause))
            else:
                own[key.value] = key.line, value
        if _MERGE in own:
            self._merge(own, *own.pop(_MERGE))
        return _Node(line, {key: value.value for key, (_, value) in own.items()}, own)

    def _merge(self, own: dict[str, tuple[int, _Node]], line: int, merged: _Node) -> None:
        is_list = isinstance(merged.value, list)
        for source in [item for _, item in merged.children.values()] if is_list else [merged]:
            if isinstance(source.value, dict):
                for key, child in source.children.items():
                    own.setdefault(key, child)
            else:
                self._problems.append(Problem(line, "<< merges only mappings, like <<: *name"))


def read_document(source: bytes | str) -> Document:
    """Raises Unreadable, or the parser's own yaml.YAMLError."""
    return _Reader(source).document()
