"""The source's life in a daemon that runs for weeks: opened, let go, lost and found again."""

import logging
from collections.abc import Callable

from jutsud.capture.errors import CameraBusyError, CameraError
from jutsud.capture.feed import Feed
from jutsud.capture.frame import Frame
from jutsud.errors import JutsudError

log = logging.getLogger(__name__)

HUNG_S = 30.0  # by now every camera back end should have given up, and said why


class Watch:
    """No method blocks."""

    def __init__(
        self,
        open_feed: Callable[[str | None], Feed],
        names_a_file: Callable[[str], bool],
        clock: Callable[[], float],
        patient: bool,
    ) -> None:
        """Unless `patient`, a camera that is missing or forbidden at the start ends the daemon."""
        self.trouble: str | None = None
        self.seeing = False  # frames come, and show something
        self.covered = False
        self.ended = False
        self.camera: str | None = None  # the name of the one that the source last stood for
        self._open_feed = open_feed
        self._names_a_file = names_a_file
        self._clock = clock
        self._patient = patient
        self._ever_saw = False
        self._source: str | None = None
        self._feed: Feed | None = None
        self._said_slow = False  # once only, or a camera that never starts would fill the log
        self._heard_at = 0.0
        self._last_t = 0.0

    @property
    def t(self) -> float:
        """Now, by the source's clock."""
        return self._last_t + self._clock() - self._heard_at

    def follow(self, source: str | None, wanted: bool, rotate: int = 0) -> None:
        """None is the first real camera. A file plays even unwanted, as life in a room goes on."""
        needed = wanted or (source is not None and self._names_a_file(source))
        if source != self._source or not needed:
            self.close()
        if source != self._source:
            self._source, self.camera = source, None
        if needed and self._feed is None:
            self._said_slow, self._heard_at = False, self._clock()
            self._feed = self._open_feed(source)
        if self._feed is not None:
            self._feed.rotate = rotate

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
        if frame is None:
            self._note_silence(self._feed.slow)
            return None
        self._note_frame(frame)
        return None if frame.covered else frame

    def close(self) -> None:
        if self._feed is not None:
            self._feed.close()
        self._feed, self.trouble, self.seeing, self.covered = None, None, False, False

    def _name(self) -> str:
        if self.camera or self._source is None:
            return self.camera or "the camera"
        return self._source if self._names_a_file(self._source) else f"camera {self._source}"

    def _note_frame(self, frame: Frame) -> None:
        self.camera = frame.camera
        if frame.covered and not self.covered:
            log.info("%s is covered, or shows a still picture. Waiting.", self._name())
        elif not frame.covered and not self.seeing:
            log.info("Watching %s", self._name())
        self.trouble, self.seeing, self.covered = None, not frame.covered, frame.covered
        self._said_slow, self._ever_saw = False, True
        self._last_t, self._heard_at = frame.t, self._clock()

    def _note_silence(self, slow: bool) -> None:
        if slow and not self._said_slow:
            log.info("Waiting for %s, which is slow to start.", self._name())
            self._said_slow, self.trouble, self._heard_at = True, None, self._clock()
        elif self.trouble is None and self._clock() - self._heard_at > HUNG_S:
            self._fail(CameraError(f"No frames come from {self._name()}. Plug it in again."))

    def _fail(self, error: JutsudError) -> None:
        worth_waiting_for = CameraError if self._patient else CameraBusyError
        if not self._ever_saw and not isinstance(error, worth_waiting_for):
            raise error
        if str(error) != self.trouble:
            log.warning("%s", error)
        self.trouble, self.seeing, self.covered = str(error), False, False
