"""What the sequence stage knows, packed for the UI."""

from collections.abc import Iterable

from jutsud.daemon.protocol import Jutsus, Progress
from jutsud.sequence import events
from jutsud.table.model import Jutsu


def pack_jutsus(jutsus: Iterable[Jutsu]) -> Jutsus:
    return Jutsus({jutsu.name: list(jutsu.signs) for jutsu in jutsus})


def pack_progress(progress: events.Progress) -> Progress:
    return Progress(
        signs=list(progress.signs),
        next_signs={c.jutsu.name: c.next_sign for c in progress.candidates if c.next_sign},
        time_left_s=progress.time_left_s,
        time_allowed_s=progress.max_gap_s,
        counting_down=progress.time_left_s < progress.max_gap_s,
    )
