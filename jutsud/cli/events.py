"""`events`."""

from contextlib import suppress
from typing import Annotated

import typer

from jutsud.cli.output import print_json


def events(as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True) -> None:
    """Print the running daemon's signs, casts and misses as JSON Lines, until it ends."""
    from jutsud.daemon.client import Client, NotRunningError
    from jutsud.daemon.protocol import JutsuCast, JutsuMissed, SignSeen, as_dict

    with Client() as client, suppress(NotRunningError):
        client.subscribe()
        while True:
            match client.next_event():
                case SignSeen(t, sign):
                    print_json({"event": "sign", "t": t, "sign": sign})
                case JutsuCast(t, jutsu, performed):
                    print_json({"event": "cast", "t": t, "jutsu": jutsu, "performed": performed})
                case JutsuMissed() as miss:
                    fields = as_dict(miss) | {"kind": None, "text": None}
                    given = {name: value for name, value in fields.items() if value is not None}
                    print_json({"event": "miss", **given})
