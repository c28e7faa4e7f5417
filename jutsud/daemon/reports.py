"""What the rules know, packed for clients."""

from collections.abc import Iterable
from typing import Any

from jutsud.daemon.protocol import JutsuCast, JutsuMissed, Jutsus, Notice, Progress
from jutsud.sequence import events
from jutsud.table.model import Jutsu, Table


def pack_jutsus(jutsus: Iterable[Jutsu]) -> Jutsus:
    return Jutsus({jutsu.name: list(jutsu.signs) for jutsu in jutsus})


def pack_missing_signs(table: Table) -> list[Notice]:
    text = table.missing_notice()
    return [Notice("A taught sign is missing", text, "warning")] if text else []


def pack_cast(cast: events.Cast, performed: bool) -> JutsuCast:
    sound, picture = (
        str(file) if file else None for file in (cast.jutsu.sound, cast.jutsu.picture)
    )
    return JutsuCast(cast.t, cast.jutsu.name, performed, sound, picture)


def pack_miss(miss: events.Miss) -> JutsuMissed:
    details: dict[str, Any] = {name: getattr(miss, name) for name in miss.__slots__}
    details["jutsu"] = miss.jutsu.name
    return JutsuMissed(text=events.explain(miss), **details)


def pack_progress(progress: events.Progress) -> Progress:
    return Progress(
        signs=list(progress.signs),
        next_signs={c.jutsu.name: c.next_sign for c in progress.candidates if c.next_sign},
        time_left_s=progress.time_left_s,
        time_allowed_s=progress.max_gap_s,
        counting_down=progress.time_left_s < progress.max_gap_s,
    )
