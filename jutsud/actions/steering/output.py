"""What steering drives, and how its motion is spread over the time between two frames."""

from typing import Protocol

TICK_S = 1 / 125  # as often as a plain mouse reports
_LONGEST_GLIDE_S = 0.1


class Output(Protocol):
    def move(self, right_px: int, down_px: int, /) -> None: ...

    def point(self, x: float, y: float, /) -> None:
        """From 0 to 1 across the whole desktop."""

    def pointer(self) -> tuple[float, float] | None:
        """Likewise; None where the system does not tell."""

    def size_px(self) -> tuple[int, int] | None: ...

    def scroll(self, up_notches: int, /) -> None: ...

    def tilt(self, stick: str, right: float, up: float, /) -> None:
        """Each from -1 to 1."""


class Glide:
    """A value that reaches each frame's goal at an even pace, just as the next frame is due."""

    def __init__(self, value: complex = 0) -> None:
        self._start = self._goal = value
        self._start_t = self._end_t = 0.0

    def head_for(self, goal: complex, now: float, frame_s: float) -> None:
        self._start, self._goal = self.at(now), goal
        self._start_t = now - TICK_S  # so that the first step is due at once
        self._end_t = self._start_t + min(frame_s, _LONGEST_GLIDE_S)

    def at(self, now: float) -> complex:
        if now >= self._end_t:
            return self._goal
        share = (now - self._start_t) / (self._end_t - self._start_t)
        return self._start + share * (self._goal - self._start)

    def is_moving(self, now: float) -> bool:
        return now < self._end_t and self._start != self._goal
