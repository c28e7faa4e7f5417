"""Swipes, from the motion of the hand's box. Distances are in hand sizes.

A swipe is a flick: it starts from rest, is fast and straight, and takes one to four frames.
Pointing, reaching and the hand's way back are slower.
"""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise
from math import hypot, sqrt
from statistics import median

from jutsud.signs import SEALS, SWIPES
from jutsud.vision.observation import Observation

# To the player's right, and down.
HEADINGS = dict(zip(SWIPES, [(-1, 0), (1, 0), (0, -1), (0, 1)], strict=True))
_SIGNS = {heading: sign for sign, heading in HEADINGS.items()}

_RETURN_S = 1.0  # so soon after a swipe, a stroke in another direction is the hand coming back
_REPEAT_S = 0.4
_LONGEST_STROKE_S = 0.45
_SHORT, _LONG = 0.75, 1.2
_LEAST_PEAK_PER_S = 4.5
_LONGEST_STEP = 3.0  # further than a hand gets between two sightings: the box has jumped
_SMALLEST_HAND = 0.11  # of the frame's height: further off, boxes are too unsteady to follow
_MOST_DRIFT = 0.5  # across the stroke, as a share of its length
# Beyond its longest step. A box that jumps to another hand moves no further than that.
_LEAST_RUN_ON = 0.2
_BLUR_S = 0.35  # a fast hand may go unseen for two frames
_SCENE_CUT = 0.04  # change of brightness between two frames
_MOST_RESTING_PER_S = 2.0
_BRIEF_REST_S, _REST_S = 0.05, 0.15
DECIDED_WITHIN_S = _LONGEST_STROKE_S + _REST_S  # of a swipe's start
# Shares of the frame's height below which hands are down. Lowering them is itself a stroke.
_LOWEST_SIDEWAYS, _LOWEST_UPRIGHT = 0.85, 0.8
_HISTORY_FRAMES = 12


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
    after_blur: bool


def _heading(stroke: list[_Point], least: float) -> tuple[int, int] | None:
    first, last = stroke[0], stroke[-1]
    if last.t - first.t > _LONGEST_STROKE_S:
        return None
    size = median(point.size for point in stroke)
    if size < _SMALLEST_HAND:
        return None
    dx, dy = (last.x - first.x) / size, (last.y - first.y) / size
    across, along = sorted((abs(dx), abs(dy)))
    is_sideways = abs(dx) > abs(dy)
    least, lowest = (least, _LOWEST_SIDEWAYS) if is_sideways else (_LONG, _LOWEST_UPRIGHT)
    if along < least or across > _MOST_DRIFT * along or max(first.y, last.y) > lowest:
        return None
    x, y = (1 if dx > 0 else -1, 0) if is_sideways else (0, 1 if dy > 0 else -1)
    steps = [(((b.x - a.x) * x + (b.y - a.y) * y) / size, a, b) for a, b in pairwise(stroke)]
    longest, before, after = max(steps, key=lambda step: step[0])
    is_fast = _LONGEST_STEP >= longest >= _LEAST_PEAK_PER_S * (after.t - before.t)
    # Up and down, a stroke is seen on its way, or it may be a box on something else.
    is_travel = (is_sideways and after.after_blur) or along - longest >= _LEAST_RUN_ON
    never_turns = min(step for step, _, _ in steps) > -_LEAST_RUN_ON
    return (x, y) if is_fast and is_travel and never_turns else None


def _rests(points: list[_Point], for_s: float) -> bool:
    """Whether the hand stays put for so long from the first point, forwards or back in time."""
    for a, b in pairwise(points):
        has_moved = hypot(b.x - a.x, b.y - a.y) > _MOST_RESTING_PER_S * a.size * abs(b.t - a.t)
        if has_moved or (a if a.t > b.t else b).after_blur:
            return False
        if abs(b.t - points[0].t) >= for_s:
            return True
    return False


def _latest_swipe(trail: list[_Point]) -> Swipe | None:
    """A long stroke sideways counts at once.

    A short one may be the wind-up of its opposite, and one up or down may be the hands being
    raised or dropped, so those count when the hand has come to rest in view.
    """
    for start in reversed(range(1, len(trail) - 1)):
        earlier = trail[start::-1]
        if not _rests(earlier, _BRIEF_REST_S):
            continue
        if (heading := _heading(trail[start:], _LONG)) and heading[0]:
            return Swipe(_SIGNS[heading], trail[start].t)
        for end in range(start + 1, len(trail) - 1):
            if not _rests(trail[end:], _REST_S):
                continue
            heading = _heading(trail[start : end + 1], _SHORT)
            if heading and (heading[0] or _rests(earlier, _REST_S)):
                return Swipe(_SIGNS[heading], trail[start].t)
    return None


class SwipeDetector:
    def __init__(self, mirrored: bool) -> None:
        # A camera faces the player, so their right is the picture's left unless it flips it.
        self._rightward = 1 if mirrored else -1
        self._trail: deque[_Point] = deque(maxlen=_HISTORY_FRAMES)
        self._previous = Observation(float("-inf"))
        self._hand: int | None = None  # vision's track of it
        self._last_sign: str | None = None
        self._last_t = float("-inf")

    def step(self, observation: Observation) -> Swipe | None:
        swipe = _latest_swipe(list(self._trail)) if self._follow(observation) else None
        if swipe is None:
            return None
        self._trail.clear()
        wait_s = _REPEAT_S if swipe.sign == self._last_sign else _RETURN_S
        if swipe.began_t - self._last_t < wait_s:
            return None
        self._last_sign, self._last_t = swipe.sign, observation.t
        return swipe

    def _follow(self, now: Observation) -> bool:
        """Whether the frame adds a point to the trail."""
        previous, self._previous = self._previous, now
        is_seal = sum(now.scores.get(seal, 0.0) for seal in SEALS) > 0.5
        is_lost = bool(self._trail) and now.t - self._trail[-1].t > _BLUR_S
        is_cut = abs(now.brightness - previous.brightness) > _SCENE_CUT
        is_other_hand = now.box is not None and now.track != self._hand
        if is_seal or is_lost or is_cut or is_other_hand:
            self._trail.clear()
        if now.box is None or is_seal:
            return False
        self._hand = now.track
        x, size = now.box.cx * now.aspect, sqrt(now.box.w * now.aspect * now.box.h)
        self._trail.append(_Point(now.t, self._rightward * x, now.box.cy, size, not previous.box))
        return True
