"""One calibration or teaching: from new crops to what is kept, and the report of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from jutsud import paths
from jutsud.capture.frame import Image
from jutsud.errors import JutsudError
from jutsud.learn import cache, disk, store
from jutsud.learn.anchors import Anchors, load_anchors
from jutsud.learn.names import listed, worded
from jutsud.learn.readings import LessonExample, cut_example, read_examples
from jutsud.learn.shapes import Mask
from jutsud.learn.sifting import LEAST_CROPS
from jutsud.learn.steps import Caution, Fitting, Plan, Result, Tell
from jutsud.learn.trial import Trial, Verdict
from jutsud.signs import CLASSES, NO_SIGN
from jutsud.table.model import Settings
from jutsud.vision.pipeline import Vision

MOST_TAUGHT = 50

Examples = Mapping[str, Sequence[LessonExample]]


@dataclass(frozen=True, slots=True)
class Lesson:
    command: store.Command
    vision: Vision
    models: Path
    anchors: Anchors
    confidence: float
    tell: Tell

    @classmethod
    def begin(
        cls, command: store.Command, signs: Sequence[str], settings: Settings, tell: Tell
    ) -> Self:
        """Whatever can be refused is refused now, before the player has done the work."""
        store.refuse_newer(signs)
        if len({*store.taught_signs(), *signs} - set(CLASSES)) > MOST_TAUGHT:
            raise JutsudError(f"{MOST_TAUGHT} signs are taught, the most there can be. Forget one.")
        models = settings.models or paths.MODELS
        vision = Vision(models)
        anchors = load_anchors(models, vision.model_id)
        lesson = cls(command, vision, models, anchors, settings.confidence, tell)
        lesson.announce(signs)
        return lesson

    def announce(self, signs: Sequence[str]) -> None:
        keeps = (
            f"Small pictures of your hands, and of what is right behind them, will be kept in "
            f"{disk.folder()}, so that your signs outlast an update. They never leave this "
            "computer, and are deleted when you reset the calibration or forget the sign."
        )
        self.tell(Plan(list(signs), keeps))

    def cut(self, image: Image) -> LessonExample | None:
        return cut_example(self.vision, self.anchors, image)

    def finish(self, examples: Examples) -> Result:
        """Nothing is stored before it has been fitted and tried."""
        # Hands at rest may well be out of view.
        unseen = [s for s in examples if len(examples[s]) < LEAST_CROPS and s != NO_SIGN]
        for sign in unseen:
            self.tell(Caution(f"{sign} is left out: jutsud did not see you hold it."))
        enough = [sign for sign in examples if len(examples[sign]) >= LEAST_CROPS]
        if not enough:
            raise JutsudError("No sign was seen for long enough, so nothing is changed.")
        self.tell(Fitting())
        new = {sign: read_examples(self.vision, sign, examples[sign]) for sign in enough}
        with disk.locked():
            kept = store.load_all()
            old = cache.kept_readings(self.vision, kept)
            adapter = cache.current_adapter(self.vision, self.models)
            verdict = Trial(old, adapter, self.anchors, self.confidence).judge(new)
            if self.command == "teach" and not verdict.accepted.keys() - set(CLASSES):
                verdict.accepted.clear()  # built-in signs were taken only to compare it with
            if verdict.accepted:
                self._save(verdict, examples, kept)
        for sign, refusal in verdict.refused.items():
            self.tell(Caution(f"{_subject(sign)} is left out: {refusal.reason}."))
        for sign, accepted in verdict.accepted.items():
            if other := accepted.unchecked:
                text = f"Calibrate {other} too, so that jutsud can tell it from {worded(sign)}."
                self.tell(Caution(text))
        return _result(verdict, self._to_retry(verdict, unseen))

    def _save(self, verdict: Verdict, examples: Examples, kept: cache.Jpegs) -> None:
        jpegs = {
            sign: [kept[sign][index] for index in accepted.old]
            + [examples[sign][index].jpeg for index in accepted.new]
            for sign, accepted in verdict.accepted.items()
        }
        store.save(jpegs, self.command)
        for sign, accepted in verdict.accepted.items():
            cache.remember_readings(self.vision, sign, jpegs[sign], accepted.readings)
        assert verdict.adapter
        cache.remember_fit(self.vision, self.anchors, {**kept, **jpegs}, verdict.adapter)

    def _to_retry(self, verdict: Verdict, unseen: Sequence[str]) -> list[str]:
        signs = [*unseen, *verdict.refused]
        if self.command == "teach":
            return [sign for sign in signs if sign not in CLASSES]
        rivals = [refusal.rival for refusal in verdict.refused.values() if refusal.rival]
        return list(dict.fromkeys([*signs, *(rival for rival in rivals if rival in CLASSES)]))


def _subject(sign: str) -> str:
    return "Your resting pose" if sign == NO_SIGN else sign


def _share(right: Iterable[Mask]) -> float:
    return float(np.concatenate(list(right)).mean())


def _result(verdict: Verdict, retry: list[str]) -> Result:
    learned = list(verdict.accepted)
    if not learned:
        return Result(False, "That did not go well, so nothing is changed. Try again?", retry=retry)
    before, after = _share(verdict.before.values()), _share(verdict.after.values())
    if taught := [sign for sign in learned if sign not in CLASSES]:
        text = f"Saved. Your jutsus can use {listed(taught)} now."
    elif after > before:
        text = f"Saved. jutsud now reads you right {after:.0%} of the time, up from {before:.0%}."
    else:
        text = f"Saved. jutsud reads you right {after:.0%} of the time, as it did before."
    held_out = sum(map(len, verdict.after.values()))
    signs = {s: [_share([verdict.before[s]]), _share([verdict.after[s]])] for s in learned}
    return Result(True, text, before, after, held_out, signs, learned, retry)
