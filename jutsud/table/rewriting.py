"""A document's text, changed no more than it takes to hold a new value.

Only the entries that differ are written anew, so every other character stays. Loading and
dumping the whole file would respace it, and take many times as long. An alias stays while its
anchor still holds what it should mean, and is written out otherwise.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest
from typing import Any

from jutsud.table import writing
from jutsud.table.document import MERGE, Document, YamlNode

_BLANKS = re.compile(r"(?:\s|#[^\r\n]*)*")  # and comments
_NEWLINE = re.compile(r"\r\n|\r|\n")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n|\r[ \t]*\r")
_REST_OF_LINE = re.compile(r"[ \t]*(?:#[^\r\n]*)?")
_COMMENT_LINE = re.compile(r"(?:\r\n|\r|\n)( *)#[^\r\n]*")
_USUAL_STEP = 2

_Item = tuple[str | None, Any]  # a wanted key, or None in a list, and its value
_Pairs = Iterator[tuple[int | None, int | None]]


def rewrite(document: Document, wanted: dict[str, Any]) -> str:
    """Read the result back before trusting it: YAML has corners that this does not know."""
    return _Rewriter(document).rewrite(wanted)


def same(a: object, b: object) -> bool:
    """Equal, down to which numbers are in quotes."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a is b or (a.keys() == b.keys() and all(same(a[key], b[key]) for key in a))
    if isinstance(a, list) and isinstance(b, list):
        return a is b or (len(a) == len(b) and all(map(same, a, b)))
    return type(a) is type(b) and a == b


@dataclass(frozen=True, slots=True)
class _Entry:
    """Of a mapping or a list. In block style it ends with its comments."""

    key: YamlNode | None
    value: YamlNode
    start: int
    slot: int  # just after the colon or dash
    value_end: int
    end: int
    indent: str | None  # None inside brackets


