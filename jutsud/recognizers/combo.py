"""The reference recogniser, for a model of the player's own: an LSTM names a whole combo."""

import json
import logging
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from jutsud.capture.frame import FPS
from jutsud.errors import JutsudError
from jutsud.recognizers.lstm import QUEUE_SLOTS
from jutsud.sequence.events import Cast, Event, Release, Sign
from jutsud.table.model import Jutsu, Settings
from jutsud.vision.embedding import EMBEDDING_SIZE
from jutsud.vision.network import Network
from jutsud.vision.observation import Floats, Observation

MODEL_FILE, COMBOS_FILE = "combo.tflite", "combo.json"
VERSION = 1
_GLIMPSED = 0.25  # the least score of a frame that may show a sign
_GLIMPSED_FRAMES = 2

log = logging.getLogger(__name__)


def embedding_of(observation: Observation) -> Floats:
    """Two hands count as their mean, which a mirror leaves as it is. No landmarks are zeros."""
    if not observation.hands:
        return np.zeros(EMBEDDING_SIZE, np.float32)
    return np.asarray(np.mean([hand.embedding for hand in observation.hands], axis=0))


def as_queue(embeddings: Sequence[Floats]) -> Floats:
    """Thinned out to fit, and padded in front, so that the LSTM's last steps are real."""
    kept = embeddings[:: math.ceil(len(embeddings) / QUEUE_SLOTS)]
    queue = np.zeros((QUEUE_SLOTS, EMBEDDING_SIZE), np.float32)
    queue[-len(kept) :] = kept
    return queue


def _read_combos(path: Path) -> list[tuple[str, ...]]:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] != VERSION:
            raise ValueError("another version of jutsud wrote it")
        return [tuple(map(str, signs)) for signs in stored["combos"]]
    except (OSError, ValueError, LookupError, TypeError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise JutsudError(
            f"Cannot load {path}: {cause}. `python -m training.own --combos TABLE` writes it."
        ) from error


class ComboReader:
    """Queues frames that show a sign. Asks when the queue is full, or none came for a while."""

    def __init__(self, models: Path) -> None:
        self.combos = _read_combos(models / COMBOS_FILE)
        self._network = Network(models / MODEL_FILE)
        self._t = 0.0
        self.use((), Settings())
        empty = np.zeros((QUEUE_SLOTS, EMBEDDING_SIZE), np.float32)
        # Its last class is "no combo".
        if (
            self._network.shape != empty.shape
            or len(self._network(empty)[0]) != len(self.combos) + 1
        ):
            raise JutsudError(f"The model {models / MODEL_FILE} does not fit its {COMBOS_FILE}.")

    def reset(self) -> None:
        self._queue: list[Observation] = []

    def use(self, jutsus: Sequence[Jutsu], settings: Settings) -> None:
        self.reset()
        self._jutsus, self._settings = {jutsu.signs: jutsu for jutsu in jutsus}, settings
        if unknown := [jutsu.name for jutsu in jutsus if jutsu.signs not in self.combos]:
            log.warning("The combo LSTM was not trained on: %s.", ", ".join(unknown))

    def step(self, observation: Observation) -> list[Event]:
        self._t = observation.t
        timed_out = self._queue and self._t - self._queue[-1].t >= self._settings.max_gap_s
        events = self.finish() if timed_out else []
        if max(observation.scores.values(), default=0) >= _GLIMPSED:
            self._queue.append(observation)
        if len(self._queue) == QUEUE_SLOTS:
            events = self._events(self._ask())
            # With no answer, a combo may have just begun, so only the oldest second goes.
            self._queue = [] if events else self._queue[FPS:]
        return events

    def finish(self) -> list[Event]:
        """Asks about what is queued, and forgets it."""
        events = self._events(self._ask())
        self.reset()
        return events

    def _events(self, signs: tuple[str, ...]) -> list[Event]:
        told: list[Event] = [Sign(self._t, sign) for sign in signs]
        jutsu = self._jutsus.get(signs)
        return [*told, Cast(self._t, jutsu), Release(self._t, jutsu)] if jutsu else told

    def _ask(self) -> tuple[str, ...]:
        # An LSTM that knows a few combos is sure of one for much that it never saw.
        possible = [index for index, signs in enumerate(self.combos) if self._glimpsed(signs)]
        if not possible:
            return ()
        (scores,) = self._network(as_queue([embedding_of(one) for one in self._queue]))
        best = int(scores.argmax())
        is_sure = best in possible and scores[best] >= self._settings.confidence
        return self.combos[best] if is_sure else ()

    def _glimpsed(self, signs: Sequence[str]) -> bool:
        """Whether the frames' own scores leave room for those signs, in that order."""
        frames = iter(self._queue)
        return all(
            any(one.scores.get(sign, 0) >= _GLIMPSED for one in frames)
            for sign in signs
            for _ in range(_GLIMPSED_FRAMES)
        )
