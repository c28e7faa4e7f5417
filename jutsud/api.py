"""The Python API. What `import jutsud` offers is defined here, and described in docs/events.md."""

from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from jutsud import native
from jutsud.event_text import as_record
from jutsud.sequence import events


@dataclass(frozen=True, slots=True)
class Sign:
    """A sign was recognised. `t` is in seconds, by the source's clock."""

    t: float
    sign: str
    event: Literal["sign"] = "sign"


@dataclass(frozen=True, slots=True)
class Cast:
    """The jutsu of that name fired."""

    t: float
    jutsu: str
    event: Literal["cast"] = "cast"


@dataclass(frozen=True, slots=True)
class Miss:
    """The player was plainly into a jutsu, and it did not fire."""

    t: float
    jutsu: str
    reason: events.Reason
    wanted: str | None = None  # wrong_sign, too_slow: the sign that was due
    read: str | None = None  # wrong_sign: what was held in its place
    cooldown_left_s: float | None = None  # cooldown
    rival: str | None = None  # ambiguous: the jutsu that fitted as well
    profile: str | None = None  # profile: the one that has the jutsu
    focused_app: str | None = None
    event: Literal["miss"] = "miss"


Event = Sign | Cast | Miss
_KINDS: dict[str, type[Event]] = {"sign": Sign, "cast": Cast, "miss": Miss}


def watch(
    source: int | str | Path | None, table: str | Path | None = None
) -> Generator[Event, None, None]:
    """The signs, casts and misses in front of a camera, or in a file. Nothing is pressed.

    `source` is a camera's index, name or path, a video or trace file, or None for the table's
    camera. A file is read at full speed. A camera is released when the generator is closed.
    `table` is a table's path, by default the user's own. Raises `JutsudError`.
    """
    native.configure()
    native.check_runtime()
    from jutsud.capture.sources import names_a_file
    from jutsud.playback import play_camera, play_file

    native.forget_thread_limits()  # they are not for the caller's own programs
    config = None if table is None else Path(table)
    name = None if source is None else str(source)
    if name is not None and names_a_file(name):
        played = play_file(Path(name), config)
    else:
        played = play_camera(name, config)
    for event in played:
        record: dict[str, Any] = as_record(event)
        if kind := _KINDS.get(record["event"]):
            yield kind(**record)
