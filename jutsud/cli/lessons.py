"""What `calibrate`, `teach` and `record` do. Here a lesson meets the camera and the daemon."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from jutsud.cli.output import print_json
from jutsud.daemon.client import borrowed_camera, reload_if_running
from jutsud.errors import JutsudError
from jutsud.learn import names, steps, store
from jutsud.learn.table_use import jutsus_using, settings_of
from jutsud.signs import CLASSES
from jutsud.table.model import Settings
from jutsud.table.spelling import unknown

if TYPE_CHECKING:
    from jutsud.capture.frame import Frame


@contextmanager
def telling(command: str, as_json: bool) -> Iterator[steps.Tell]:
    if as_json:
        yield lambda step: print_json(steps.as_record(step))
    else:
        from jutsud.cli.lesson_view import in_terminal

        with in_terminal(command) as tell:
            yield tell


@contextmanager
def open_frames(source: str | None, settings: Settings) -> Iterator[Iterator[Frame]]:
    """A file is read at full speed. A camera is borrowed from the daemon, if one runs."""
    from jutsud.capture.sources import names_a_file, read_source
    from jutsud.capture.video import read_video

    if source is not None and names_a_file(source):
        with closing(read_video(Path(source), rotate=settings.rotate)) as frames:
            yield frames
    else:
        camera = None if settings.camera is None else str(settings.camera)
        with (
            borrowed_camera() as lent,
            closing(read_source(source or lent or camera, settings.rotate)) as frames,
        ):
            yield frames


def learn_from_camera(
    command: store.Command,
    signs: Sequence[str],
    source: str | None,
    table: Path,
    preview: bool,
    tell: steps.Tell,
) -> None:
    from jutsud.learn.guide import Guide
    from jutsud.learn.lesson import Lesson
    from jutsud.learn.pacing import Pacer

    settings = settings_of(table)
    lesson = Lesson.begin(command, signs, settings, tell)
    with open_frames(source, settings) as frames:
        examples = Pacer(Guide(frames, tell, preview), lesson).take(signs)
    _conclude(lesson.finish(examples), tell)


def learn_from_folders(
    command: store.Command, folders: Mapping[str, Sequence[Path]], table: Path, tell: steps.Tell
) -> None:
    from jutsud.learn.folders import cut_folders
    from jutsud.learn.lesson import Lesson

    lesson = Lesson.begin(command, list(folders), settings_of(table), tell)
    _conclude(lesson.finish(cut_folders(lesson.cut, folders, tell)), tell)


def undo(command: store.Command, signs: Sequence[str], tell: steps.Tell) -> None:
    if undone := store.undo(command, signs):
        text = f"Undone: {names.listed(undone)} {'is' if len(undone) == 1 else 'are'} as before."
        _conclude(steps.Result(True, text), tell)
    else:
        tell(steps.Result(False, "There is no lesson to undo."))


def reset(chosen: Sequence[str], tell: steps.Tell) -> None:
    if taught := [sign for sign in chosen if sign not in CLASSES]:
        raise JutsudError(f"That is a taught sign: run `jutsud teach --forget {taught[0]}`.")
    signs = [sign for sign in store.files_by_sign() if sign in (chosen or CLASSES)]
    store.remove(signs)
    if signs:
        _conclude(steps.Result(True, f"Deleted the calibration of {names.listed(signs)}."), tell)
    else:
        tell(steps.Result(False, "There is no calibration to delete."))


def forget(name: str, table: Path, tell: steps.Tell) -> None:
    sign = names.spelled(name)
    taught = [kept for kept in store.files_by_sign() if kept not in CLASSES]
    if sign not in taught:
        store.remove([])  # its first lesson may have been killed while it wrote
        raise JutsudError(unknown("taught sign", name, taught, "see `jutsud teach --list`"))
    if using := jutsus_using(sign, table):
        tell(steps.Caution(f"Until you teach {sign} again, these are off: {', '.join(using)}."))
    store.remove([sign])
    _conclude(steps.Result(True, f"Forgot {sign}, and deleted its pictures."), tell)


def list_taught(as_json: bool) -> None:
    taught = {sign: len(jpegs) for sign, jpegs in store.load_all().items() if sign not in CLASSES}
    for sign, crops in taught.items():
        if as_json:
            print_json({"sign": sign, "crops": crops, "file": str(store.path_of(sign))})
        else:
            print(f"{sign}: {crops} pictures in {store.path_of(sign)}")
    if not taught and not as_json:
        print("No sign is taught yet. Try `jutsud teach clap`.")


def _conclude(result: steps.Result, tell: steps.Tell) -> None:
    if result.saved:
        try:
            reload_if_running()
        except JutsudError as error:
            tell(steps.Caution(f"The running jutsud has not picked this up yet. {error}"))
    tell(result)
