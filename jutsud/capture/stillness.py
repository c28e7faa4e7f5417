"""Tells a live picture from a covered camera and from one that has frozen."""

from enum import Enum, auto

import cv2
import numpy as np

from jutsud.capture.frame import Image

COVERED_AFTER_S = 2.0  # many cameras start with a second of black
FROZEN_AFTER_S = 3.0
_FLAT_LEVELS = 5  # of 255, between the lightest and the darkest part of a picture of nothing
_BACKGROUND_SHARE = 0.85  # of a picture that shows only a small "camera off" symbol


class Liveness(Enum):
    LIVE = auto()
    REPEATED = auto()  # not worth reading, but too soon to worry
    COVERED = auto()
    FROZEN = auto()


class Stillness:
    """A sensor's noise never repeats, so the same picture twice does not show the player.

    The first frame counts as repeated too. Otherwise a sign caught in a frozen picture would be
    cast each time the camera is opened.
    """

    def __init__(self) -> None:
        self._last: Image | None = None
        self._live_at = 0.0
        self._was_live = False

    def judge(self, t: float, image: Image) -> Liveness:
        sample = image[::8, ::8].copy()
        last, self._last = self._last, sample
        if last is None:
            self._live_at = t
        still_s = t - self._live_at
        if np.ptp(_blocks(sample)) <= _FLAT_LEVELS:
            return Liveness.COVERED if still_s > COVERED_AFTER_S else Liveness.LIVE
        if last is not None and not np.array_equal(sample, last):
            self._live_at, self._was_live = t, True
            return Liveness.LIVE
        if still_s <= FROZEN_AFTER_S:
            return Liveness.REPEATED
        # A picture that was still from the start is a placeholder: opening it again cannot help.
        return Liveness.FROZEN if self._was_live and not _is_symbol(sample) else Liveness.COVERED


def _blocks(sample: Image) -> Image:
    """Mean brightness in 8 x 6 blocks, which evens out the noise of a sensor in the dark."""
    grey = cv2.cvtColor(sample, cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.resize(grey, (8, 6), interpolation=cv2.INTER_AREA), np.uint8)


def _is_symbol(sample: Image) -> bool:
    background = np.abs(sample - np.median(sample, axis=(0, 1))) <= _FLAT_LEVELS
    return bool(background.mean() >= _BACKGROUND_SHARE)
