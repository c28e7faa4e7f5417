"""A camera, a video or a trace through vision and the rules, with no daemon and no key pressed."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from jutsud import paths
from jutsud.capture.feed import Frames
from jutsud.daemon.setup import camera_of, read_table
from jutsud.daemon.trace import is_trace, read_header, read_trace
from jutsud.learn.store import calibrated_signs
from jutsud.rules import Rules
from jutsud.sequence.events import Event
from jutsud.table.files import user_table
from jutsud.table.model import Table
from jutsud.table.values import AUTO


def play_file(file: Path, config: Path | None, profile: str | None = None) -> Iterator[Event]:
    """A video or a trace, at full speed."""
    if is_trace(file):
        header = read_header(file)
        table = read_table(config or user_table(), header.taught)
        rules = Rules(table, calibrated=header.calibrated)
        rules.choose_profile(profile or AUTO)
        return rules.play(read_trace(file))
    from jutsud.capture.video import read_video

    table = read_table(config or user_table())
    return _play(table, profile, read_video(file, rotate=table.settings.rotate))


def play_camera(camera: str | None, config: Path | None) -> Iterator[Event]:
    """None is the table's camera."""
    from jutsud.capture.sources import read_source

    table = read_table(config or user_table())
    return _play(table, None, read_source(camera or camera_of(table), table.settings.rotate))


def _play(table: Table, profile: str | None, frames: Frames) -> Iterator[Event]:
    from jutsud.learn.personal import load_vision

    rules = Rules(table, calibrated=calibrated_signs())
    rules.choose_profile(profile or AUTO)
    vision = load_vision(table.settings.models or paths.MODELS)
    with closing(frames):
        yield from rules.play(map(vision.observe, frames))
