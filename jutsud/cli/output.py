"""Options and ways of printing that commands share."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]
ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="A table in place of your own.")
]


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record), flush=True)


def complain(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
