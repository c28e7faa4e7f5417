"""Writes a table's data in a random one of the many ways that YAML allows."""

import json
import re


class Layout:
    def __init__(self, rng, anchors):
        self._rng, self._anchors = rng, anchors
        self._step = rng.choice([2, 3, 4])
        self._anchored = []
        self._comments = 0

    def document(self, data):
        start = self._rng.choice(["", "---\n", "# head\n\n"])
        return (
            start + self._block(data, "").lstrip("\n") + self._rng.choice(["\n", "", "\n# end\n"])
        )

    def _chance(self, share):
        return self._rng.random() < share

    def _comment(self):
        self._comments += 1
        return f"# note {self._comments}, [*&: "[: self._rng.choice([9, 20])].rstrip() + "."

    def _trailing(self):
        return f"  {self._comment()}" if self._chance(0.25) else ""

    def _break(self, indent):
        extra = self._rng.choice(["", "", "", "\n", f"\n{indent}{self._comment()}"])
        return f"{extra}\n{indent}"

    def _text(self, text):
        if re.fullmatch(r"\d+|<<|[a-z]\w*", text) and (text[0] < "a" or self._chance(0.7)):
            return text
        return f"'{text}'" if "'" not in text and self._chance(0.5) else json.dumps(text)

    def _alias(self, value):
        names = [name for name, held in self._anchored if held == value]
        return f"*{self._rng.choice(names)} " if names and self._chance(0.7) else None

    def _anchor(self, value, write):
        """The anchor, or nothing, and the text. It may be used once that text has ended."""
        text = write()
        if not (self._anchors and self._chance(0.3)):
            return "", text
        self._anchored.append((f"a{len(self._anchored)}", value))
        return f"&{self._anchored[-1][0]} ", text

    def _pairs(self, mapping):
        """Perhaps with a merge, as text, in place of some."""
        fitting = [
            (name, held)
            for name, held in self._anchored
            if isinstance(held, dict) and "signs" in held and held.keys() <= mapping.keys()
        ]
        if not fitting or self._chance(0.3):
            return list(mapping.items())
        name, held = self._rng.choice(fitting)
        own = [(key, value) for key, value in mapping.items() if held.get(key) != value]
        own.insert(self._rng.randint(0, len(own)), ("<<", (name,)))
        return own

    def _flow(self, value, indent):
        if isinstance(value, tuple):
            return f"*{value[0]} "
        return self._alias(value) or "".join(
            self._anchor(value, lambda: self._inline(value, indent))
        )

    def _inline(self, value, indent):
        if isinstance(value, str):
            return self._text(value)
        if isinstance(value, list):
            brackets, parts = "[]", [self._item(item, indent) for item in value]
        else:
            pairs = self._pairs(value)
            brackets, parts = "{}", [f"{self._text(k)}: {self._flow(v, indent)}" for k, v in pairs]
        if parts and self._chance(0.15):
            lines = "".join(f"\n{indent}  {part},{self._trailing()}" for part in parts)
            return f"{brackets[0]}{lines}\n{indent} {brackets[1]}"
        return brackets[0] + self._rng.choice([", ", ",", " , "]).join(parts) + brackets[1]

    def _item(self, item, indent):
        if isinstance(item, dict) and len(item) == 1 and self._chance(0.3):
            [(key, value)] = item.items()
            return f"{key}: {self._flow(value, indent)}"
        return self._flow(item, indent)

    def _block(self, value, indent):
        if isinstance(value, list):
            return "".join(f"{self._break(indent)}-{self._dashed(item, indent)}" for item in value)
        return "".join(
            f"{self._break(indent)}{self._text(key)}:{self._after_colon(item, indent)}"
            for key, item in self._pairs(value)
        )

    def _dashed(self, item, indent):
        if isinstance(item, dict) and self._chance(0.5):
            return " " + self._block(item, indent + "  ").lstrip()
        return f" {self._flow(item, indent)}{self._trailing()}"

    def _after_colon(self, value, indent):
        if value == "gg wp" and self._chance(0.5):
            return f" >-\n{indent}  gg\n{indent}  wp"
        if not value or not isinstance(value, dict | list) or self._chance(0.25):
            return f" {self._flow(value, indent)}{self._trailing()}"
        if alias := self._alias(value):
            return f" {alias}"
        flush = isinstance(value, list) and self._chance(0.5)
        inner = indent + " " * (0 if flush else self._step)
        anchor, lines = self._anchor(value, lambda: self._block(value, inner))
        return f" {anchor}".rstrip() + self._trailing() + lines
