"""Reads a source on a thread of its own and keeps only the newest frame."""

import atexit
import math
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from weakref import WeakSet

from jutsud.capture.errors import CameraError
from jutsud.capture.frame import Frame, Stream
from jutsud.capture.rotation import rotated

Frames = Generator[Frame, None, None]

FIRST_RETRY_S = 0.5
LONGEST_RETRY_S = 5.0
SLOW_START_S = 3.0
_JOIN_TIMEOUT_S = 3.0  # a driver that hangs must not take the caller with it

_feeds: "WeakSet[Feed]" = WeakSet()


class Feed:
    """Opens the source again, ever less often, after a `CameraError`; any other error ends it."""

    def __init__(self, open_frames: Callable[[], Stream], wake: Callable[[], object]) -> None:
        """`wake` is called on the feed's thread when there is something to take.

        It is not called again until `take` has been, so that wakes cannot pile up.
        """
        self.rotate = 0
        self._wake = wake
        self._woken = False
        self._opened_at = math.inf  # while a first frame is awaited
        self._newest: Frame | None = None
        self._error: Exception | None = None  # came after that frame
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(
            target=self._read, args=[open_frames], name="feed", daemon=True
        )
        self._thread.start()
        _feeds.add(self)

    @property
    def slow(self) -> bool:
        """The source was opened a while ago, and has given neither a frame nor an error."""
        return time.monotonic() - self._opened_at > SLOW_START_S

    def take(self) -> Frame | None:
        """The newest frame not yet taken. Raises the source's error, or `EOFError` at its end."""
        with self._lock:
            frame, error = self._newest, self._error
            self._newest, self._error, self._woken = None, None, False
            if frame and error:
                self._offer(None, error)
        if frame:
            return rotated(frame, self.rotate)
        if error:
            raise error
        return None

    def close(self) -> None:
        """Returns at once. The feed's thread releases the camera."""
        self._closing.set()

    def join(self) -> None:
        """Closes the feed, and waits a while for the camera to be released."""
        self.close()
        self._thread.join(_JOIN_TIMEOUT_S)

    def _offer(self, frame: Frame | None, error: Exception | None) -> None:
        """Call with the lock held."""
        self._newest, self._error = frame, error
        if not self._woken:
            self._woken = True
            self._wake()

    def _read(self, open_frames: Callable[[], Stream]) -> None:
        retry_s = FIRST_RETRY_S
        while not self._closing.is_set():
            self._opened_at = time.monotonic()
            try:
                with closing(open_frames()) as frames:
                    for frame in frames:
                        if self._closing.is_set():
                            return
                        if frame is not None:
                            retry_s, self._opened_at = FIRST_RETRY_S, math.inf
                            with self._lock:
                                self._offer(frame, None)  # an error not yet taken is out of date
                raise EOFError
            except Exception as error:
                self._opened_at = math.inf
                with self._lock:
                    self._offer(self._newest, error)
                if not isinstance(error, CameraError):
                    return
                self._closing.wait(retry_s)
                retry_s = min(2 * retry_s, LONGEST_RETRY_S)


@atexit.register
def _join_feeds() -> None:
    """Python may abort if a thread comes back from OpenCV while the interpreter shuts down."""
    for feed in list(_feeds):
        feed.join()
