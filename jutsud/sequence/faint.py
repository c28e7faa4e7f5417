"""A seal that comes first among the signs, frame after frame, and yet loses to "no sign"."""

from collections import deque
from collections.abc import Mapping
from statistics import fmean

from jutsud.capture.frame import FPS
from jutsud.signs import SEALS

_LEAST_FRAMES = 3
_LEAST_SHARE = 0.1  # of `confidence`, for each frame's own score and for the scorer's mean


class FaintSeal:
    """One-hand gestures are never faint: an idle hand is always a little like one."""

    def __init__(self, confidence: float, min_hold_s: float) -> None:
        self._least = _LEAST_SHARE * confidence
        self.seal: str | None = None  # the one that leads in this frame
        frames = max(_LEAST_FRAMES, round(min_hold_s * FPS))
        self._frames: deque[tuple[float, float]] = deque(maxlen=frames)  # time and score
        self._spent: str | None = None
        self._absent_frames = 0

    def step(self, t: float, held: Mapping[str, float], raw: Mapping[str, float]) -> None:
        best = max(raw, key=raw.__getitem__, default="")
        seal = best if best in SEALS and raw[best] >= self._least else None
        if seal != self.seal:
            self._frames.clear()
        self.seal = seal
        self._frames.append((t, held.get(best, 0.0)))
        self._absent_frames = 0 if seal == self._spent else self._absent_frames + 1
        if self._absent_frames >= _LEAST_FRAMES:
            self._spent = None

    def spend(self) -> None:
        """The frame belongs to a hold, whose fading end must not count as the seal again."""
        self._frames.clear()
        if self.seal:
            self._spent, self._absent_frames = self.seal, 0

    @property
    def began_t(self) -> float | None:
        """The first of its frames, once there are enough."""
        if self.seal in (None, self._spent) or len(self._frames) != self._frames.maxlen:
            return None
        times, scores = zip(*self._frames, strict=True)
        return float(times[0]) if fmean(scores) >= self._least else None