class _Rewriter:
    def __init__(self, document: Document) -> None:
        self._text, self._root = document.text, document.root
        self._newline = found[0] if (found := _NEWLINE.search(self._text)) else "\n"
        self._anchors: dict[str, Any] = {}  # what each holds in the new text, so far
        self._step = self._indent_step()

    def rewrite(self, wanted: dict[str, Any]) -> str:
        entries = self._entries(self._root, in_block=True)
        end = self._root.end if self._root.style else entries[-1].end
        inner = self._collection(self._root, entries, wanted)
        return self._text[: self._root.start] + inner + self._text[end:]

    def _indent_step(self) -> int:
        for key, value in self._root.entries:
            if key and isinstance(value.value, dict) and not (value.style or value.alias):
                step = self._column(value.inside) - self._column(key.start)
                return step if 2 <= step <= 8 else _USUAL_STEP
        return _USUAL_STEP

    def _column(self, at: int) -> int:
        start = self._text.rfind(self._newline[-1], 0, at) + 1
        return at - max(start, self._text.rfind("\n", start, at) + 1)

    def _skip(self, pattern: re.Pattern[str], at: int) -> int:
        return found.end() if (found := pattern.match(self._text, at)) else at

    def _entries(self, node: YamlNode, in_block: bool) -> list[_Entry]:
        text, entries = self._text, []
        at = node.inside
        if not node.style and at > node.start and text[at - 1] in "-?":
            at -= 1  # the parser counts the first dash of an unindented list as its opening
        for key, value in node.entries:
            start = self._skip(_BLANKS, at)
            if text.startswith(",", start):
                start = self._skip(_BLANKS, start + 1)
            indent = " " * self._column(start) if in_block and not node.style else None
            if key is None:
                slot = start if indent is None else start + 1
            else:
                colon = self._skip(_BLANKS, key.end)
                slot = colon + 1 if text.startswith(":", colon) else key.end
            value_end = self._value_end(value, slot, indent is not None)
            at = value_end if indent is None else self._past_comments(value_end, len(indent))
            entries.append(_Entry(key, value, start, slot, value_end, at, indent))
        return entries

    def _value_end(self, node: YamlNode, slot: int, in_block: bool) -> int:
        if _is_bare_collection(node):
            return self._entries(node, in_block)[-1].end
        if node.style in ("|", ">"):
            return node.start + len(self._text[node.start : node.end].rstrip("\r\n"))
        return node.end if node.end > node.start else slot

    def _past_comments(self, at: int, column: int) -> int:
        at = self._skip(_REST_OF_LINE, at)
        while (comment := _COMMENT_LINE.match(self._text, at)) and len(comment[1]) > column:
            at = comment.end()
        return at

    def _collection(self, node: YamlNode, entries: list[_Entry], wanted: Any) -> str:
        """The node's new text, from its start to its end."""
        items: list[_Item]
        if isinstance(wanted, dict):
            items = list(self._own_entries(node, wanted).items())
            pairs = _align([e.key and e.key.value for e in entries], [key for key, _ in items])
        else:
            items = [(None, item) for item in wanted]
            pairs = _align([repr(e.value.value) for e in entries], [repr(i) for i in wanted])
        inner = self._joined(entries, items, pairs)
        opening = self._text[node.start : entries[0].start]
        if node.style:
            return opening + inner + self._text[entries[-1].end : node.end]
        needs_braces = entries[0].indent is None and len(items) > 1  # it was [key: a]
        return opening + (f"{{{inner}}}" if needs_braces else inner)

    def _joined(self, entries: list[_Entry], items: list[_Item], pairs: _Pairs) -> str:
        """Each entry keeps the gap before it. Comments in a deleted entry's gap stay."""
        indent = entries[0].indent
        gaps = ["", *self._gaps(entries)]
        new_gap, comma = self._new_gap(indent, like=gaps[-1]), "," if indent is None else ""
        text = comments = ""
        for old, new in pairs:
            gap = gaps[old] if old else new_gap  # the first entry had none
            if new is None:
                comments += _comments_in(gap + self._merge_comment(entries[old or 0]))
                continue
            if comments or not text:
                gap = comments + _without_comma(gap)
                gap, comments = comma + gap if text else gap.lstrip(), ""
            if old is None:
                text += gap + self._new_entry(*items[new], like=entries[-1])
            else:
                text += gap + self._entry(entries[old], *items[new])
        if comments and comma:  # the closing bracket must not end up in the comment
            comments += self._newline + " " * self._column(entries[0].start)
        return text + comments

    def _gaps(self, entries: list[_Entry]) -> list[str]:
        return [self._text[a.end : b.start] for a, b in pairwise(entries)]

    def _merge_comment(self, entry: _Entry) -> str:
        """A merge goes for the sake of another part's edit, so its comment stays."""
        is_merge = entry.key and entry.key.value == MERGE
        return self._text[entry.value_end : entry.end].lstrip() if is_merge else ""

    def _own_entries(self, node: YamlNode, wanted: dict[str, Any]) -> dict[str, Any]:
        """Without those that its merge provides. A merge that would add anything else goes."""
        keys = [key.value for key, _ in node.entries if key]
        if MERGE not in keys:
            return wanted
        merged = self._value_now(node.entries[keys.index(MERGE)][1])
        sources = merged if isinstance(merged, list) else [merged]
        if not all(
            isinstance(source, dict) and source.keys() <= wanted.keys() for source in sources
        ):
            return wanted
        provided = {key: value for source in reversed(sources) for key, value in source.items()}
        own = [
            (key, value)
            for key, value in wanted.items()
            if key in keys or key not in provided or not same(value, provided[key])
        ]
        own.insert(sum(key in wanted for key in keys[: keys.index(MERGE)]), (MERGE, merged))
        return dict(own)

    def _value_now(self, node: YamlNode) -> Any:
        if node.alias:
            return self._anchors.get(node.alias)
        is_list = isinstance(node.value, list)
        return [self._value_now(item) for _, item in node.entries] if is_list else node.value

    def _new_gap(self, indent: str | None, like: str) -> str:
        if indent is None:
            breaks = _NEWLINE.split(like)
            return f",{self._newline}{breaks[-1].strip(',')}" if breaks[1:] else ", "
        return self._newline * (2 if _BLANK_LINE.search(like) else 1) + indent

    def _new_entry(self, key: str | None, value: Any, like: _Entry) -> str:
        if like.indent is not None and key is None:
            is_block = _is_bare_collection(like.value) and isinstance(value, dict) and value
            lines = writing.block(value, self._step) if is_block else [writing.inline(value)]
            return "- " + f"{self._newline}{like.indent}  ".join(lines)
        if key is None:
            return writing.inline(value)
        is_one_line_jutsu = like.value.style == "{" and "signs" in like.value.value
        if like.indent is None or is_one_line_jutsu:
            return f"{writing.inline(key)}: {writing.inline(value)}"
        return (self._newline + like.indent).join(writing.block({key: value}, self._step))

    def _entry(self, entry: _Entry, key: str | None, wanted: Any) -> str:
        text, node = self._text, entry.value
        old = text[entry.start : entry.end]
        is_same_key = entry.key is None or entry.key.value == key
        if wanted is node.value and is_same_key and "&" not in old and "*" not in old:
            return old
        head = text[entry.start : entry.slot]
        if entry.key:
            name = text[entry.key.start : entry.key.end]
            if not self._holds(entry.key, entry.key.value if is_same_key else key):
                name = _anchor(entry.key) + writing.inline(key, entry.key.style)
            head = text[entry.start : entry.key.start] + name + text[entry.key.end : entry.slot]
            self._remember(entry.key, key)
        new = self._value(entry, key, wanted)
        self._remember(node, wanted)
        if entry.key and entry.slot == entry.key.end and new.strip():
            head += ":"
        return head + new

    def _value(self, entry: _Entry, key: str | None, wanted: Any) -> str:
        """The entry's new text, from its slot to its end."""
        text, node, in_block = self._text, entry.value, entry.indent is not None
        before = text[entry.slot : node.start] if node.end > node.start else " "
        after = text[entry.value_end : entry.end]
        if node.entries and not node.alias and wanted and type(wanted) is type(node.value):
            return before + self._collection(node, self._entries(node, in_block), wanted) + after
        if self._holds(node, wanted):
            return text[entry.slot : entry.end]
        if _is_bare_collection(node) and in_block:
            entries = self._entries(node, in_block)
            gaps = [text[entry.slot : entries[0].start].replace(_anchor(node).strip(), "", 1)]
            gaps += self._gaps(entries)
            before, after = " ", "".join(map(_comments_in, gaps)) + after
        if in_block and key and writing.is_block(key, wanted):
            inner = f"{self._newline}{entry.indent}{' ' * self._step}"
            lines = "".join(inner + line for line in writing.block(wanted, self._step))
            return f" {_anchor(node)}".rstrip() + _comments_in(before) + after + lines
        return before + _anchor(node) + writing.inline(wanted, node.style, in_block) + after

    def _holds(self, node: YamlNode, wanted: Any) -> bool:
        """Whether the node means that as it stands."""
        if node.alias:
            return node.alias in self._anchors and same(self._anchors[node.alias], wanted)
        return same(node.value, wanted)

    def _remember(self, node: YamlNode, value: Any) -> None:
        if node.anchor:
            self._anchors[node.anchor] = value


def _is_bare_collection(node: YamlNode) -> bool:
    """Written in block style, or as the one pair in [key: a]."""
    return bool(node.entries) and not node.style and not node.alias


def _anchor(node: YamlNode) -> str:
    return f"&{node.anchor} " if node.anchor else ""


def _without_comma(gap: str) -> str:
    return re.sub(r"(#[^\r\n]*)|,", r"\1", gap)


def _comments_in(gap: str) -> str:
    return _without_comma(gap).rstrip()


def _align(old: Sequence[Any], new: Sequence[Any]) -> _Pairs:
    """Pairs of positions, in order; None on one side for what is deleted or added."""
    for _, *ends in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        yield from zip_longest(range(*ends[:2]), range(*ends[2:]))
