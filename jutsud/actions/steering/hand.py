"""The steering hand's path, smoothed, in hand sizes from where it began."""

from collections import Counter
from dataclasses import dataclass

from jutsud.actions.steering import tuning
from jutsud.actions.steering.one_euro import OneEuro
from jutsud.signs import CONFUSABLE
from jutsud.vision.observation import Observation


@dataclass(frozen=True, slots=True)
class HandState:
    place: complex
    speed: float
    elapsed_s: float  # since the frame before
    holds_sign: bool


class HandPath:
    def __init__(self, mirrored: bool) -> None:
        # Facing the camera, the player's right is the picture's left.
        self._rightwards = 1 if mirrored else -1
        self._filter = OneEuro(
            tuning.REST_CUTOFF_HZ, tuning.HZ_PER_SPEED, tuning.VELOCITY_CUTOFF_HZ
        )
        self._place = 0j
        self._last: Observation | None = None
        self._score_sums: Counter[str] = Counter()
        self._frames = 0

    def follow(self, seen: Observation) -> HandState | None:
        if not seen.palm:
            return None
        last, self._last, holds_sign = self._last, seen, self._holds_sign(seen)
        if not last or not last.palm or (elapsed_s := seen.t - last.t) <= 0:
            return None
        across = self._rightwards * (seen.palm.x - last.palm.x) * seen.aspect
        step = complex(across, seen.palm.y - last.palm.y) / seen.palm.size
        if seen.track == last.track and abs(step) <= tuning.FASTEST * elapsed_s:
            self._place += step
        self._filter.update(self._place, elapsed_s)
        return HandState(self._filter.value, abs(self._filter.velocity), elapsed_s, holds_sign)

    def _holds_sign(self, seen: Observation) -> bool:
        """The sign is the one seen most so far. A frame may read it as its look-alike."""
        self._score_sums.update(seen.scores)
        self._frames += 1
        best = {sign for sign, _ in self._score_sums.most_common(1)}
        signs = best.union(*(pair for pair in CONFUSABLE if pair & best))
        usual = sum(self._score_sums[sign] for sign in signs) / self._frames
        return sum(seen.scores.get(sign, 0) for sign in signs) >= tuning.HELD_SHARE * usual
