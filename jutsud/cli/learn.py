"""`calibrate`, `teach` and `record`."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from jutsud.cli.output import ConfigOption, JsonOption
from jutsud.errors import JutsudError
from jutsud.signs import SEALS

_Undo = Annotated[bool, typer.Option("--undo", help="Put back what the last lesson replaced.")]
_Source = Annotated[
    str | None,
    typer.Option(metavar="N|FILE", help="A camera or a video file, in place of the table's."),
]
_Preview = Annotated[bool, typer.Option("--preview", hidden=True)]  # pictures for the window


def calibrate(
    signs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SIGN]...", help="Only these; `none` is you at rest."),
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option("--from", metavar="DIR", help="A folder of pictures for each sign."),
    ] = None,
    reset: Annotated[
        bool, typer.Option("--reset", help="Delete the calibration; taught signs stay.")
    ] = False,
    undo: _Undo = False,
    source: _Source = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
    preview: _Preview = False,
) -> None:
    """Fit jutsud to your hands, in about a minute."""
    from jutsud.cli import lessons
    from jutsud.learn import names, store
    from jutsud.learn.table_use import signs_to_calibrate

    _only_one({"--from": folder, "--reset": reset, "--undo": undo, "--source": source})
    taught = store.taught_signs()
    chosen = list(dict.fromkeys(names.known_sign_name(sign, taught) for sign in signs or ()))
    with lessons.telling("calibrate", as_json) as tell:
        if reset:
            lessons.reset(chosen, tell)
        elif undo:
            lessons.undo("calibrate", chosen, tell)
        elif folder is None:
            table = _table(config)
            asked = chosen or signs_to_calibrate(table)
            lessons.learn_from_camera("calibrate", asked, source, table, preview, tell)
        else:
            from jutsud.learn.folders import sign_folders

            folders = sign_folders(folder, chosen, taught, tell)
            lessons.learn_from_folders("calibrate", folders, _table(config), tell)


def teach(
    name: Annotated[str | None, typer.Argument(help="What the table will call it.")] = None,
    folder: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="A folder of its pictures.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the taught signs.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Delete the sign NAME.")] = False,
    undo: _Undo = False,
    source: _Source = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
    preview: _Preview = False,
) -> None:
    """Teach a new sign, of one hand or two, in five seconds."""
    from jutsud.cli import lessons
    from jutsud.learn import names

    _only_one(
        {
            "--from": folder,
            "--list": listing,
            "--forget": forget,
            "--undo": undo,
            "--source": source,
        }
    )
    if listing:
        lessons.list_taught(as_json)
        return
    with lessons.telling("teach", as_json) as tell:
        if undo:
            lessons.undo("teach", [names.new_sign_name(name)] if name else [], tell)
        elif name is None:
            raise JutsudError("Name the sign, as in `jutsud teach clap`.")
        elif forget:
            lessons.forget(name, _table(config), tell)
        elif folder is None:
            asked = [names.new_sign_name(name)]
            lessons.learn_from_camera("teach", asked, source, _table(config), preview, tell)
        else:
            from jutsud.learn.folders import folders_of

            sign = names.new_sign_name(name)
            folders = {sign: folders_of(sign, folder)}
            lessons.learn_from_folders("teach", folders, _table(config), tell)


def record(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Gets a folder for each sign.")],
    signs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SIGN]...", help="Any names; the seals if there are none."),
    ] = None,
    pictures: Annotated[int, typer.Option(min=1, max=10_000, help="Of each sign.")] = 20,
    every: Annotated[float, typer.Option(min=0.1, max=60, help="Seconds between two.")] = 0.2,
    clips: Annotated[
        int | None, typer.Option(min=1, max=1000, help="So many clips, in place of pictures.")
    ] = None,
    seconds: Annotated[float, typer.Option(min=0.2, max=600, help="A clip's length.")] = 2.0,
    source: _Source = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
    preview: _Preview = False,
) -> None:
    """Save pictures or clips of your signs, to train models on."""
    from jutsud.cli import lessons
    from jutsud.learn import guide, names, recording, steps
    from jutsud.learn.table_use import settings_of

    if math.isnan(every + seconds):
        raise JutsudError("--every and --seconds take a number of seconds.")
    chosen = list(dict.fromkeys(names.any_sign_name(sign) for sign in signs or SEALS))
    settings = settings_of(_table(config))
    with (
        lessons.telling("record", as_json) as tell,
        lessons.open_frames(source, settings) as frames,
    ):
        tell(steps.Plan(chosen, f"Whole pictures, your face included, are saved in {folder}."))
        leader = guide.Guide(frames, tell, preview)
        if clips:
            saved = recording.record_clips(leader, folder, chosen, clips, seconds)
        else:
            saved = recording.record_pictures(leader, folder, chosen, pictures, every)
        wanted = len(chosen) * (clips or pictures)
        if len(saved) < wanted:
            raise JutsudError(f"Only {len(saved)} of {wanted} files are saved in {folder}.")
        tell(steps.Result(True, f"Saved in {folder}: {wanted} new file{'s' * (wanted > 1)}."))


def _only_one(options: Mapping[str, object]) -> None:
    given = [name for name, value in options.items() if value not in (None, False)]
    if len(given) > 1:
        raise JutsudError(f"{' and '.join(given)} do not go together. Choose one.")


def _table(config: Path | None) -> Path:
    from jutsud.table.files import user_table

    return config or user_table()
