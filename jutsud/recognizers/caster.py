"""The table's `recognizer`, loaded and run: observations in, events out."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from jutsud.errors import JutsudError
from jutsud.recognizers.parameters import load_model
from jutsud.sequence.decoder import Decoder, Task
from jutsud.sequence.events import Event, PartialCast
from jutsud.sequence.evidence import fallback_beliefs
from jutsud.vision.observation import Observation

if TYPE_CHECKING:
    from jutsud.recognizers.combo import ComboReader
    from jutsud.recognizers.lstm import Lstm

_STALL_S = 1.0
_LEAST_INTERVAL_S = 0.05  # steering brings more frames than signs need

log = logging.getLogger(__name__)


class Caster:
    def __init__(self, task: Task, models: Path) -> None:
        self.t = float("-inf")  # of the newest frame
        self._loaded: tuple[str, Path] | None = None
        self._decoder = Decoder(Task(task.settings, ()), load_model("mlp"))
        self.use(task, models)

    def use(self, task: Task, models: Path) -> list[Event]:
        if self._loaded != (task.settings.recognizer, models):
            self._loaded = task.settings.recognizer, models
            self._load(*self._loaded)
        self._task = task
        if self._combos:
            self._combos.use(task.jutsus, task.settings)
        return self._decoder.use(task, load_model(self.recognizer))

    def step(self, observation: Observation) -> list[Event]:
        events = []
        if observation.t < self.t:  # a new source, with a clock of its own
            events = self.reset(self.t)
            self._decoder = Decoder(self._task, load_model(self.recognizer))
        elif observation.t - self.t < _LEAST_INTERVAL_S:
            return []
        self.t = observation.t
        if self._combos:
            return events + self._combos.step(observation)
        beliefs = self._lstm.step(observation) if self._lstm else fallback_beliefs(observation)
        return events + self._decoder.step(observation, beliefs)

    def tick(self, t: float) -> list[Event]:
        return self.reset(t) if t - self.t >= _STALL_S else []

    def finish(self) -> list[Event]:
        return self._combos.finish() if self._combos else self._decoder.finish()

    def reset(self, t: float) -> list[Event]:
        if reader := self._lstm or self._combos:
            reader.reset()
        return self._decoder.interrupt(t)

    def progress(self) -> PartialCast:
        return self._decoder.progress()

    def _load(self, recognizer: str, models: Path) -> None:
        self.recognizer = recognizer  # the one really in use
        self.fallback_reason: str | None = None
        self._lstm: Lstm | None = None
        self._combos: ComboReader | None = None
        if recognizer == "mlp":
            return
        from jutsud.recognizers import combo, lstm  # these load LiteRT

        try:
            if recognizer == "combo":
                self._combos = combo.ComboReader(models)
            else:
                self._lstm = lstm.Lstm(models)
        except JutsudError as error:
            self.recognizer, self.fallback_reason = "mlp", str(error)
            log.warning("Using the per-sign fallback, as the LSTM cannot load: %s", error)
