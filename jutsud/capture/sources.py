"""What `--source` and the `camera` setting name: a camera, or a file played as one."""

import threading
import time
from contextlib import closing
from pathlib import Path

from jutsud.capture.camera import read_camera
from jutsud.capture.feed import Feed, Frames
from jutsud.capture.video import read_video

VIDEO_SUFFIXES = {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".ts", ".wmv", ".gif"}


def names_a_file(source: str) -> bool:
    """True also of a file that is missing, so that it is not reported as a missing camera."""
    if source.isdecimal() or source.startswith(("/dev/video", "/dev/v4l/", "\\\\?\\")):
        return False
    path = Path(source)
    if path.exists():
        return not path.is_char_device()
    return path.suffix.lower() in VIDEO_SUFFIXES or path.is_absolute()


def open_source(source: str) -> Frames:
    return in_real_time(read_video(Path(source))) if names_a_file(source) else read_camera(source)


def in_real_time(frames: Frames) -> Frames:
    began: float | None = None
    with closing(frames):
        for frame in frames:
            if began is None:
                began = time.monotonic() - frame.t
            time.sleep(max(0.0, began + frame.t - time.monotonic()))
            yield frame


def read_source(source: str) -> Frames:
    """Always the newest frame, however long the reader takes over each. Close it when done."""
    news = threading.Semaphore(0)
    with closing(Feed(lambda: open_source(source), news.release)) as feed:
        while news.acquire():
            try:
                frame = feed.take()
            except EOFError:
                return
            if frame is not None:
                yield frame
