"""New values as YAML text, in the manner of the starter table."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from jutsud.table.document import JSON_LITERAL, Quoted

_PLAIN = re.compile(r"-?\w(?:[\w +./@%=-]*[\w./%=])?")  # safe without quotes in any place
_LONGEST_LINE = 80  # a longer list of actions gets a line for each


def inline(value: Any, quote: str = "", in_block: bool = False) -> str:
    """On one line. Text keeps the `quote` of the text it replaces."""
    if isinstance(value, dict):
        pairs = (f"{inline(key)}: {inline(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return "" if value is None else _text(value, quote, in_block)


def block(mapping: dict[str, Any], step: int) -> Iterator[str]:
    """Its entries as lines. Nested ones are `step` further in."""
    for key, value in mapping.items():
        if is_block(key, value):
            yield f"{inline(key)}:"
            yield from (" " * step + line for line in block(value, step))
        elif key == "do" and isinstance(value, list) and len(inline(value)) > _LONGEST_LINE:
            yield "do:"
            yield from (f"{' ' * step}- {inline(action)}" for action in value)
        else:
            yield f"{inline(key)}: {inline(value)}".rstrip()


def is_block(key: str, value: Any) -> bool:
    """Whether the value gets lines of its own below its key."""
    return bool(value) and isinstance(value, dict) and key not in ("when", "do", "json", "headers")


def _text(text: str, quote: str, in_block: bool) -> str:
    if not text.isprintable():
        return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=2**30).strip()
    if JSON_LITERAL.fullmatch(text):
        return f'"{text}"' if isinstance(text, Quoted) else text
    if quote not in ("'", '"') and _PLAIN.fullmatch(text.replace(",", ".") if in_block else text):
        return text
    if quote == "'" or (quote != '"' and "\\" in text):
        return "'" + text.replace("'", "''") + "'"
    return json.dumps(text, ensure_ascii=False)
