"""What says, each frame, which sign is being held: the LSTM, or a debounce in its place."""

from collections.abc import Mapping
from typing import Protocol

from jutsud.vision.observation import Observation


class Scorer(Protocol):
    def step(self, observation: Observation) -> Mapping[str, float]:
        """The probability that each sign is being held now."""

    def reset(self) -> None: ...


class Debounce:
    """The fallback: a sign scores no more than its mean over this frame and the one before."""

    def __init__(self) -> None:
        self._previous: Mapping[str, float] = {}

    def step(self, observation: Observation) -> Mapping[str, float]:
        previous, self._previous = self._previous, observation.scores
        return {
            sign: min(score, (score + previous.get(sign, 0.0)) / 2)
            for sign, score in observation.scores.items()
        }

    def reset(self) -> None:
        self._previous = {}
