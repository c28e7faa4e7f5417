"""Per-frame scores to holds: when a sign begins, how long it is shown, when it is let go."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from jutsud.capture.frame import FPS
from jutsud.sequence.faint import FaintSeal

FRAME_S = 1 / FPS
STALL_S = 1.0  # frames further apart say nothing of the time between them
_JITTER_S = FRAME_S / 2
_PASSING_POSE_S = 0.4  # a sign shown for less may be the hands on their way to another
_RELEASE_FRAMES = 2  # one dropped or flickering frame is no release
_NEAR_TIE = 0.6  # of the top score
_LEAST_DOUBT = 0.1
FAINT_DOUBT = 0.25
_SCORER_LAG_S = 0.2  # how long after min_hold a scorer may take to call a sign held


def lasted(first_t: float, last_t: float, least_s: float) -> bool:
    """Whether frames from first_t to last_t cover least_s. Each stands for one frame's time."""
    return last_t - first_t + FRAME_S >= least_s - _JITTER_S


@dataclass(frozen=True, slots=True)
class Hold:
    """One showing of a sign, up to the present frame."""

    doubts: Mapping[str, float]  # one sign with none, each sign of a near tie, or a faint seal
    began_t: float
    seen_t: float
    passing: bool

    @property
    def sign(self) -> str | None:
        """The sign, if it was read with confidence."""
        return next((sign for sign, doubt in self.doubts.items() if not doubt), None)

    @property
    def is_faint(self) -> bool:
        return len(self.doubts) == 1 and self.sign is None


class HoldTracker:
    """Applies `confidence` and `min_hold`.

    The scorer decides that a sign is held. The frame's own scores date it, because a scorer
    that waits for evidence answers late, and that wait must not be added to min_hold.
    """

    def __init__(self, confidence: float, min_hold_s: float, awaits: Callable[[str], bool]) -> None:
        """A faint seal becomes a hold only if the table `awaits` it."""
        self._awaits = awaits
        self._faint = FaintSeal(confidence, min_hold_s)
        self._confidence = confidence
        self._min_hold_s = min_hold_s
        self._hold: Hold | None = None
        self._shown_t = float("-inf")  # the last frame whose own scores backed a hold
        self._frame_t = float("-inf")
        self._missed_frames = 0
        self._backed_since: dict[str, float] = {}

    def step(self, t: float, held: Mapping[str, float], raw: Mapping[str, float]) -> Hold | None:
        shown, backed = self._contenders(raw), self._contenders(held)
        if t - self._frame_t > STALL_S:
            self._backed_since = {}
            self._faint = FaintSeal(self._confidence, self._min_hold_s)
        self._frame_t = t
        self._faint.step(t, held, raw)
        earliest_t = t - self._min_hold_s - _SCORER_LAG_S
        self._backed_since = {
            sign: max(self._backed_since.get(sign, t), earliest_t) for sign in (*shown, *backed)
        }
        doubts = self._doubts(backed)
        tie = self._doubts(shown)
        if len(tie) > 1 and sum(held.get(sign, 0.0) for sign in tie) >= self._confidence:
            doubts = tie  # however the scorer leans: it knows that a sign is held, not which
        if self._hold and not self._goes_on(self._hold, t, doubts, shown):
            self._missed_frames += 1
            if self._missed_frames >= _RELEASE_FRAMES:
                self._hold = None
        if doubts and (self._hold is None or self._missed_frames):
            self._begin(t, doubts, max(self._backed_since[sign] for sign in doubts))
        if self._hold is None:
            self._begin_faint(t)
        if self._hold and self._faint.seal in self._hold.doubts:
            self._faint.spend()
        return self._hold

    def quiet_until(self, t: float) -> float:
        """No hold yet to be recognised can have begun before this time."""
        return min(self._backed_since.values(), default=t + FRAME_S)

    def _contenders(self, scores: Mapping[str, float]) -> dict[str, float]:
        least = max(self._confidence / 2, _NEAR_TIE * max(scores.values(), default=0.0))
        return {sign: score for sign, score in scores.items() if score >= least}

    def _doubts(self, backed: Mapping[str, float]) -> dict[str, float]:
        best = max(backed, key=backed.__getitem__, default=None)
        if best is not None and backed[best] >= self._confidence:
            return {best: 0.0}
        if len(backed) < 2:
            return {}
        return {sign: max(self._confidence - p, _LEAST_DOUBT) for sign, p in backed.items()}

    def _goes_on(
        self, hold: Hold, t: float, doubts: Mapping[str, float], shown: Mapping[str, float]
    ) -> bool:
        is_read = len(doubts) == 1
        is_shown = not hold.doubts.keys().isdisjoint([self._faint.seal] if hold.is_faint else shown)
        if not (doubts.keys() <= hold.doubts.keys() if is_read else is_shown):
            return False
        if is_shown:
            self._shown_t = t
        self._missed_frames = 0
        self._hold = replace(
            hold,
            doubts=doubts if is_read else hold.doubts,
            seen_t=t,
            passing=not lasted(hold.began_t, self._shown_t, _PASSING_POSE_S),
        )
        return True

    def _begin(self, t: float, doubts: Mapping[str, float], began_t: float) -> None:
        if began_t <= self._shown_t:  # those frames belong to the hold before
            began_t = min(t, self._shown_t + FRAME_S)
        # A tie gets one frame more, in which most resolve themselves.
        least_s = self._min_hold_s + (FRAME_S if len(doubts) > 1 else 0.0)
        if self._hold:
            least_s = max(least_s, _RELEASE_FRAMES * FRAME_S)
        if lasted(began_t, t, least_s):
            self._hold = Hold(doubts, began_t, t, not lasted(began_t, t, _PASSING_POSE_S))
            self._shown_t, self._missed_frames = t, 0

    def _begin_faint(self, t: float) -> None:
        seal, began_t = self._faint.seal, self._faint.began_t
        if seal and began_t is not None and self._awaits(seal):
            self._begin(t, {seal: FAINT_DOUBT}, began_t)
