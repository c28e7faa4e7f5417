"""The sticks and the wheel, which act for as long as the hand is off the place where it began."""

import math

from jutsud.actions.steering import tuning
from jutsud.actions.steering.hand import HandState
from jutsud.actions.steering.output import TICK_S, Glide, Output


class Stick:
    def __init__(self, out: Output, name: str) -> None:
        self._out, self._name = out, name
        self._sent = 0j

    def apply(self, tilt: complex, elapsed_s: float) -> None:
        if tilt != self._sent:
            self._sent = tilt
            self._out.tilt(self._name, tilt.real, -tilt.imag)


class Wheel:
    def __init__(self, out: Output, speed: float) -> None:
        self._out, self._notches_per_s = out, speed * tuning.FULL_NOTCHES_PER_S
        self._owed = 0.0

    def apply(self, tilt: complex, elapsed_s: float) -> None:
        # Squared, for a slow crawl near the centre.
        self._owed -= tilt.imag * abs(tilt.imag) * self._notches_per_s * elapsed_s
        if notches := int(self._owed):
            self._owed -= notches
            self._out.scroll(notches)


class Tilting:
    def __init__(self, control: Stick | Wheel, speed: float) -> None:
        self._control, self._speed = control, speed
        self._glide = Glide()
        self._seen_at = self._ticked_at = -math.inf

    def follow(self, hand: HandState, now: float) -> None:
        if hand.holds_sign:
            self._glide.head_for(self._tilt(hand.place), now, hand.elapsed_s)
            self._seen_at = now

    def tick(self, now: float) -> float | None:
        if now - self._seen_at >= tuning.UNSEEN_S:
            self._glide = Glide()
        tilt = self._glide.at(now)
        # After a stall, the wheel does not make up for it.
        self._control.apply(tilt, min(now - self._ticked_at, 4 * TICK_S))
        self._ticked_at = now
        return now + TICK_S if tilt or self._glide.is_moving(now) else None

    def end(self) -> None:
        self._control.apply(0, 0)

    abort = end

    def _tilt(self, place: complex) -> complex:
        reach = (abs(place) - tuning.DEAD_ZONE) / (tuning.FULL_TILT - tuning.DEAD_ZONE)
        return place / abs(place) * min(reach * self._speed, 1) if reach > 0 else 0
