"""One showing of a sign: what it costs, when it is let go, and whether it is a new one."""

import math
from collections import deque

from jutsud.sequence.evidence import NO_FRAME, Evidence, Scale, pooled
from jutsud.signs import SEALS, SWIPES

PASSING_S = 0.4  # a sign shown for less may be the hands on their way to another
_STUTTER_S = 0.45  # a sign found again so soon may never have been let go


class SignHold:
    def __init__(self, sign: str, frame: Evidence, min_hold_s: float, cost: float = math.inf):
        self.sign, self.min_hold_s = sign, min_hold_s
        self.cost = cost  # of its best stretch of min_hold; infinite until it has one
        self.first = self.seen = self.best = frame
        self.formed_t = math.inf if cost == math.inf else frame.t
        self.firm = frame  # the last in which it was not much weaker than at its best
        self._recent: deque[tuple[Evidence, float]] = deque()

    def see(self, frame: Evidence, scale: Scale) -> bool:
        """Whether the frame belongs to this hold."""
        if not (frame.follows(self.seen) or frame.t - self.seen.t <= _STUTTER_S):
            return False
        if self.sign in SWIPES and frame.sure and frame.sure not in SEALS:
            self.sign = frame.sure  # the hand that swiped is still up, in some shape
        if (cost := frame.costs.get(self.sign)) is None:
            return False
        self.seen = frame
        # By the scores alone, so that no belief of the LSTM's keeps a key down.
        strongest = min(pooled(self.best.scores, self.sign), scale.confidence)
        if 2 * pooled(frame.scores, self.sign) >= strongest:
            self.firm = frame
        self._recent.append((frame, cost))
        if frame.t - self._recent[0][0].t > self.min_hold_s + 1 and len(self._recent) > 2:
            self._recent.popleft()
        if cost < self.cost:
            stretch = self._stretch_cost(frame)
            if stretch < self.cost and stretch <= scale.most_cost(self.sign):
                self.cost, self.best, self.formed_t = stretch, frame, min(self.formed_t, frame.t)
        return True

    def was_let_go(self, frame: Evidence) -> bool:
        """Before that frame: it was lost, or sank and is back. A slow fade is still one hold."""
        is_back = frame.sure is not None and frame.sure == self.best.sure
        return not frame.follows(self.firm) and (is_back or not frame.follows(self.seen))

    def _stretch_cost(self, now: Evidence) -> float:
        """That of the worst frame in the last min_hold. A lone bad one may be stepped over."""
        least = math.inf
        later: list[tuple[Evidence, float]] = []
        for frame, cost in reversed(self._recent):
            if later:
                later = [(one, worst) for one, worst in later if one.follows(frame)]
                if not later:
                    break
                cost = max(cost, min(worst for _, worst in later))
            if now.covers(frame.t, self.min_hold_s):
                least = min(least, cost)
            else:
                later.append((frame, cost))
            if not later:
                break
        return least


NO_HOLD = SignHold("", NO_FRAME, 0, cost=0)


class SureSigns:
    """The signs read with confidence, whatever the table holds."""

    def __init__(self) -> None:
        self.held: str | None = None  # the last that lasted min_hold, until it is let go
        self.sure_since_t = 0.0  # when the newest frame's sure sign began
        self._runs: dict[str, tuple[float, Evidence]] = {}  # since when, and the last frame

    def step(self, frame: Evidence, scale: Scale, min_hold_s: float) -> str | None:
        """The sign that this frame makes the held one, if any."""
        if frame.sure:
            self._runs.setdefault(frame.sure, (frame.t, frame))
        for sign, (since_t, seen) in list(self._runs.items()):
            sags = not frame.sure and 2 * frame.scores.get(sign, 0) >= scale.confidence
            if sign == frame.sure or sags:
                self._runs[sign] = since_t, frame
            elif frame.has_lost(seen):
                del self._runs[sign]
        if self.held not in self._runs:
            self.held = None
        if frame.sure:
            self.sure_since_t = self._runs[frame.sure][0]
            if self.held is None and frame.covers(self.sure_since_t, min_hold_s):
                self.held = frame.sure
                return self.held
        return None

    def adopt(self, sign: str, frame: Evidence) -> None:
        """A doubtful sign that the table has settled is held too."""
        self.held = sign
        self._runs.setdefault(sign, (frame.t, frame))
