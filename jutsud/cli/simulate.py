"""`simulate`."""

from typing import Annotated

import typer

from jutsud.cli.output import ConfigOption, JsonOption, ProfileOption, complain, print_events

_SIGNS_HELP = (
    "Each is held a little over min_hold. ram:200ms sets the time, ram/tiger is a near tie, "
    "none:3s is hands down."
)


def simulate(
    signs: Annotated[list[str], typer.Argument(metavar="SIGN...", help=_SIGNS_HELP)],
    config: ConfigOption = None,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """Try a table with no camera. Presses nothing."""
    from jutsud.learn.store import lost_signs, taught_signs
    from jutsud.rehearsal import rehearse
    from jutsud.table.files import user_table
    from jutsud.table.loading import load_table

    taught = taught_signs()
    table = load_table(config or user_table(), taught, lost_signs())
    if notice := table.missing_notice():
        complain(notice)
    casts = print_events(rehearse(table, profile, " ".join(signs), taught), as_json)
    if not casts and not as_json:
        untried = table.profiles and not profile
        print("No cast." + (" A profile's jutsus need --profile NAME." if untried else ""))
