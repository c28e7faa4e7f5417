"""The mouse and the pointer, which move when the hand does."""

from collections import deque
from typing import NamedTuple

from jutsud.actions.steering import tuning
from jutsud.actions.steering.hand import HandState
from jutsud.actions.steering.output import TICK_S, Glide, Output

_USUAL_SCREEN_PX = 1920, 1080


class Mouse:
    """Relative motion, which has no edge."""

    start_px = 0j
    screen_px = tuning.MOUSE_SCREEN_PX

    def __init__(self, out: Output) -> None:
        self._out = out

    def confined(self, place_px: complex) -> complex:
        return place_px

    def go(self, from_px: complex, to_px: complex) -> None:
        self._out.move(int(to_px.real - from_px.real), int(to_px.imag - from_px.imag))


class Pointer:
    """The desktop's cursor, from where it is. Pushing it against an edge frees the hand."""

    def __init__(self, out: Output) -> None:
        self._out = out
        width, height = out.size_px() or _USUAL_SCREEN_PX
        self._right, self._bottom, self.screen_px = width - 1, height - 1, max(width, height)
        x, y = out.pointer() or (0.5, 0.5)
        self.start_px = complex(round(x * self._right), round(y * self._bottom))

    def confined(self, place_px: complex) -> complex:
        x, y = max(place_px.real, 0), max(place_px.imag, 0)
        return complex(min(x, self._right), min(y, self._bottom))

    def go(self, from_px: complex, to_px: complex) -> None:
        self._out.point(to_px.real / self._right, to_px.imag / self._bottom)


class _Moment(NamedTuple):
    t: float
    aim_px: complex
    hand_place: complex
    at_rest: bool


class Aiming:
    def __init__(self, cursor: Mouse | Pointer, speed: float) -> None:
        self._cursor, self._px_per_width = cursor, speed * cursor.screen_px
        self._towed = 0j  # follows the hand, with some slack
        self._aim_px = self._sent_px = cursor.start_px
        self._glide = Glide(cursor.start_px)
        self._elapsed_s = 0.0
        # With the sign held. The first is from before the hand could have begun to open.
        self._recent = deque([_Moment(0, cursor.start_px, 0, at_rest=True)])

    def follow(self, hand: HandState, now: float) -> None:
        pull = hand.place - self._towed
        slack = tuning.SLACK / (1 + (hand.speed / tuning.TAUT_SPEED) ** 4)
        if abs(pull) > slack:
            step = pull * (1 - slack / abs(pull))
            self._towed += step
            moved_px = step * _gain(hand.speed) * self._px_per_width
            self._aim_px = self._cursor.confined(self._aim_px + moved_px)
        self._elapsed_s += hand.elapsed_s
        # An opening hand moves nothing. If the sign was only blurred, the aim catches up.
        if hand.holds_sign:
            self._glide.head_for(self._aim_px, now, hand.elapsed_s)
            at_rest = hand.speed < tuning.TAUT_SPEED
            self._recent.append(_Moment(self._elapsed_s, self._aim_px, hand.place, at_rest))
            while self._recent[1].t <= self._elapsed_s - tuning.OPENING_S:
                self._recent.popleft()
        elif self._was_resting():  # so it is no blur, and the aim goes back at once
            self._glide = Glide(self._recent[0].aim_px)

    def tick(self, now: float) -> float | None:
        self._send(self._glide.at(now))
        return now + TICK_S if self._glide.is_moving(now) else None

    def end(self) -> None:
        """Takes back what the hand moved as it began to open."""
        self._send(self._recent[0].aim_px)

    def abort(self) -> None:
        pass

    def _was_resting(self) -> bool:
        first, last = self._recent[0], self._recent[-1]
        return first.at_rest and abs(last.hand_place - first.hand_place) < tuning.OPENING_SHIFT

    def _send(self, place_px: complex) -> None:
        whole_px = complex(round(place_px.real), round(place_px.imag))
        if whole_px != self._sent_px:
            self._cursor.go(self._sent_px, whole_px)
            self._sent_px = whole_px


def _gain(speed: float) -> float:
    share = (speed - tuning.SLOW_SPEED) / (tuning.FAST_SPEED - tuning.SLOW_SPEED)
    return tuning.SLOW_GAIN + min(max(share, 0), 1) * (tuning.FAST_GAIN - tuning.SLOW_GAIN)
