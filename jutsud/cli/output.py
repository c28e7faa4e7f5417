"""Options and ways of printing that commands share."""

import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jutsud.text import printable, printable_lines

if TYPE_CHECKING:
    from jutsud.sequence.events import Event

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]
ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="A table in place of your own.")
]
ProfileOption = Annotated[
    str | None, typer.Option("--profile", metavar="NAME", help="The profile in force at the start.")
]


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record), flush=True)


def say(line: str) -> None:
    """One line, which may hold users' text."""
    print(printable(line), flush=True)


def complain(text: str) -> None:
    print(printable_lines(text), file=sys.stderr, flush=True)


def print_events(events: Iterable["Event"], as_json: bool) -> int:
    """Signs, casts and misses, as they come. Returns the number of casts."""
    from jutsud.event_text import as_record, explain
    from jutsud.sequence.events import Cast, Miss, Release, Sign

    casts = 0
    for event in events:
        casts += isinstance(event, Cast)
        match event:
            case Release():
                pass
            case _ if as_json:
                print_json(as_record(event))
            case Sign(t, sign):
                say(f"{t:6.1f}s  {sign}")
            case Cast(t, jutsu):
                say(f"{t:6.1f}s  cast {jutsu.name}")
            case Miss(t):
                say(f"{t:6.1f}s  miss {explain(event)}")
    return casts
