"""What has changed in the picture since it was last read."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from jutsud.capture.frame import Image
from jutsud.vision import tuning
from jutsud.vision.observation import Box

_CELL_PX = 4  # of the detector's input: enough to average sensor noise away
_NOISE_LEVELS = 30  # a black cell counts as this bright, or its noise would be movement
_REACH = 0.7  # from a box's centre, in its widths and heights


class Thumbnail:
    def __init__(self, small: Image, aspect: float = 4 / 3) -> None:
        self.aspect = aspect  # the frame's
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        for _ in range(_CELL_PX // 2):  # OpenCV halves far quicker than it quarters
            grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        self._cells = cast(Image, grey)
        self._mean = cv2.mean(grey)[0]
        self.brightness = self._mean / 255
        # By each cell's own brightness, so that dark hands count before a bright window.
        own = cv2.convertScaleAbs(grey, alpha=tuning.CHANGED, beta=tuning.CHANGED * _NOISE_LEVELS)
        self._tolerance = own.clip(max=max(int(tuning.CHANGED * self._mean), 1))

    def is_cut_from(self, before: "Thumbnail") -> bool:
        """Another scene altogether. A screen that flashes on the same one is not that."""
        if self._cells.shape != before._cells.shape:
            return True
        relit = cv2.convertScaleAbs(before._cells, alpha=self._mean / max(before._mean, 1))
        return cv2.mean(cv2.absdiff(self._cells, relit))[0] > tuning.SCENE_CUT * self._mean

    def has_changed(self, before: "Thumbnail", near: Box | None = None) -> bool:
        changed = self._changed(before)
        return bool((changed[self._cells_of(near, _REACH)] if near else changed).any())

    def share_changed(self, before: "Thumbnail", outside: Box) -> float:
        changed = self._changed(before)
        changed[self._cells_of(outside, 0.5)] = False
        return np.count_nonzero(changed) / changed.size

    def _changed(self, before: "Thumbnail") -> NDArray[np.bool_]:
        return np.asarray(cv2.absdiff(self._cells, before._cells) > self._tolerance)

    def _cells_of(self, box: Box, reach: float) -> tuple[slice, slice]:
        rows, columns = self._cells.shape
        return _span(box.cy, reach * box.h, rows), _span(box.cx, reach * box.w, columns)


def _span(centre: float, reach: float, cells: int) -> slice:
    return slice(max(int((centre - reach) * cells), 0), int((centre + reach) * cells) + 1)
