"""What has changed in the picture since it was last read."""

from typing import cast

import cv2

from jutsud.capture.frame import Image
from jutsud.vision.observation import Box
from jutsud.vision.player import overlap

_CELL_PX = 4  # of the detector's input: enough to average sensor noise away
_MOVED = 0.1  # a cell's change, as a share of the mean brightness
_CUT = 0.25  # the same for the whole picture
_DISMISSED_S = 2.0
_SAME_BOX = 0.7  # overlap


class Thumbnail:
    def __init__(self, small: Image) -> None:
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        shrink = 1 / _CELL_PX
        cells = cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        self._cells = cast(Image, cells)
        self._mean = cv2.mean(self._cells)[0]
        self.brightness = self._mean / 255

    def is_cut_from(self, before: "Thumbnail") -> bool:
        """Another scene altogether, so that nothing known of the last one holds."""
        if self._cells.shape != before._cells.shape:
            return True
        return cv2.mean(cv2.absdiff(self._cells, before._cells))[0] > _CUT * self._mean

    def moved_since(self, before: "Thumbnail", near: Box | None = None) -> bool:
        difference = cv2.absdiff(self._cells, before._cells)
        if near is not None:
            rows, columns = difference.shape
            difference = difference[_span(near.cy, near.h, rows), _span(near.cx, near.w, columns)]
        return bool(difference.max(initial=0) > _MOVED * self._mean)


class Dismissed:
    """Boxes in which no sign was read. Until their pixels change, reading them again is no use."""

    def __init__(self) -> None:
        self._boxes: list[tuple[Box, float, Thumbnail]] = []

    def see(self, t: float, thumbnail: Thumbnail) -> None:
        """Call for each frame, before `add` and `in`."""
        self._now = t, thumbnail
        self._boxes = [
            (box, then_t, then)
            for box, then_t, then in self._boxes
            if 0 <= t - then_t < _DISMISSED_S and not thumbnail.moved_since(then, box)
        ]

    def add(self, box: Box) -> None:
        self._boxes.append((box, *self._now))

    def __contains__(self, box: Box) -> bool:
        return any(overlap(box, other) > _SAME_BOX for other, _, _ in self._boxes)


def _span(centre: float, size: float, cells: int) -> slice:
    reach = 0.7 * size
    return slice(max(int((centre - reach) * cells), 0), int((centre + reach) * cells) + 1)
