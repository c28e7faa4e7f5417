"""What one frame says of each sign, as a cost."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache

from jutsud.capture.frame import FPS
from jutsud.sequence.model import LOOK_ALIKES, CostModel
from jutsud.signs import GESTURES, SEALS
from jutsud.vision.observation import Observation

FRAME_S = 1 / FPS
FAINTEST = 0.04  # a lower score or belief is no evidence
_USUAL_UNIT = -math.log(0.6)  # of log score, at the default `confidence`
_JITTER_S = 0.051
_LOST_S = 0.15
_BORROWING_COST = 1.1  # over 1, so that a sign read with confidence beats one only believed in
_CALIBRATED_SHARE = 0.5  # of a belief: the player's own hands have shown how that sign reads
_MOST_BELIEF = 0.85  # or a high `confidence` would ask nothing of the scores
_MOST_DOUBT = 0.8  # what a weak belief can cost a sign read with confidence, which always counts


@dataclass(frozen=True, slots=True)
class Beliefs:
    """What the LSTM, or its fallback, makes of a frame beyond its scores."""

    shown: Mapping[str, float] = field(default_factory=dict)  # each sign's probability
    onset: float = 0.0  # the probability that the hands have just moved on to another sign


def fallback_beliefs(observation: Observation) -> Beliefs:
    """From one frame alone. Losing to "no sign" is usual for a stranger's seal, and so excused.
    For a gesture it marks a hand that is only talking."""
    no_sign = max(1 - sum(observation.scores.values()), 0)
    shown = {}
    for sign, score in observation.scores.items():
        if score > FAINTEST and sign in SEALS:
            shown[sign] = min(score / (0.6 - 0.35 * no_sign), 0.6)
        elif score > FAINTEST:
            shown[sign] = score * (1.1 - no_sign)
    return Beliefs(shown)


def pooled(scores: Mapping[str, float], sign: str) -> float:
    """A sign's score with what its look-alike lends it."""
    other, share = LOOK_ALIKES.get(sign, ("", 0))
    return scores.get(sign, 0) + share * scores.get(other, 0)


@dataclass(frozen=True, slots=True)
class Evidence:
    t: float
    number: int
    previous_t: float
    interval_s: float  # the time that the frame stands for
    scores: Mapping[str, float]
    costs: Mapping[str, float]  # of the signs that may be showing
    sure: str | None  # the sign read with confidence
    onset: float

    def has_lost(self, seen: "Evidence") -> bool:
        """Whether a sign last seen in that frame is let go. One dropped frame is no release."""
        return self.number - seen.number >= 2 and self.t - seen.t >= _LOST_S

    def follows(self, seen: "Evidence") -> bool:
        """Whether a sign last seen in that frame was still held as this one came."""
        return self.number - seen.number <= 2 or self.previous_t - seen.t < _LOST_S

    def covers(self, first_t: float, least_s: float) -> bool:
        """Whether the frames from that time to this one last so long."""
        return self.t - first_t + self.interval_s >= least_s - _JITTER_S

    def turn_from(self, earlier: "Evidence", old: str, new: str) -> float:
        """How far the scores have swung from the old sign to the new since then: 0 to 2."""
        return self._lead(new, old) - earlier._lead(new, old)

    def _lead(self, sign: str, other: str) -> float:
        # Roots, so that a rise from 0.01 to 0.2 counts for more than one from 0.7 to 0.9.
        are_alike = sign in LOOK_ALIKES and LOOK_ALIKES[sign][0] == other
        own = self.scores.get(sign, 0) if are_alike else pooled(self.scores, sign)
        return math.sqrt(own) - math.sqrt(self.scores.get(other, 0))


NO_FRAME = Evidence(-math.inf, -9, -math.inf, FRAME_S, {}, {}, None, 0)


class Scale:
    """Scores to costs. The higher `confidence` is, the dearer each shortfall."""

    def __init__(
        self, model: CostModel, confidence: float, calibrated: Collection[str] = ()
    ) -> None:
        self.confidence = confidence
        self._calibrated = calibrated
        self._unit = min(max(-math.log(confidence), 0.01), _USUAL_UNIT)
        self.sag = math.log(2) / self._unit  # a held sign's score may halve
        self.most_cost = cache(model.most_cost)

    def cost(self, score: float) -> float:
        if score >= self.confidence:
            return max(1 - score, 0) / max(1 - self.confidence, 1e-9)
        return 1 + math.log(self.confidence / score) / self._unit

    def borrowed_cost(self, belief: float) -> float:
        return _BORROWING_COST - math.log(min(belief, _MOST_BELIEF)) / self._unit

    def weigh(self, observation: Observation, beliefs: Beliefs, before: Evidence) -> Evidence:
        scores = {sign: p for sign, p in observation.scores.items() if p > FAINTEST / 10}
        believed = dict(beliefs.shown)
        for sign, (other, _) in LOOK_ALIKES.items():
            if other in scores:
                believed[sign] = max(believed.get(sign, 0), pooled(scores, sign))
        costs = {sign: self.cost(p) for sign, p in scores.items() if 2 * p >= self.confidence}
        for sign in costs.keys() & GESTURES:  # talking hands make these, so doubt counts too
            doubt = -math.log(beliefs.shown.get(sign, FAINTEST)) / _USUAL_UNIT
            most = _MOST_DOUBT if costs[sign] <= 1 else 1 + self.sag
            costs[sign] = max(costs[sign], min(doubt, most))
        for sign, belief in believed.items():
            share = _CALIBRATED_SHARE if sign in self._calibrated else 1
            costs[sign] = min(costs.get(sign, math.inf), self.borrowed_cost(share * belief))
        costs = {s: c for s, c in costs.items() if c <= max(self.most_cost(s), 1 + self.sag)}
        best = max(scores, key=scores.__getitem__, default=None)
        sure = best if best and scores[best] >= self.confidence else None
        t = observation.t
        # The longer of two, as a camera's frames come unevenly.
        interval_s = min(FRAME_S, max(t - before.t, before.t - before.previous_t))
        return Evidence(
            t, max(before.number + 1, 0), before.t, interval_s, scores, costs, sure, beliefs.onset
        )
