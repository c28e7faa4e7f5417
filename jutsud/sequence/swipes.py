"""Swipes, from the motion of the hand's box. Distances are in hand sizes."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise
from math import hypot

from jutsud.vision.observation import Observation

_LEAST_DISTANCE = 1.2
_LONGEST_STROKE_S = 0.55
_MOST_DRIFT = 0.55  # across the stroke, as a share of its length
_LARGEST_STEP = 0.75  # of the stroke; a box that jumps has found another hand, or another scene
_MOST_GROWTH = 2.0
_LOST_S = 0.35  # blur may hide a fast hand for two frames
_IN_VIEW_S = 0.25  # before a stroke; with less the hand is still being raised
_STILL = 0.35  # up and down start and end at rest, unlike raising and dropping the hands
_AT_REST_S = 0.15
_LOWEST_CY = 0.8  # below this, as a share of the frame's height, hands are down
RETURN_S = 1.0
_REPEAT_S = 0.4
_HISTORY_FRAMES = 16


@dataclass(frozen=True, slots=True)
class Swipe:
    sign: str
    began_t: float


@dataclass(frozen=True, slots=True)
class _Point:
    """In frame heights, with x growing to the player's right."""

    t: float
    x: float
    y: float
    size: float


def _apart(a: _Point, b: _Point) -> float:
    return hypot(b.x - a.x, b.y - a.y)


def _direction(stroke: list[_Point]) -> str | None:
    first, last = stroke[0], stroke[-1]
    sizes = sorted(point.size for point in stroke)
    dx, dy = last.x - first.x, last.y - first.y
    across, along = sorted((abs(dx), abs(dy)))
    if (
        last.t - first.t > _LONGEST_STROKE_S
        or along < _LEAST_DISTANCE * sizes[len(sizes) // 2]
        or across > _MOST_DRIFT * along
        or sizes[-1] > _MOST_GROWTH * sizes[0]
        or max(_apart(a, b) for a, b in pairwise(stroke)) > _LARGEST_STEP * _apart(first, last)
        or max(first.y, last.y) > _LOWEST_CY
    ):
        return None
    if abs(dx) > abs(dy):
        return "swipe_right" if dx > 0 else "swipe_left"
    return "swipe_down" if dy > 0 else "swipe_up"


def _rests(points: list[_Point]) -> bool:
    """Whether the hand stays at the first point, for as long as a rest takes."""
    for point in points[1:]:
        if _apart(points[0], point) > _STILL * points[0].size:
            return False
        if abs(point.t - points[0].t) >= _AT_REST_S:
            return True
    return False


class SwipeDetector:
    def __init__(self, mirrored: bool) -> None:
        # A camera faces the player, so their right is the picture's left unless it flips it.
        self._rightward = 1 if mirrored else -1
        self._track: deque[_Point] = deque(maxlen=_HISTORY_FRAMES)
        self._last_sign: str | None = None
        self._last_t = float("-inf")

    def step(self, observation: Observation) -> Swipe | None:
        t, box, aspect = observation.t, observation.box, observation.aspect
        if box is None:
            return None
        if self._track and t - self._track[-1].t > _LOST_S:
            self._track.clear()
        size = max(box.w * aspect, box.h)
        self._track.append(_Point(t, self._rightward * box.cx * aspect, box.cy, size))
        swipe = self._find(list(self._track))
        if swipe is None:
            return None
        wait_s = _REPEAT_S if swipe.sign == self._last_sign else RETURN_S
        if swipe.began_t - self._last_t < wait_s:
            return None
        self._last_sign, self._last_t = swipe.sign, t
        return swipe

    @staticmethod
    def _find(track: list[_Point]) -> Swipe | None:
        for start in reversed(range(len(track) - 2)):
            if track[start].t - track[0].t < _IN_VIEW_S:
                break
            sign = _direction(track[start:])
            if sign in ("swipe_left", "swipe_right"):
                return Swipe(sign, track[start].t)
            for end in range(start + 2, len(track) - 1) if _rests(track[start::-1]) else ():
                sign = _direction(track[start : end + 1])
                if sign in ("swipe_up", "swipe_down") and _rests(track[end:]):
                    return Swipe(sign, track[start].t)
        return None
