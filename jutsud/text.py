"""Users' text on its way to a terminal or the log."""

import re

# Control codes, line and paragraph separators, and what changes the direction of writing.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line that cannot steer a terminal: each control code is spelled out, as in `\\x1b`."""
    return _UNPRINTABLE.sub(lambda code: ascii(code[0])[1:-1], text)


def printable_lines(text: str) -> str:
    """The same for a message of our own that has several lines."""
    return "\n".join(map(printable, text.split("\n")))
