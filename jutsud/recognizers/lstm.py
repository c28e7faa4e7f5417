"""The default source of evidence: an LSTM reads the last five seconds, and says what is shown now.

It knows the built-in signs. A taught sign counts by its own score, and needs no training.
"""

import math
from pathlib import Path

import numpy as np

from jutsud import paths
from jutsud.errors import JutsudError
from jutsud.sequence.evidence import FAINTEST, Beliefs
from jutsud.signs import HELD_SIGNS
from jutsud.vision.embedding import EMBEDDING_SIZE
from jutsud.vision.network import Network
from jutsud.vision.observation import Floats, Observation

FILE = "lstm.tflite"
QUEUE_SLOTS = 50
SCORES, MOTION = len(HELD_SIGNS), 4
INPUTS = SCORES + MOTION + 2 * EMBEDDING_SIZE
WORTH_ASKING = 0.015  # the least score of a sign that may be showing
_LEAST_SHARE = 0.045  # of the frame's best score
_FIRST_RELEASE_INPUTS = 48


def slot(now: Observation, before: Observation | None) -> Floats:
    """A frame's scores, how the hands moved since the one before, and their embeddings."""
    row = np.zeros(INPUTS, np.float32)
    if (box := now.box) is None:
        return row
    row[:SCORES] = [now.scores.get(sign, 0) for sign in HELD_SIGNS]
    row[SCORES] = 1
    if before and (was := before.box) and box.w * box.h * was.w * was.h > 0:
        shift = math.hypot(box.cx - was.cx, box.cy - was.cy) / math.sqrt(abs(box.w * box.h))
        stretch = abs(math.log(abs(box.w / was.w))) + abs(math.log(abs(box.h / was.h)))
        row[SCORES + 1 : SCORES + MOTION] = 1, math.tanh(3 * shift), math.tanh(2 * stretch)
    for place, hand in zip(range(SCORES + MOTION, INPUTS, EMBEDDING_SIZE), now.hands, strict=False):
        row[place : place + EMBEDDING_SIZE] = hand.embedding
    return row


class Lstm:
    def __init__(self, models: Path) -> None:
        self._network = Network(models / FILE)
        if self._network.shape == (QUEUE_SLOTS, _FIRST_RELEASE_INPUTS):
            # A player's own folder holds a copy of the LSTM that was shipped when they made it.
            self._network = Network(paths.MODELS / FILE)
        if self._network.shape != (QUEUE_SLOTS, INPUTS):
            raise JutsudError(f"The model {models / FILE} was made for other inputs.")
        self.reset()

    def reset(self) -> None:
        self._queue = np.zeros((QUEUE_SLOTS, INPUTS), np.float32)
        self._before: Observation | None = None

    def step(self, observation: Observation) -> Beliefs:
        self._queue[:-1] = self._queue[1:]
        self._queue[-1] = slot(observation, self._before)
        self._before = observation
        if (best := float(self._queue[-1, :SCORES].max())) < WORTH_ASKING:
            return Beliefs()
        *shown, onset = self._network(self._queue)[0].tolist()
        # It may make much of a faint score, but nothing of one that another sign dwarfs.
        least = max(WORTH_ASKING, _LEAST_SHARE * best)
        rows = zip(HELD_SIGNS, shown, self._queue[-1].tolist(), strict=False)
        believed = {sign: p for sign, p, score in rows if p > FAINTEST and score >= least}
        return Beliefs(believed, onset)
