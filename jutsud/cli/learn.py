"""`calibrate`, `teach` and `record`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jutsud import paths
from jutsud.cli.output import ConfigOption, JsonOption, print_json
from jutsud.errors import JutsudError
from jutsud.signs import CLASSES, NO_SIGN, SEALS

if TYPE_CHECKING:
    from jutsud.learn.steps import Tell
    from jutsud.table.model import Settings

_Source = Annotated[
    str | None,
    typer.Option(metavar="N|FILE", help="A camera or a video file, in place of the table's."),
]
_Preview = Annotated[bool, typer.Option("--preview", hidden=True)]  # pictures for the dojo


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
    source: _Source = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
    preview: _Preview = False,
) -> None:
    """Fit jutsud to your hands, in about a minute."""
    from jutsud.learn import names, store

    _only_one({"--from": folder, "--reset": reset, "--source": source})
    taught = store.taught_signs()
    chosen = list(dict.fromkeys(names.known_sign_name(sign, taught) for sign in signs or ()))
    with _telling(as_json) as tell:
        if reset:
            _reset(chosen, tell)
        elif folder is None:
            _guided(chosen or [NO_SIGN, *SEALS], source, _settings(config), preview, tell)
        else:
            from jutsud.learn.folders import sign_folders

            _from_folders(sign_folders(folder, chosen, taught, tell), _settings(config), tell)


def teach(
    name: Annotated[str | None, typer.Argument(help="What the table will call it.")] = None,
    folder: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="A folder of its pictures.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the taught signs.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Delete the sign NAME.")] = False,
    source: _Source = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
    preview: _Preview = False,
) -> None:
    """Teach a new sign, of one hand or two, in five seconds."""
    from jutsud.learn import names

    _only_one({"--from": folder, "--list": listing, "--forget": forget, "--source": source})
    if listing:
        _list(as_json)
        return
    if name is None:
        raise JutsudError("Name the sign, as in `jutsud teach clap`.")
    with _telling(as_json) as tell:
        if forget:
            _forget(name, config, tell)
        elif folder is None:
            _guided([names.new_sign_name(name)], source, _settings(config), preview, tell)
        else:
            from jutsud.learn.folders import folders_of

            sign = names.new_sign_name(name)
            _from_folders({sign: folders_of(sign, folder)}, _settings(config), tell)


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
    from jutsud.learn import guide, names, recording, steps

    if math.isnan(every + seconds):
        raise JutsudError("--every and --seconds take a number of seconds.")
    chosen = list(dict.fromkeys(names.any_sign_name(sign) for sign in signs or SEALS))
    camera = str(_settings(config).camera)
    with _telling(as_json) as tell, guide.open_frames(source, camera) as frames:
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


@contextmanager
def _telling(as_json: bool) -> Iterator[Tell]:
    if as_json:
        from jutsud.learn.steps import as_record

        yield lambda step: print_json(as_record(step))
    else:
        from jutsud.cli.lesson_view import in_terminal

        with in_terminal() as tell:
            yield tell


def _settings(config: Path | None) -> Settings:
    from jutsud.learn.table_use import settings_of
    from jutsud.table.files import user_table

    return settings_of(config or user_table())


def _guided(
    signs: Sequence[str], source: str | None, settings: Settings, preview: bool, tell: Tell
) -> None:
    from jutsud.learn import guide
    from jutsud.learn.lesson import Lesson

    lesson = Lesson.begin(settings.models or paths.MODELS, signs, tell)
    with guide.open_frames(source, str(settings.camera)) as frames:
        jpegs = guide.cut_signs(guide.Guide(frames, tell, preview), lesson.cut, signs)
    lesson.finish(jpegs)


def _from_folders(folders: Mapping[str, Sequence[Path]], settings: Settings, tell: Tell) -> None:
    from jutsud.learn.folders import cut_folders
    from jutsud.learn.lesson import Lesson

    lesson = Lesson.begin(settings.models or paths.MODELS, list(folders), tell)
    lesson.finish(cut_folders(lesson.cut, folders, tell))


def _reset(chosen: Sequence[str], tell: Tell) -> None:
    from jutsud.learn import steps, store

    if taught := [sign for sign in chosen if sign not in CLASSES]:
        raise JutsudError(f"That is a taught sign: run `jutsud teach --forget {taught[0]}`.")
    signs = [sign for sign in store.kept_signs() if sign in (chosen or CLASSES)]
    if signs:
        _remove(signs, f"Deleted the calibration of {', '.join(signs)}.", tell)
    else:
        tell(steps.Result(False, "There is no calibration to delete."))


def _forget(name: str, config: Path | None, tell: Tell) -> None:
    from jutsud.learn import names, steps, store
    from jutsud.learn.table_use import jutsus_using
    from jutsud.table.files import user_table
    from jutsud.table.spelling import unknown

    sign = names.spelled(name)
    taught = [kept for kept in store.kept_signs() if kept not in CLASSES]
    if sign not in taught:
        raise JutsudError(unknown("taught sign", name, taught, "see `jutsud teach --list`"))
    table = config or user_table()
    if using := jutsus_using(sign, table):
        tell(steps.Caution(f"{table} will not load until {sign} is out of: {', '.join(using)}."))
    _remove([sign], f"Forgot {sign}, and deleted its pictures.", tell)


def _remove(signs: Sequence[str], text: str, tell: Tell) -> None:
    from jutsud.daemon.client import reload_if_running
    from jutsud.learn import steps, store

    store.remove(signs)
    reload_if_running()
    tell(steps.Result(True, text))


def _list(as_json: bool) -> None:
    from jutsud.learn import store

    taught = {sign: len(jpegs) for sign, jpegs in store.load_all().items() if sign not in CLASSES}
    for sign, crops in taught.items():
        if as_json:
            print_json({"sign": sign, "crops": crops, "file": str(store.path_of(sign))})
        else:
            print(f"{sign}: {crops} pictures in {store.path_of(sign)}")
    if not taught and not as_json:
        print("No sign is taught yet. Try `jutsud teach clap`.")
