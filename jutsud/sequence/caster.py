"""The sequence stage as a whole: observations in, events out."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from jutsud import paths
from jutsud.errors import JutsudError
from jutsud.sequence.events import Event, Progress
from jutsud.sequence.holds import FRAME_S, STALL_S, Hold, HoldTracker
from jutsud.sequence.matcher import Matcher
from jutsud.sequence.scorer import Debounce, Scorer
from jutsud.sequence.swipes import DECIDED_WITHIN_S, SwipeDetector
from jutsud.signs import SWIPES
from jutsud.table.model import Jutsu, Settings
from jutsud.vision.observation import Observation

if TYPE_CHECKING:
    from jutsud.sequence.combo import ComboReader

# Hands in flight between two signs are out of sight for less than this.
HANDS_DROPPED_S = 0.65

log = logging.getLogger(__name__)


class Caster:
    """Scorer, then holds and swipes, then matcher. For other settings, make a new one."""

    def __init__(
        self,
        settings: Settings,
        jutsus: Iterable[Jutsu],
        models: Path = paths.MODELS,
        scorer: Scorer | None = None,
    ) -> None:
        self.recognizer: str = settings.recognizer  # the one really in use
        self.fallback_reason: str | None = None
        self._settings = settings
        self._combos: ComboReader | None = None
        self._scorer = scorer or self._load_scorer(models)
        self._matcher = Matcher((), settings.max_gap_s)
        self._t = self._hands_seen_t = float("-inf")
        self.reset()
        self.use(jutsus)

    def configure(
        self, before: Settings, settings: Settings, models: Path, scorer: Scorer | None
    ) -> None:
        """Takes new settings. A sign still held does not count again."""
        self._settings = settings
        if (before.recognizer, before.models) != (settings.recognizer, settings.models):
            self.recognizer, self.fallback_reason, self._combos = settings.recognizer, None, None
            self._scorer = scorer or self._load_scorer(models)
        self._holds._confidence = settings.confidence
        self._holds._min_hold_s = settings.min_hold_s
        self._swipes = SwipeDetector(settings.mirrored)

    def step(self, observation: Observation) -> list[Event]:
        t = observation.t
        events = self.reset() if t < self._t else []  # a new source, with a clock of its own
        self._t = t
        if self._combos:
            return events + self._combo(self._combos.step(observation))
        hold = self._holds.step(t, self._scorer.step(observation), observation.scores)
        quiet_until_t = self._holds.quiet_until(t)
        if self._swipes_in_use:
            quiet_until_t = min(quiet_until_t, t - DECIDED_WITHIN_S)
        events += self._matcher.step(t, hold, quiet_until_t)
        swipe = self._swipes.step(observation) if self._swipes_in_use else None
        if swipe and swipe.sign in self._swipes_in_use:
            events += self._matcher.swipe(t, swipe.sign, swipe.began_t)
        if observation.box or observation.scores:
            self._hands_seen_t = t
        elif hold is None and t - self._hands_seen_t >= HANDS_DROPPED_S:
            events += self._matcher.hands_dropped(t)
        return events

    def tick(self, t: float) -> list[Event]:
        """Time passes with no frame. After a second, release and drop the cast under way."""
        if t - self._t < STALL_S:
            return []
        if self._combos:
            self._combos.reset()
        return self._matcher.forget(t)

    def finish(self) -> list[Event]:
        """The video has ended, which is as if the hands dropped: a waiting jutsu fires."""
        return self._combo(self._combos.finish() if self._combos else ()) + self.reset()

    def reset(self) -> list[Event]:
        """Paused, or the camera is lost: forget all but cooldowns. Only a Release can result."""
        self._scorer.reset()
        if self._combos:
            self._combos.reset()
        settings = self._settings
        self._holds = HoldTracker(settings.confidence, settings.min_hold_s, self._matcher.awaits)
        self._swipes = SwipeDetector(settings.mirrored)
        return self._matcher.forget(self._t) + self._matcher.step(self._t, None, self._t)

    def use(self, jutsus: Iterable[Jutsu]) -> list[Event]:
        """Swap the jutsus in force. Cooldowns last; a sign still held does not count again."""
        jutsus = tuple(jutsus)
        self._swipes_in_use = {sign for j in jutsus for sign in j.signs if sign in SWIPES}
        if self._combos:
            self._combos.use(jutsus)
        return self._matcher.use(self._t, jutsus)

    def progress(self) -> Progress:
        return self._matcher.progress(self._t)

    def _combo(self, signs: tuple[str, ...]) -> list[Event]:
        """As if those signs had just been held, and then the hands dropped."""
        t, events = self._t, []
        for place, sign in enumerate(signs, -len(signs)):
            shown_t = t + place * FRAME_S
            events += self._matcher.step(t, Hold({sign: 0.0}, shown_t, shown_t, passing=False), t)
        events += self._matcher.step(t, None, t) + self._matcher.hands_dropped(t)
        return events + self._matcher.forget(t)

    def _load_scorer(self, models: Path) -> Scorer:
        settings = self._settings
        if settings.recognizer != "mlp":
            # These load LiteRT, which mlp does without.
            from jutsud.sequence.combo import ComboReader
            from jutsud.sequence.lstm import LstmScorer

            try:
                if settings.recognizer == "combo":
                    self._combos = ComboReader(models, settings.confidence, settings.max_gap_s)
                    return Debounce()
                scorer = LstmScorer(models)
            except JutsudError as error:
                self.fallback_reason = str(error)
                log.warning("Using the per-sign fallback, as the LSTM cannot load: %s", error)
            else:
                self.recognizer = "lstm"
                return scorer
        self.recognizer = "mlp"
        return Debounce()
