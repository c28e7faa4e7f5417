"""Options and ways of printing that commands share."""

import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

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


def complain(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def print_events(events: Iterable["Event"], as_json: bool) -> int:
    """Signs and casts, as they come. Returns the number of casts."""
    from jutsud.sequence.events import Cast, Sign

    casts = 0
    for event in events:
        casts += isinstance(event, Cast)
        match event:
            case Sign(t, sign) if as_json:
                print_json({"event": "sign", "t": t, "sign": sign})
            case Sign(t, sign):
                print(f"{t:6.1f}s  {sign}")
            case Cast(t, jutsu) if as_json:
                print_json({"event": "cast", "t": t, "jutsu": jutsu.name})
            case Cast(t, jutsu):
                print(f"{t:6.1f}s  cast {jutsu.name}")
    return casts
