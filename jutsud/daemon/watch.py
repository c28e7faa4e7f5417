"""The source's life in a daemon that runs for weeks: opened, let go, lost and found again."""

import logging
from collections.abc import Callable
from typing import Protocol

from jutsud.capture.devices import CameraError
from jutsud.capture.frame import Frame
from jutsud.errors import JutsudError

log = logging.getLogger(__name__)

HUNG_S = 12.0  # by now every camera back end should have given up, and said why


class Feed(Protocol):
    def take(self) -> Frame | None: ...
    def close(self) -> None: ...


class Watch:
    def __init__(
        self,
        open_feed: Callable[[str], Feed],
        names_a_file: Callable[[str], bool],
        clock: Callable[[], float],
        patient: bool,
    ) -> None:
        """Unless `patient`, a camera that fails before the first frame ends the daemon."""
        self.trouble: str | None = None
        self.seeing = False
        self.ended = False
        self._open_feed = open_feed
        self._names_a_file = names_a_file
        self._clock = clock
        self._patient = patient
        self._ever_saw = False
        self._source: str | None = None
        self._feed: Feed | None = None
        self._heard_at = 0.0
        self._last_t = 0.0

    @property
    def t(self) -> float:
        """Now, by the source's clock."""
        return self._last_t + self._clock() - self._heard_at

    def follow(self, source: str, wanted: bool) -> None:
        """A file plays on unwanted, as the room in front of a camera would."""
        if source != self._source or not (wanted or self._names_a_file(source)):
            self.close()
        if wanted and self._feed is None:
            self._source, self._heard_at = source, self._clock()
            self._feed = self._open_feed(source)

    def take(self) -> Frame | None:
        if self._feed is None:
            return None
        try:
            frame = self._feed.take()
        except EOFError:
            self.ended = True
            return None
        except JutsudError as error:
            self._fail(error)
            return None
        if frame is not None:
            if not self.seeing:
                log.info("Watching %s", self._describe())
            self.trouble, self.seeing, self._ever_saw = None, True, True
            self._last_t, self._heard_at = frame.t, self._clock()
        elif self.trouble is None and self._clock() - self._heard_at > HUNG_S:
            self._fail(CameraError(f"No frames come from {self._describe()}. Plug it in again."))
        return frame

    def close(self) -> None:
        if self._feed is not None:
            self._feed.close()
        self._feed, self.trouble, self.seeing = None, None, False

    def _describe(self) -> str:
        source = str(self._source)
        return source if self._names_a_file(source) else f"camera {source}"

    def _fail(self, error: JutsudError) -> None:
        if not self._ever_saw and not (self._patient and isinstance(error, CameraError)):
            raise error
        if str(error) != self.trouble:
            log.warning("%s", error)
        self.trouble, self.seeing = str(error), False
