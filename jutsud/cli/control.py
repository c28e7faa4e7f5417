"""`status`, `pause`, `resume`, `profile` and `log`: talking to the running daemon."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from jutsud.cli.output import JsonOption, print_json, say
from jutsud.text import printable_lines

if TYPE_CHECKING:
    from jutsud.daemon.protocol import Status

_STATES = {
    "starting": "Starting: waiting for the first frame.",
    "watching": "Watching.",
    "paused": "Paused. The camera is off until `jutsud resume`.",
    "paused_by_jutsu": "Paused by a jutsu. The camera is on, for the jutsu that resumes.",
    "lent": "The camera is lent to calibrate, teach or record.",
    "locked": "The desktop is locked, or another user has it. The camera is off.",
    "covered": "The camera is covered. Waiting for it to show something.",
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
        say(f"Profile: {_profile(client.choose_profile(name))}")


def log(
    lines: Annotated[int, typer.Option("--lines", "-n", min=0, help="How many to show.")] = 50,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Keep showing new ones.")] = False,
) -> None:
    """Show the end of the daemon's log."""
    from jutsud.daemon import logs

    if not logs.log_file().exists():
        print(f"Nothing is logged yet in {logs.log_file()}.")
    for line in logs.last_lines(lines):
        say(line)
    for text in logs.follow() if follow else ():
        print(printable_lines(text), end="", flush=True)


def show_status(now: "Status") -> None:
    print(printable_lines(_STATES[now.state].format(trouble=now.trouble)))
    if now.practice or now.dry_run:
        why = "jutsud's window is in use" if now.practice else "this is a dry run"
        print(f"Nothing is pressed: {why}.")
    rows = {
        "camera": now.camera or "auto",
        "table": now.table,
        "focus": now.focused_app,
        "profile": now.profiles and _profile(now),
        "latched": ", ".join(now.latched),
        "recognizer": now.recognizer,
    }
    for name, value in rows.items():
        if value:
            say(f"  {name:11} {value}")
    for sign in now.missing_signs:
        say(f"The taught sign {sign} is lost, so its jutsus are off. `jutsud teach` mends that.")
    if now.table_error and now.table_error != now.trouble:
        print("The last save of the table was refused, and the old one holds:")
        print(printable_lines(now.table_error))


def _profile(now: "Status") -> str:
    chosen = "chosen by hand" if now.profile_by_hand else "follows the focus"
    return f"{now.profile or 'none'} ({chosen})"
