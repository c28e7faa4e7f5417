"""Tells the log and the subscribers what has happened, and what has changed."""

import logging
from typing import Any

from jutsud.daemon import protocol
from jutsud.daemon.broadcast import Broadcast, Subscriber
from jutsud.event_text import explain
from jutsud.sequence import events
from jutsud.table.model import Jutsu, Table

log = logging.getLogger(__name__)


class Reporter(Broadcast):
    def __init__(self, jutsus: tuple[Jutsu, ...], table: Table) -> None:
        super().__init__()
        self._jutsus = jutsus
        self._missing_signs = table.missing_notice()
        self._status: protocol.Status | None = None
        self._progress = protocol.Progress()

    def welcome(self, subscriber: Subscriber, status: protocol.Status) -> None:
        self.add(subscriber, status, pack_jutsus(self._jutsus), *self._notices())

    def tell_sign(self, sign: events.Sign) -> None:
        self.publish(protocol.SignSeen(sign.t, sign.sign))

    def tell_cast(self, cast: events.Cast, performed: bool, practice: bool, drill: bool) -> None:
        log.info("Cast %s%s", cast.jutsu.name, " in practice" if practice else "")
        self.publish(pack_cast(cast, performed), remember=not drill)

    def tell_miss(self, miss: events.Miss, practice: bool, drill: bool) -> None:
        text = explain(miss)
        log.info("Missed %s%s", text, " (in practice)" if practice else "")
        fields: dict[str, Any] = {name: getattr(miss, name) for name in miss.__slots__}
        fields |= {"jutsu": miss.jutsu.name, "text": text}
        self.publish(protocol.JutsuMissed(**fields), remember=not drill)

    def tell_error(self, title: str, text: str) -> None:
        self.publish(protocol.Notice(title, text, "error"))

    def tell_table(self, table: Table) -> None:
        before, self._missing_signs = self._missing_signs, table.missing_notice()
        for notice in self._notices() if self._missing_signs != before else ():
            self.publish(notice)

    def tell_changes(
        self, jutsus: tuple[Jutsu, ...], status: protocol.Status, progress: events.PartialCast
    ) -> None:
        before, self._jutsus = self._jutsus, jutsus
        if jutsus is not before and jutsus != before:
            self.publish(pack_jutsus(jutsus))
        if status != self._status:
            self._status = status
            self.publish(status)
        if (packed := pack_progress(progress)) != self._progress:
            self._progress = packed
            self.publish(packed)

    def _notices(self) -> list[protocol.Notice]:
        text = self._missing_signs
        return [protocol.Notice("A taught sign is missing", text, "warning")] if text else []


def pack_cast(cast: events.Cast, performed: bool) -> protocol.JutsuCast:
    sound, picture = (
        str(file) if file else None for file in (cast.jutsu.sound, cast.jutsu.picture)
    )
    return protocol.JutsuCast(cast.t, cast.jutsu.name, performed, sound, picture)


def pack_jutsus(jutsus: tuple[Jutsu, ...]) -> protocol.Jutsus:
    return protocol.Jutsus({jutsu.name: list(jutsu.signs) for jutsu in jutsus})


def pack_progress(progress: events.PartialCast) -> protocol.Progress:
    return protocol.Progress(
        signs=list(progress.signs),
        next_signs={c.jutsu.name: c.next_sign for c in progress.candidates if c.next_sign},
        time_left_s=progress.time_left_s,
        time_allowed_s=progress.max_gap_s,
        counting_down=progress.time_left_s < progress.max_gap_s,
    )
