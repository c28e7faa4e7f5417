"""Tries new examples on frames that were not fitted, before anything is saved."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from jutsud.learn.anchors import Anchors
from jutsud.learn.fitting import fit
from jutsud.learn.readings import Readings
from jutsud.signs import CLASSES, CONFUSABLE, NO_SIGN
from jutsud.vision.adapter import Adapter
from jutsud.vision.reader import CropReading

_CONFIDENCE = 0.6  # the table's default
_PLAINLY = 0.9
_OFTEN = 0.3
_AT_REST = "your hands at rest"
_CHANCE = 0.25  # a share of one sign's crops that a sound fit may lose

BySign = Mapping[str, Readings]


@dataclass(frozen=True, slots=True)
class Trial:
    before: dict[str, list[bool]]  # per sign, whether each held-out frame was read right
    after: dict[str, list[bool]]
    harmed: list[str]  # signs whose crops from earlier lessons are now misread

    @property
    def worse(self) -> bool:
        return bool(self.harmed) or share(self.after) < share(self.before)


def share(right: Mapping[str, list[bool]]) -> float:
    return float(np.mean([frame for frames in right.values() for frame in frames]))


def read_as(reading: CropReading, adapter: Adapter | None) -> str:
    scores = adapter.adjust(reading) if adapter else reading.scores
    names = CLASSES + (adapter.signs if adapter else ())
    return names[scores.argmax()] if scores.max() >= _CONFIDENCE else NO_SIGN


def try_out(old: BySign, new: BySign, anchors: Anchors) -> Trial:
    """The last quarter of each sign is held out: neighbouring frames are too alike to be a test."""
    cuts = {sign: len(read) * 3 // 4 for sign, read in new.items()}
    held_out = {sign: read[cuts[sign] :] for sign, read in new.items()}
    was = fit(old, anchors) if old else None
    now = fit({**old, **{sign: read[: cuts[sign]] for sign, read in new.items()}}, anchors)
    # Held to the shipped models, not to the last lesson, or a bad lesson could never be undone.
    known = {sign: read for sign, read in old.items() if sign in CLASSES}
    shipped, kept = _right(known, None), _right(known, now)
    harmed = [sign for sign in known if np.mean(kept[sign]) < np.mean(shipped[sign]) - _CHANCE]
    return Trial(_right(held_out, was), _right(held_out, now), harmed)


def mistaken(sign: str, examples: BySign, anchors: Anchors) -> str | None:
    """The sign that the player plainly made in place of this one, which it would then ruin."""
    seen = _plainly(examples[sign])
    if sign not in CLASSES or seen in (None, sign, NO_SIGN) or {sign, seen} in CONFUSABLE:
        return None
    if seen not in examples or _plainly(examples[seen]) != seen:
        return seen
    # With true examples of that sign too, it is enough that the fit tells the two apart.
    both = try_out({}, {sign: examples[sign], seen: examples[seen]}, anchors)
    return None if share(both.after) >= _PLAINLY else seen


def look_alike(sign: str, new: Readings, old: BySign, anchors: Anchors) -> str | None:
    """The sign that these crops are often read as today."""
    others = {_AT_REST if name == NO_SIGN else name: old[name] for name in old if name != sign}
    adapter = fit(others, anchors) if others else None
    seen = Counter(read_as(reading, adapter) for reading in new.as_taken())
    del seen[NO_SIGN]
    return next((name for name, count in seen.most_common(1) if count >= _OFTEN * len(new)), None)


def _plainly(read: Readings) -> str | None:
    scores = np.median(read.scores, axis=0)
    return CLASSES[scores.argmax()] if scores.max() > _PLAINLY else None


def _right(readings: BySign, adapter: Adapter | None) -> dict[str, list[bool]]:
    return {
        sign: [read_as(reading, adapter) == sign for reading in read.as_taken()]
        for sign, read in readings.items()
    }
