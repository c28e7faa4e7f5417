"""`simulate`."""

from typing import Annotated

import typer

from jutsud.cli.output import ConfigOption, JsonOption, print_json
from jutsud.errors import JutsudError

_SIGNS_HELP = (
    "Each is held a little over min_hold. ram:200ms sets the time, ram/tiger is a near tie, "
    "none:3s is hands down."
)


def simulate(
    signs: Annotated[list[str], typer.Argument(metavar="SIGN...", help=_SIGNS_HELP)],
    config: ConfigOption = None,
    profile: Annotated[
        str | None, typer.Option(metavar="NAME", help="The profile in force at the start.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Try a table with no camera. Presses nothing."""
    from jutsud.learn.store import taught_signs
    from jutsud.sequence.events import Cast, Sign
    from jutsud.sequence.script import parse_step, rehearse
    from jutsud.table.files import user_table
    from jutsud.table.loading import load_table
    from jutsud.table.values import profile_name, words

    taught = taught_signs()
    table = load_table(config or user_table(), taught)
    try:
        profile = profile and profile_name(profile, table.profiles)
    except ValueError as error:
        raise JutsudError(str(error)) from error
    steps = [parse_step(word, taught, table.settings.min_hold_s) for word in words(" ".join(signs))]
    casts = 0
    for event in rehearse(table, profile, steps):
        match event:
            case Sign(t, sign) if as_json:
                print_json({"event": "sign", "t": t, "sign": sign})
            case Sign(t, sign):
                print(f"{t:6.1f}s  {sign}")
            case Cast(t, jutsu) if as_json:
                print_json({"event": "cast", "t": t, "jutsu": jutsu.name})
            case Cast(t, jutsu):
                casts += 1
                print(f"{t:6.1f}s  cast {jutsu.name}")
    if not casts and not as_json:
        untried = table.profiles and not profile
        print("No cast." + (" A profile's jutsus need --profile NAME." if untried else ""))
