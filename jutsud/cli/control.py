"""`status`, `pause`, `resume`, `profile` and `log`: talking to the running daemon."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from jutsud.cli.output import JsonOption, print_json

if TYPE_CHECKING:
    from jutsud.daemon.protocol import Status

_STATES = {
    "starting": "Starting: waiting for the first frame.",
    "watching": "Watching.",
    "paused": "Paused. The camera is off.",
    "paused_by_jutsu": "Paused by a jutsu. The camera is on, for the jutsu that resumes.",
    "lent": "The camera is lent to calibrate, teach or record.",
    "trouble": "Waiting, and trying again: {trouble}",
}


def status(as_json: JsonOption = False) -> None:
    """Say what the daemon is doing. Fails if none runs."""
    from jutsud.daemon.client import Client

    with Client() as client:
        now = client.status()
    if as_json:
        print_json(asdict(now))
    else:
        show_status(now)


def pause() -> None:
    """Release every key and the camera, until `resume`."""
    from jutsud.daemon.client import Client

    with Client() as client:
        client.pause()
    print(_STATES["paused"])


def resume() -> None:
    """End a pause of either kind."""
    from jutsud.daemon.client import Client

    with Client() as client:
        client.resume()
    print("Resumed.")


def profile(
    name: Annotated[str, typer.Argument(metavar="NAME", help="`auto` follows the focus again.")],
) -> None:
    """Choose a profile. It stays until `profile auto`."""
    from jutsud.daemon.client import Client

    with Client() as client:
        print(f"Profile: {_profile(client.choose_profile(name))}")


def log(
    lines: Annotated[int, typer.Option("--lines", "-n", min=0, help="How many to show.")] = 50,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Keep showing new ones.")] = False,
) -> None:
    """Show the end of the daemon's log."""
    from jutsud.daemon import logs

    if not logs.log_file().exists():
        print(f"Nothing is logged yet in {logs.log_file()}.")
    for line in logs.last_lines(lines):
        print(line, flush=True)
    for text in logs.follow() if follow else ():
        print(text, end="", flush=True)


def show_status(now: "Status") -> None:
    print(_STATES[now.state].format(trouble=now.trouble))
    if now.practice or now.dry_run:
        print(f"Nothing is pressed: {'the dojo is open' if now.practice else 'this is a dry run'}.")
    print(f"  camera      {now.camera}")
    print(f"  table       {now.table}")
    if now.profiles:
        print(f"  profile     {_profile(now)}")
    print(f"  recognizer  {now.recognizer}")
    if now.table_error and now.table_error != now.trouble:
        print(f"The last save of the table was refused, and the old one holds:\n{now.table_error}")


def _profile(now: "Status") -> str:
    chosen = "chosen by hand" if now.profile_by_hand else "follows the focus"
    return f"{now.profile or 'none'} ({chosen})"
