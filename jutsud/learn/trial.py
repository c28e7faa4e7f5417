"""Decides what a lesson may keep: only signs that are good in themselves and harm no other."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from jutsud.learn.adapter import PersonalAdapter
from jutsud.learn.anchors import Anchors
from jutsud.learn.fitting import MOST_CROPS, fit
from jutsud.learn.names import worded
from jutsud.learn.readings import Readings
from jutsud.learn.shapes import RELATED, Mask, Shapes
from jutsud.learn.sifting import Sifted, sift
from jutsud.signs import CLASSES, HELD_SIGNS, NO_SIGN
from jutsud.vision.adapter import Adapter
from jutsud.vision.reader import CropReading

_GOOD_SHARE = 0.5  # of a sign's held-out crops, that must be read right
_HARM_SHARE = 0.15  # of another sign's crops, that may be lost before it counts as harmed

BySign = Mapping[str, Readings]


@dataclass(frozen=True, slots=True)
class Rejection:
    reason: str  # completes "NAME is left out: "
    rival: str | None = None  # a sign to show along with it next time


@dataclass(frozen=True, slots=True)
class Accepted:
    new: NDArray[np.intp]  # which of the lesson's crops are kept
    old: NDArray[np.intp]  # and which of the sign's earlier ones
    readings: Readings  # of both, the old ones first
    unchecked: str | None  # as in `Sifted`


@dataclass(slots=True)
class Verdict:
    accepted: dict[str, Accepted] = field(default_factory=dict)
    refused: dict[str, Rejection] = field(default_factory=dict)
    # For each accepted sign, whether each held-out crop was read right.
    before: dict[str, Mask] = field(default_factory=dict)
    after: dict[str, Mask] = field(default_factory=dict)
    adapter: PersonalAdapter | None = None  # with all that is accepted

    @property
    def readings(self) -> dict[str, Readings]:
        return {sign: accepted.readings for sign, accepted in self.accepted.items()}

    def is_good(self, sign: str) -> bool:
        return bool(self.after[sign].mean() >= max(_GOOD_SHARE, self.before[sign].mean()))

    def refuse(self, sign: str, refusal: Rejection) -> None:
        self.refused[sign] = refusal
        for by_sign in (self.accepted, self.before, self.after):
            by_sign.pop(sign, None)


def _too_like(other: str) -> Rejection:
    return Rejection(f"it is too like {worded(other)}", other)


def read_as(reading: CropReading, adapter: Adapter | None, confidence: float) -> str:
    scores = adapter.adjust(reading) if adapter else reading.scores
    names = CLASSES + (adapter.signs if adapter else ())
    return names[scores.argmax()] if scores.max() >= confidence else NO_SIGN


@dataclass(frozen=True, slots=True)
class Trial:
    old: BySign  # what earlier lessons kept
    adapter: Adapter | None  # fitted to that
    anchors: Anchors
    confidence: float

    def judge(self, new: BySign) -> Verdict:
        verdict = Verdict()
        old_shapes = {sign: Shapes.of(read, self.anchors) for sign, read in self.old.items()}
        new_shapes = {sign: Shapes.of(read, self.anchors) for sign, read in new.items()}
        for sign, sifted in sift(new_shapes, old_shapes).items():
            outcome = self._admit(sign, new[sign], sifted, new_shapes[sign], old_shapes.get(sign))
            if isinstance(outcome, Rejection):
                verdict.refuse(sign, outcome)
            else:
                verdict.accepted[sign] = outcome
        # Leaving a sign out changes the fit of the rest, so those are tried again.
        while verdict.accepted and (refusals := self._weak(verdict) or self._harmful(verdict)):
            for sign, refusal in refusals.items():
                verdict.refuse(sign, refusal)
        return verdict

    def _admit(
        self, sign: str, read: Readings, sifted: Sifted, shapes: Shapes, old: Shapes | None
    ) -> Accepted | Rejection:
        new = np.flatnonzero(sifted.kept)
        if not len(new):
            if sign not in CLASSES and sifted.rival in set(HELD_SIGNS) - self.old.keys():
                advice = f"Choose another shape, or calibrate {sifted.rival} first"
                return Rejection(f"it looked like {sifted.rival}. {advice}")
            if sifted.rival:
                return Rejection(f"it looked like {worded(sifted.rival)}", sifted.rival)
            return Rejection("it was not held clearly, in one shape")
        if old is None or sign not in HELD_SIGNS:
            return Accepted(new, new[:0], read[new], sifted.unchecked)
        # A calibration adds to the last one, which may have been in other light.
        alike = np.flatnonzero(old.likeness_to(shapes.views[new]) >= RELATED)
        if not len(alike) and self._is_step_back(sign, shapes.score_of(sign)[new], old):
            return Rejection("it is unlike the one you calibrated before")
        alike = alike[max(0, len(alike) + len(new) - MOST_CROPS) :]
        return Accepted(new, alike, self.old[sign][alike] + read[new], sifted.unchecked)

    def _is_step_back(self, sign: str, new_scores: np.ndarray, old: Shapes) -> bool:
        return bool(np.median(new_scores) < min(self.confidence, np.median(old.score_of(sign))))

    def _weak(self, verdict: Verdict) -> dict[str, Rejection]:
        """Each sign's last quarter is held out: neighbouring frames are too alike to be a test."""
        verdict.before, verdict.after = {}, {}
        weak = list(verdict.accepted)
        # A few frames may fail by chance, so the first quarter is then tried as well.
        for from_end in (True, False):
            if weak:
                self._hold_out(verdict, weak, from_end)
                weak = [sign for sign in weak if not verdict.is_good(sign)]
        everything = {**self.old, **verdict.readings}
        refusals = {}
        for sign in weak:
            others = {other: read for other, read in everything.items() if other != sign}
            other, alike = self._nearest(everything[sign], others)
            hard = Rejection("it was hard to read. Hold one shape, in more light")
            refusals[sign] = _too_like(other) if alike >= RELATED else hard
        return refusals

    def _hold_out(self, verdict: Verdict, signs: Sequence[str], from_end: bool) -> None:
        fitted, held_out = {**self.old, **verdict.readings}, {}
        for sign in signs:
            kept = verdict.accepted[sign]
            count = math.ceil(len(kept.new) / 4)
            start = len(kept.readings) - count if from_end else len(kept.old)
            held_out[sign] = kept.readings[start : start + count]
            fitted[sign] = kept.readings[:start] + kept.readings[start + count :]
        adapter = fit(fitted, self.anchors)
        for sign, read in held_out.items():
            for right, reader in ((verdict.before, self.adapter), (verdict.after, adapter)):
                right[sign] = np.array([*right.get(sign, ()), *(self._read(read, reader) == sign)])

    def _harmful(self, verdict: Verdict) -> dict[str, Rejection]:
        """Every sign from earlier lessons must still be read as well as it was."""
        kept = verdict.readings
        verdict.adapter, refusals = fit({**self.old, **kept}, self.anchors), {}
        for other in sorted(self.old.keys() - kept.keys()):
            read = self.old[other]
            lost = read[
                (self._read(read, self.adapter) == other)
                & (self._read(read, verdict.adapter) != other)
            ]
            if len(lost) > _HARM_SHARE * len(read):
                refusals[self._nearest(lost, kept)[0]] = _too_like(other)
        return refusals

    def _nearest(self, read: Readings, signs: BySign) -> tuple[str, float]:
        """The sign whose crops these are most like, and how like."""
        shapes = Shapes.of(read, self.anchors)
        alike = {
            sign: float(shapes.likeness_to(Shapes.of(others, self.anchors).views).mean())
            for sign, others in signs.items()
        }
        return max(alike.items(), key=lambda item: item[1], default=("", -1))

    def _read(self, read: Readings, adapter: Adapter | None) -> NDArray[np.str_]:
        return np.array([read_as(one, adapter, self.confidence) for one in read.as_taken()])
