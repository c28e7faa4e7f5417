"""One calibration or teaching: from new crops to what is kept, and the report of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from jutsud.capture.frame import Image
from jutsud.errors import JutsudError
from jutsud.learn import cache, disk, store
from jutsud.learn.anchors import Anchors, load_anchors
from jutsud.learn.readings import Readings, cut_example, read_jpegs
from jutsud.learn.steps import Caution, Fitting, Plan, Result, Tell
from jutsud.learn.trial import BySign, Trial, look_alike, mistaken, share, try_out
from jutsud.signs import CLASSES, NO_SIGN
from jutsud.vision.imaging import HandCrop
from jutsud.vision.pipeline import Vision

LEAST_CROPS = 3
MOST_TAUGHT = 50

_SHAKY = 0.8


@dataclass(frozen=True, slots=True)
class Lesson:
    vision: Vision
    models: Path
    anchors: Anchors
    tell: Tell
    command: store.Command

    @classmethod
    def begin(cls, command: store.Command, models: Path, signs: Sequence[str], tell: Tell) -> Self:
        """Whatever can be refused is refused now, before the player has done the work."""
        store.refuse_newer(signs)
        if len({*store.taught_signs(), *signs} - set(CLASSES)) > MOST_TAUGHT:
            raise JutsudError(f"{MOST_TAUGHT} signs are taught, the most there can be. Forget one.")
        vision = Vision(models)
        lesson = cls(vision, models, load_anchors(models, vision.model_id), tell, command)
        keeps = (
            f"Small pictures of your hands, and of what is right behind them, will be kept in "
            f"{disk.folder()}, so that your signs outlast an update. They never leave this "
            "computer, and are deleted when you reset the calibration or forget the sign."
        )
        tell(Plan(list(signs), keeps))
        return lesson

    def cut(self, image: Image) -> HandCrop | None:
        return cut_example(self.vision, self.anchors, image)

    def finish(self, jpegs: Mapping[str, Sequence[bytes]]) -> Result:
        enough = [sign for sign in jpegs if self._enough(sign, len(jpegs[sign]))]
        if not enough:
            raise JutsudError("Too few frames showed hands, so nothing is changed.")
        self.tell(Fitting())
        new = {sign: read_jpegs(self.vision, jpegs[sign]) for sign in enough}
        with disk.locked():
            old = cache.kept_readings(self.vision, store.load_all())
            new = self._without_mistakes(old, new)
            trial = try_out(old, new, self.anchors)
            # A taught sign is the player's choice: it is warned of, not refused.
            saved = not trial.worse or not new.keys() & set(CLASSES)
            if saved:
                store.save({sign: jpegs[sign] for sign in new}, self.command)
                for sign in new:
                    cache.remember_readings(self.vision, sign, jpegs[sign], new[sign])
                cache.current_adapter(self.vision, self.models)
        if saved:
            for sign in new:
                self._review(sign, new[sign], old, trial)
        return _result(trial, saved)

    def _enough(self, sign: str, crops: int) -> bool:
        if crops < LEAST_CROPS and sign != NO_SIGN:  # hands at rest may well be out of view
            text = f"{sign} is left out: {crops} frames showed hands, and it takes {LEAST_CROPS}."
            self.tell(Caution(text))
        return crops >= LEAST_CROPS

    def _without_mistakes(self, old: BySign, new: BySign) -> dict[str, Readings]:
        sound = {}
        for sign in new:
            if other := mistaken(sign, {**old, **new}, self.anchors):
                self.tell(
                    Caution(
                        f"{sign} is left out: it looks just like {other}. If that is how you "
                        f"make it, run `jutsud calibrate {sign} {other}` to tell them apart."
                    )
                )
            else:
                sound[sign] = new[sign]
        if not sound:
            raise JutsudError("No sign is left to learn, so nothing is changed.")
        return sound

    def _review(self, sign: str, read: Readings, old: BySign, trial: Trial) -> None:
        if sign not in CLASSES and (other := look_alike(sign, read, old, self.anchors)):
            self.tell(
                Caution(
                    f"Warning: {sign} is too like {other}, and one may be read as the other. "
                    f"Teach it again with another shape, or run `jutsud teach --forget {sign}`."
                )
            )
        elif sign != NO_SIGN and share({sign: trial.after[sign]}) < _SHAKY:
            text = f"{sign} is still hard to read. Do it again in more light, holding one shape."
            self.tell(Caution(text))


def _result(trial: Trial, saved: bool) -> Result:
    before, after = share(trial.before), share(trial.after)
    frames = sum(map(len, trial.after.values()))
    text = f"Read right, of {frames} frames not fitted: {before:.0%} before, {after:.0%} after. "
    if not saved:
        harm = f" for {', '.join(trial.harmed)}" if trial.harmed else ""
        text += f"That is worse{harm}, so the old state stays."
    elif after < _SHAKY:
        text += "Saved, but do not rely on it yet."
    elif taught := [sign for sign in trial.after if sign not in CLASSES]:
        text += f"Saved: your table can use {', '.join(taught)} now."
    else:
        text += "Saved."
    signs = {
        sign: [share({sign: right[sign]}) for right in (trial.before, trial.after)]
        for sign in trial.after
    }
    return Result(saved, text, before, after, frames, signs, list(signs) if saved else [])
