"""The default recogniser: an LSTM reads the last five seconds and says which sign is held.

It looks at one sign at a time and is never told which, so taught signs pass through it untrained.
"""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from jutsud.vision.embedding import EMBEDDING_SIZE
from jutsud.vision.network import Network
from jutsud.vision.observation import Box, Floats, Observation

FILE = "lstm.tflite"
QUEUE_SLOTS = 50
_OWN = 3  # inputs that differ from sign to sign
_SHARED = 5 + 2 * EMBEDDING_SIZE
INPUTS = _OWN + _SHARED
# A sign that scored less than this in each of the last frames is not worth asking about.
_RECENT_FRAMES, _MIN_SCORE = 3, 0.1


def _motion(now: Box, before: Box) -> tuple[float, float]:
    size = math.sqrt(now.w * now.h)
    shift = math.hypot(now.cx - before.cx, now.cy - before.cy) / size
    stretch = abs(math.log(now.w / before.w)) + abs(math.log(now.h / before.h))
    return math.tanh(3 * shift), math.tanh(2 * stretch)


def shared_inputs(now: Observation, before: Observation | None) -> Floats:
    """What a frame tells the LSTM whichever sign it is asked about."""
    row = np.zeros(_SHARED, np.float32)
    if now.box is None:
        return row
    row[:2] = 1, 1 - sum(now.scores.values())
    if before and before.box:
        row[2:5] = 1, *_motion(now.box, before.box)
    for slot, hand in zip(row[5:].reshape(2, EMBEDDING_SIZE), now.hands, strict=False):
        slot[:] = hand.embedding
    return row


def own_inputs(scores: Sequence[Mapping[str, float]], sign: str) -> Floats:
    """Per frame: the sign's score, the same on a log scale, and its best rival's."""
    own = np.array([frame.get(sign, 0) for frame in scores], np.float32)
    rival = [max((p for name, p in frame.items() if name != sign), default=0) for frame in scores]
    return np.column_stack([own, 1 + np.log10(own + 1e-3) / 3, rival]).astype(np.float32)


def leading(scores: Mapping[str, float]) -> dict[str, float]:
    """The scores that the queue keeps."""
    return {sign: score for sign, score in scores.items() if score > 0.005}


def contenders(recent: Sequence[Mapping[str, float]]) -> set[str]:
    frames = recent[-_RECENT_FRAMES:]
    return {sign for frame in frames for sign, score in frame.items() if score > _MIN_SCORE}


class LstmScorer:
    def __init__(self, models: Path) -> None:
        self._network = Network(models / FILE, (QUEUE_SLOTS, INPUTS))
        self.reset()

    def reset(self) -> None:
        self._scores: deque[Mapping[str, float]] = deque([{}] * QUEUE_SLOTS, maxlen=QUEUE_SLOTS)
        self._shared = np.zeros((QUEUE_SLOTS, _SHARED), np.float32)
        self._before: Observation | None = None

    def step(self, observation: Observation) -> Mapping[str, float]:
        """The probability that each sign is being held now; signs far from it are left out."""
        self._scores.append(leading(observation.scores))
        self._shared[:-1] = self._shared[1:]
        self._shared[-1] = shared_inputs(observation, self._before)
        self._before = observation
        queue = list(self._scores)
        held = {
            sign: float(self._network(np.hstack([own_inputs(queue, sign), self._shared]))[0][0])
            for sign in sorted(contenders(queue))
        }
        total = max(sum(held.values()), 1)
        return {sign: score / total for sign, score in held.items()}
