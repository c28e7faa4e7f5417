"""What `--source` and the `camera` setting name: a camera, or a file played as one."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from jutsud.capture.camera import read_camera
from jutsud.capture.feed import Feed, Frames
from jutsud.capture.frame import FrameRate, Stream
from jutsud.capture.macos import Consent
from jutsud.capture.video import read_video

VIDEO_SUFFIXES = {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".ts", ".wmv", ".gif"}
_TRACE_SUFFIX = ".jsonl"
_DEVICE_PATHS = ("/dev/", "\\\\?\\")


def names_a_file(source: str | None) -> bool:
    """True also of a file that is missing, so that it is not reported as a missing camera."""
    if source is None or source.isdecimal():
        return False
    path = Path(source)
    if path.suffix.lower() in {*VIDEO_SUFFIXES, _TRACE_SUFFIX}:
        return True
    if source.startswith(_DEVICE_PATHS):  # a link that udev makes is gone while unplugged
        return False
    if path.is_absolute():
        return not path.is_char_device()
    return path.is_file()  # a folder called OBS is no reason to overlook the camera


def open_feed(source: str | None, wake: Callable[[], object], rate: FrameRate) -> Feed:
    """Never blocks. None is the first real camera. Call on the main thread, for macOS's sake."""
    return _feed(source, wake, rate, _ask_for_consent(source))


def read_source(source: str | None, rotate: int = 0) -> Frames:
    """Always the newest frame, however long the reader takes over each. Close it when done."""
    if consent := _ask_for_consent(source):
        consent.wait()
    news = threading.Semaphore(0)
    feed = _feed(source, news.release, FrameRate(), consent)
    feed.rotate = rotate
    try:
        while news.acquire():
            if (frame := feed.take()) is not None:
                yield frame
    except EOFError:
        return
    finally:
        feed.join()


def in_real_time(frames: Frames) -> Frames:
    began: float | None = None
    with closing(frames):
        for frame in frames:
            if began is None:
                began = time.monotonic() - frame.t
            time.sleep(max(0.0, began + frame.t - time.monotonic()))
            yield frame


def _ask_for_consent(source: str | None) -> Consent | None:
    return Consent() if sys.platform == "darwin" and not names_a_file(source) else None


def _feed(
    source: str | None, wake: Callable[[], object], rate: FrameRate, consent: Consent | None
) -> Feed:
    def open_frames() -> Stream:
        if consent:
            consent.check()
        if source is not None and names_a_file(source):
            return in_real_time(read_video(Path(source), rate))
        return read_camera(source, rate)

    return Feed(open_frames, wake)
