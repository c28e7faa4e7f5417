"""A video file as frames, sampled by the file's own clock."""

import logging
import math
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import cast

import cv2

from jutsud.capture.frame import FPS, Frame, FrameRate, Image
from jutsud.capture.rotation import rotated
from jutsud.errors import JutsudError

log = logging.getLogger(__name__)

_EARLY_S = 0.004  # containers round their times: a frame this early still counts as on time
_MOST_DAMAGED_FRAMES = 60  # in a row; OpenCV reports one just as it does the end
_LONGEST_STILL_S = 30  # a longer gap between two frames is a jump of the clock


def read_video(
    path: Path, fps: float | FrameRate = FPS, rotate: int = 0
) -> Generator[Frame, None, None]:
    """Upright frames from t = 0. A slow video repeats frames, so that ten come each second.

    `rotate` comes on top of the rotation that the file itself states.
    """
    rate = fps if isinstance(fps, FrameRate) else FrameRate(fps)
    if path.exists() and not path.is_file():
        raise JutsudError(f"{path}: not a file. Name a video file.")
    try:
        file = path.open("rb")
    except OSError as error:
        raise JutsudError(f"{path}: {error.strerror}. Name a video file.") from None
    with file:
        # Given a name, FFmpeg would read `%d` and `http:` in it, and miss some non-ASCII ones.
        capture = cv2.VideoCapture(file, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])  # type: ignore[call-overload]
        try:
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
            frame = None
            for frame in _sample(capture, _grab_times(capture, path), rate):
                yield rotated(frame, rotate)
            if frame is None:
                raise JutsudError(f"{path}: not a video, or a damaged one. Try an MP4 file.")
        finally:
            capture.release()


def _grab_times(capture: cv2.VideoCapture, path: Path) -> Iterator[float]:
    """Steps through the file, giving each frame's time, and converts none."""
    rate = capture.get(cv2.CAP_PROP_FPS)
    period_s = 1 / rate if rate > 0 else 1 / FPS
    t, last_stamp_s = 0.0, None
    while any(capture.grab() for _ in range(_MOST_DAMAGED_FRAMES)):
        stamp_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if last_stamp_s is not None:
            # Raw streams have no times, and joined ones start theirs again.
            t += stamp_s - last_stamp_s if stamp_s > last_stamp_s else period_s
        last_stamp_s = stamp_s
        yield t
    stated_s = capture.get(cv2.CAP_PROP_FRAME_COUNT) * period_s
    if last_stamp_s is not None and t + period_s < 0.9 * stated_s - 0.5:
        log.warning("%s: cut short: the picture ends at %.1f s of %.1f s.", path, t, stated_s)


def _sample(capture: cv2.VideoCapture, times: Iterator[float], rate: FrameRate) -> Iterator[Frame]:
    last: Frame | None = None
    for t in times:
        fps = rate.fps
        if last is not None:
            if _tick(t, fps) <= _tick(last.t, fps):
                continue
            repeat_fps = min(fps, FPS)
            missed = range(_tick(last.t, repeat_fps) + 1, _tick(t, repeat_fps))
            for tick in missed[: _LONGEST_STILL_S * FPS]:
                yield (last := Frame(tick / repeat_fps, last.image))
        converted, image = capture.retrieve()
        if converted:
            yield (last := Frame(round(t, 3), cast(Image, image)))


def _tick(t: float, fps: float) -> int:
    return math.floor((round(t, 3) + _EARLY_S) * fps)
