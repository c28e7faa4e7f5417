"""Reads a source on a thread of its own and keeps only the newest frame."""

import threading
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing

from jutsud.capture.devices import CameraError
from jutsud.capture.frame import Frame

Frames = Generator[Frame, None, None]

FIRST_RETRY_S = 0.5
LONGEST_RETRY_S = 5.0
_CLOSE_TIMEOUT_S = 5.0  # a driver that hangs must not take the caller with it


class Feed:
    """Opens the source again, ever less often, after a `CameraError`; any other error ends it."""

    def __init__(self, open_frames: Callable[[], Frames], wake: Callable[[], object]) -> None:
        """`wake` is called, on the feed's thread, whenever there is something to take."""
        self._wake = wake
        self._newest: deque[Frame] = deque(maxlen=1)
        self._news: deque[Exception] = deque(maxlen=1)
        self._closing = threading.Event()
        self._thread = threading.Thread(
            target=self._read, args=[open_frames], name="feed", daemon=True
        )
        self._thread.start()

    def take(self) -> Frame | None:
        """The newest frame not yet taken. Raises the source's error, or `EOFError` at its end."""
        if self._newest:
            return self._newest.pop()
        if self._news:
            raise self._news.pop()
        return None

    def close(self) -> None:
        """Returns once the camera is released."""
        self._closing.set()
        self._thread.join(_CLOSE_TIMEOUT_S)

    def _read(self, open_frames: Callable[[], Frames]) -> None:
        retry_s = FIRST_RETRY_S
        while True:
            try:
                with closing(open_frames()) as frames:
                    for frame in frames:
                        if self._closing.is_set():
                            return
                        retry_s = FIRST_RETRY_S
                        self._newest.append(frame)
                        self._wake()
                raise EOFError
            except Exception as error:
                self._news.append(error)
                self._wake()
                if not isinstance(error, CameraError) or self._closing.wait(retry_s):
                    return
                retry_s = min(2 * retry_s, LONGEST_RETRY_S)
