"""The YAML parser's errors, in a player's words."""

import re

import yaml

from jutsud.table.document import MOST_DEPTH
from jutsud.table.problems import Problem

_INDENTATION = "check the indentation, and that each colon has a space after it"
_QUOTE = "put text with any of : , ? # [ ] { } in quotes"
_ADVICE = {
    "mapping values are not allowed": f"{_INDENTATION}; quote text that holds a colon",
    "did not find expected key": _INDENTATION,
    "did not find expected '-'": _INDENTATION,
    "could not find expected ':'": "write it as name: value",
    "did not find expected ',' or": f"close the bracket, or {_QUOTE}",
    "did not find expected node content": "put a symbol in quotes",
    "block sequence entries are not allowed": 'put a minus sign in quotes: "-"',
    "escape": "a backslash in double quotes is an escape; write a path in single quotes",
    "hexdecimal": "a backslash in double quotes is an escape; write a path in single quotes",
    "unexpected end of stream": "close the quote",
    "nesting depth": f"a table may be {MOST_DEPTH} levels deep",
    "cannot start any token": "put text that starts with a symbol in quotes",
    "alphabetic or numeric": "put text that starts with * or & in quotes",
}
_PASTED = {
    rb"^```": "remove the ``` lines round the table",
    rb"^ *(?:-|(?:- )?[\w<]+:)?\xc2\xa0": "a no-break space (U+00A0); make them all plain spaces",
}
# What these began is at fault, not the place where the parser noticed.
_UNCLOSED = re.compile(r"flow (sequence|mapping)|quoted scalar|simple key")


def paste_problems(source: bytes) -> list[Problem]:
    """What copying from a web page or a chat leaves behind, which YAML misreads or misnames."""
    return [
        Problem(source.count(b"\n", 0, found.start()) + 1, cause)
        for pattern, cause in _PASTED.items()
        if (found := re.search(pattern, source, re.MULTILINE))
    ]


def syntax_problem(error: yaml.YAMLError, source: bytes) -> Problem:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        line = source.count(b"\n", 0, getattr(error, "position", 0)) + 1
        return Problem(line, "this is not UTF-8 text; save the table as UTF-8")
    mark, problem = error.problem_mark, error.problem or ""
    if error.context_mark and _UNCLOSED.search(error.context or ""):
        mark = error.context_mark
    # Without its NULs, UTF-16 shows tabs and line ends as UTF-8 does.
    lines = source.replace(b"\0", b"").splitlines()
    if mark.line < len(lines) and re.match(rb" *\t", lines[mark.line]):
        return Problem(mark.line + 1, "a tab indents this line; YAML needs spaces")
    advice = next((f"; {advice}" for words, advice in _ADVICE.items() if words in problem), "")
    return Problem(mark.line + 1, f"not valid YAML ({problem}){advice}")
