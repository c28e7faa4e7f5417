"""What the detector is shown of a frame: all of it, or a small window round known hands."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from jutsud.capture.frame import Image
from jutsud.vision import tuning
from jutsud.vision.boxes import shift
from jutsud.vision.detector import Detection
from jutsud.vision.imaging import resize, window
from jutsud.vision.observation import Box

CLOSER = 1.5  # a zoom that finds hands far away, at over twice the cost
_AREA_PX = 256 * 192
_GRAIN_PX = 32  # the network halves its input five times
_EDGE = 0.01  # of the frame


def shrink(image: Image, zoom: float = 1) -> Image:
    """The frame at the detector's size, in about its own shape."""
    aspect = min(max(image.shape[1] / image.shape[0], 0.4), 2.5)
    height = round(math.sqrt(_AREA_PX / aspect) * zoom / _GRAIN_PX) * _GRAIN_PX
    return resize(image, round(height * aspect / _GRAIN_PX) * _GRAIN_PX, height)


@dataclass(frozen=True, slots=True)
class Detail:
    """How finely a window shows hands, and how far from their places it may find them."""

    sizes_px: tuple[tuple[int, int], ...]  # the cheapest first
    hand_px: tuple[int, int]  # the least, and more than which is no use
    reach_sizes: float


# With 386 frames of people left out, fine windows read as well as the whole frame, within a point.
FINE = Detail(((96, 96), (128, 128), (160, 128), (192, 128)), (36, 46), tuning.SAME_HAND_SIZES)
# These lose five points, so they only tell that idle hands are still in place.
COARSE = Detail(((128, 64), (96, 96), (160, 128)), (20, 30), 2 * tuning.IN_PLACE_SIZES)


@dataclass(frozen=True, slots=True)
class SearchWindow:
    area: Box
    size_px: tuple[int, int]
    hands: Sequence[Box]  # that it is to find again
    detail: Detail

    @classmethod
    def around(cls, hands: Sequence[Box], aspect: float, detail: Detail) -> "SearchWindow | None":
        """The cheapest that shows them all, large enough and with room to move."""
        sizes = [math.sqrt(box.w * aspect * box.h) for box in hands]  # in frame heights, as is all
        rooms = [min(tuning.WINDOW_ROOM_SIZES * size, tuning.WINDOW_MOST_ROOM) for size in sizes]
        left, right = _extent([(aspect * b.cx, aspect * b.w) for b in hands], rooms, aspect)
        top, bottom = _extent([(b.cy, b.h) for b in hands], rooms, 1)
        least_px, most_px = detail.hand_px
        for width_px, height_px in detail.sizes_px:
            scale = min(width_px / (right - left), height_px / (bottom - top))
            if scale * min(sizes) >= least_px:
                filling = max(width_px / aspect, height_px)
                scale = min(scale, max(most_px / min(sizes), filling))
                w, h = width_px / scale / aspect, height_px / scale
                x, y = _within((left + right) / 2 / aspect, w), _within((top + bottom) / 2, h)
                return cls(Box(x, y, w, h), (width_px, height_px), hands, detail)
        return None

    def has_found(self, found: Sequence[Detection]) -> bool:
        """Whether each of its hands is there, plain and whole."""
        plain = [d.box for d in found if d.score > tuning.WINDOW_SCORE and self._shows(d.box)]
        reach = self.detail.reach_sizes
        return all(any(shift(box, was) < reach for box in plain) for was in self.hands)

    def cut(self, image: Image) -> Image:
        (height, width), area = image.shape[:2], self.area
        left, top = (area.cx - area.w / 2) * width, (area.cy - area.h / 2) * height
        sides = (max(round(side), 1) for side in (area.w * width, area.h * height))
        return resize(window(image, round(left), round(top), *sides), *self.size_px)

    def to_frame(self, box: Box) -> Box:
        area = self.area
        x, y = area.cx + (box.cx - 0.5) * area.w, area.cy + (box.cy - 0.5) * area.h
        return Box(x, y, box.w * area.w, box.h * area.h)

    def _shows(self, box: Box) -> bool:
        """All of it, but for what the frame itself cuts off."""
        area = self.area
        return _covers(area.cx, area.w, box.cx, box.w) and _covers(area.cy, area.h, box.cy, box.h)


Look = SearchWindow | float  # or the zoom of a look at the whole frame


def _extent(
    spans: list[tuple[float, float]], rooms: list[float], end: float
) -> tuple[float, float]:
    reaches = [(centre, size / 2 + room) for (centre, size), room in zip(spans, rooms, strict=True)]
    low = min(centre - reach for centre, reach in reaches)
    high = max(centre + reach for centre, reach in reaches)
    return min(max(low, 0), end - _EDGE), max(min(high, end), _EDGE)


def _within(centre: float, size: float) -> float:
    return 0.5 if size >= 1 else min(max(centre, size / 2), 1 - size / 2)


def _covers(centre: float, size: float, inner_centre: float, inner_size: float) -> bool:
    low, high = centre - size / 2, centre + size / 2
    starts_inside = low < _EDGE or inner_centre - inner_size / 2 > low + _EDGE
    return starts_inside and (high > 1 - _EDGE or inner_centre + inner_size / 2 < high - _EDGE)
