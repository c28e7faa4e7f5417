"""What has changed in the picture since it was last read."""

import math
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from jutsud.capture.frame import Image
from jutsud.vision import tuning
from jutsud.vision.imaging import cut
from jutsud.vision.observation import Box

_CELLS = 64 * 48  # each averages 16 pixels, against sensor noise
_NOISE_LEVELS = 30  # a black cell counts as this bright, or its noise would be movement
_REACH = 0.7  # from a box's centre, in its widths and heights
_PATCH_PX, _PATCH_MARGIN = 40, 1.2  # a hand, for comparing its shape; the second in box lengths
_SWAY_PX = 5  # how far it may have shifted in that patch
_FINGER_PX = 4
_LEAST_CONTRAST = 5


class Thumbnail:
    def __init__(self, image: Image) -> None:
        self._image, self.aspect = image, image.shape[1] / image.shape[0]
        rows = math.ceil(math.sqrt(_CELLS / self.aspect))
        columns = math.ceil(_CELLS / rows)
        grey = cv2.cvtColor(cv2.resize(image, (2 * columns, 2 * rows)), cv2.COLOR_BGR2GRAY)
        grey = cv2.resize(grey, (columns, rows), interpolation=cv2.INTER_AREA)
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

    def share_changed(self, before: "Thumbnail", outside: Box | None = None) -> float:
        changed = self._changed(before)
        if outside:
            changed[self._cells_of(outside, 0.5)] = False
        return np.count_nonzero(changed) / changed.size

    def reshaping(self, before: "Thumbnail", box: Box) -> float:
        """How much the hands in that box have changed shape, whatever they have swayed.

        It is the greatest change over a finger's width, in units of their own contrast.
        """
        was, around = before._patch(box, _PATCH_PX), self._patch(box, _PATCH_PX + 2 * _SWAY_PX)
        left, top = cv2.minMaxLoc(cv2.matchTemplate(around, was, cv2.TM_SQDIFF))[2]
        change = cv2.absdiff(around[top : top + _PATCH_PX, left : left + _PATCH_PX], was)
        contrast = max(float(cv2.meanStdDev(was)[1][0, 0]), _LEAST_CONTRAST)
        return cv2.minMaxLoc(cv2.blur(change, (_FINGER_PX, _FINGER_PX)))[1] / contrast

    def _patch(self, box: Box, side_px: int) -> Image:
        crop = cut(self._image, box, _PATCH_MARGIN * side_px / _PATCH_PX, side_px)
        return cast(Image, cv2.cvtColor(crop.image, cv2.COLOR_BGR2GRAY))

    def _changed(self, before: "Thumbnail") -> NDArray[np.bool_]:
        return np.asarray(cv2.absdiff(self._cells, before._cells) > self._tolerance)

    def _cells_of(self, box: Box, reach: float) -> tuple[slice, slice]:
        rows, columns = self._cells.shape
        return _span(box.cy, reach * box.h, rows), _span(box.cx, reach * box.w, columns)


def _span(centre: float, reach: float, cells: int) -> slice:
    return slice(max(int((centre - reach) * cells), 0), int((centre + reach) * cells) + 1)
