"""`replay` and `classify`: files through the pipeline, with nothing pressed."""

from pathlib import Path
from typing import Annotated

import typer

from jutsud import paths
from jutsud.cli.output import (
    ConfigOption,
    JsonOption,
    ProfileOption,
    complain,
    print_events,
    print_json,
    say,
)
from jutsud.errors import JutsudError


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A video, or a trace.")],
    config: ConfigOption = None,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the signs, casts and misses in a video or trace, at full speed. Presses nothing."""
    from jutsud.playback import play_file

    if not print_events(play_file(file, config, profile), as_json) and not as_json:
        print("No cast.")


def classify(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...")],
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Name the sign in each picture. Goes on past a bad one, and then fails."""
    from jutsud.capture.pictures import read_picture
    from jutsud.daemon.setup import read_table
    from jutsud.learn.personal import load_vision
    from jutsud.table.files import user_table

    settings = read_table(config or user_table()).settings
    vision = load_vision(settings.models or paths.MODELS)
    failed = False
    for file in images:
        try:
            seen = vision.observe_picture(read_picture(Path(file)))
        except JutsudError as error:
            complain(str(error))
            failed = True
            continue
        best = seen.best
        confidence = round(seen.scores[best], 4) if best else 0.0
        sign = best if confidence >= settings.confidence else None
        if as_json:
            print_json({"file": file, "best": best, "sign": sign, "confidence": confidence})
        elif best is None:
            say(f"{file}: no hand found")
        else:
            say(f"{file}: {sign or f'no sign; nearest is {best}'} ({confidence:.0%})")
    if failed:
        raise typer.Exit(1)
