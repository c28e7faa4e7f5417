"""The last casts and misses: the daemon's from before the window opened, and those since."""

import time
from collections import deque
from dataclasses import dataclass

from jutsud.daemon.protocol import Event, JutsuCast, JutsuMissed, Recent

_MOST_KEPT = 50


@dataclass(frozen=True, slots=True)
class Attempt:
    at: float  # seconds since 1970
    jutsu: str
    miss: str | None = None  # the reason; None for a cast
    text: str = ""
    wanted: str | None = None  # the sign at fault
    performed: bool = True


class History:
    def __init__(self) -> None:
        self.attempts: deque[Attempt] = deque(maxlen=_MOST_KEPT)  # oldest first

    def take(self, event: Event) -> None:
        match event:
            case Recent():
                self.attempts.clear()
                self.attempts.extend(
                    Attempt(
                        record["at"],
                        record["jutsu"],
                        record.get("reason"),
                        record.get("text", ""),
                        record.get("wanted"),
                        record.get("performed", True),
                    )
                    for record in event.events
                )
            case JutsuCast():
                self.attempts.append(Attempt(time.time(), event.jutsu, performed=event.performed))
            case JutsuMissed():
                self.attempts.append(
                    Attempt(time.time(), event.jutsu, event.reason, event.text, event.wanted)
                )
