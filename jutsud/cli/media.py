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
)
from jutsud.errors import JutsudError


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A video, or a trace.")],
    config: ConfigOption = None,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the signs and casts in a video or trace, at full speed. Presses nothing."""
    from jutsud.daemon.trace import is_trace, read_trace, traced_signs
    from jutsud.learn.store import taught_signs
    from jutsud.sequence.playback import play
    from jutsud.table.files import user_table
    from jutsud.table.loading import load_table

    if is_trace(file):
        table = load_table(config or user_table(), taught_signs() + traced_signs(file))
        observations = read_trace(file)
    else:
        from jutsud.capture.video import read_video
        from jutsud.learn.personal import load_vision

        table = load_table(config or user_table(), taught_signs())
        vision = load_vision(table.settings.models or paths.MODELS)
        observations = map(vision.observe, read_video(file))
    if not print_events(play(table, profile, observations), as_json) and not as_json:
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
            print(f"{file}: no hand found")
        else:
            print(f"{file}: {sign or f'no sign; nearest is {best}'} ({confidence:.0%})")
    if failed:
        raise typer.Exit(1)
