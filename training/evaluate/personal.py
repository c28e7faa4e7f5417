"""Calibration and taught signs, on whole frames, with the person under test left out.

A frame is right if its sign scores at least the table's default confidence. "Top-1" asks less:
only that no other real sign scores more.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from operator import add
from pathlib import Path

import numpy as np
from rich.progress import track

from jutsud import paths
from jutsud.capture.frame import Image
from jutsud.capture.pictures import read_picture
from jutsud.capture.video import read_video
from jutsud.learn.anchors import load_anchors
from jutsud.learn.pacing import FRAMES_TO_CALIBRATE
from jutsud.learn.readings import Readings, cut_example, read_examples
from jutsud.learn.trial import Trial
from jutsud.sequence.events import Cast, Sign
from jutsud.signs import GESTURES, SEALS
from jutsud.table.loading import load_table, parse_table
from jutsud.table.model import Settings
from jutsud.vision.adapter import Adapter
from jutsud.vision.pipeline import Vision
from training import corpus, splice
from training.decoder import judge
from training.evaluate.frames import CONDITIONS
from training.watching import watch

WATER_DRAGON = (
    "ox monkey hare rat boar bird ox horse bird rat tiger dog tiger snake ox ram snake boar ram "
    "rat mizunoe monkey bird dragon bird ox horse ram tiger snake rat monkey hare boar dragon ram "
    "rat ox monkey bird mizunoe rat boar bird"
)
# The corpus has neither sign, so two-handed letters that no model has seen stand in.
STAND_INS = {"clap": "x", "mizunoe": "t"}

_CONFIDENCE = Settings().confidence
_ALONE = ("ram", "tiger", "dog")  # each is the nearest to some other seal
_CASTS = 10
# For the nth frame of each seal, how many seals behind a beginner is.
_LAGS: dict[str, Callable[[int], int]] = {
    "late for half of each seal": lambda n: n < 10,
    "going round three seals": lambda n: n // 5 % 3 * 4,
    "always a seal late": lambda n: 1,
}

Photos = Sequence[corpus.Photo]
Tally = defaultdict[str, Counter[str]]


class Pupil:
    """One fold's models, to be calibrated and taught."""

    def __init__(self, fold: str) -> None:
        models = paths.MODELS if fold == corpus.EVERYONE else corpus.fold_models(fold)
        self.fold, self.vision = fold, Vision(models)
        self._anchors = load_anchors(models, self.vision.model_id)

    def study(self, sign: str, photos: Photos) -> Readings:
        self.vision.adapter = None
        cut = (cut_example(self.vision, self._anchors, read_picture(p.path)) for p in photos)
        return read_examples(self.vision, sign, list(filter(None, cut)))

    def fitted(self, readings: Mapping[str, Readings]) -> Adapter | None:
        """To as much of them as a lesson keeps."""
        verdict = Trial({}, None, self._anchors, _CONFIDENCE).judge(readings)
        return verdict.adapter if verdict.accepted else None

    def sit(
        self, adapter: Adapter | None, photos: Photos, change: Callable[[Image], Image] = np.asarray
    ) -> Counter[str]:
        self.vision.adapter, count = adapter, Counter[str]()
        for photo in photos:
            seen = self.vision.observe_picture(change(read_picture(photo.path)))
            count["frames"] += 1
            count["top-1"] += seen.best == photo.label
            count["right"] += seen.scores.get(photo.label, 0) >= _CONFIDENCE
        return count

    def watch_clips(self, adapter: Adapter | None) -> Counter[str]:
        """Casts of the starter table, and signs that were not there to be seen."""
        self.vision.adapter, count = adapter, Counter[str]()
        clips = [clip.path for clip in corpus.clips() if clip.fold == self.fold]
        seen = watch(self.vision, (frame.image for path in clips for frame in read_video(path)))
        for event in judge.events(load_table(paths.STARTER_TABLE), seen, self.fold):
            count["casts"] += isinstance(event, Cast)
            if isinstance(event, Sign) and event.sign not in GESTURES:
                count["seals" if event.sign in SEALS else "taught signs"] += 1
        return count


def by_label(photos: Iterable[corpus.Photo]) -> dict[str, list[corpus.Photo]]:
    """In the order they were taken."""
    groups = defaultdict(list)
    for photo in sorted(photos, key=lambda photo: (photo.take.zfill(9), photo.ms, photo.path)):
        groups[photo.label].append(photo)
    return groups


def _fumbled(readings: Mapping[str, Readings], lag: Callable[[int], int]) -> dict[str, Readings]:
    seals = [seal for seal in SEALS if seal in readings]

    def shown(index: int, n: int) -> Readings:
        return readings[seals[(index - lag(n)) % len(seals)]][n : n + 1]

    return {
        seal: reduce(add, (shown(index, n) for n in range(FRAMES_TO_CALIBRATE)))
        for index, seal in enumerate(seals)
    }


def _calibration(pupil: Pupil, own: Photos, every: int, tally: Tally) -> None:
    def compare(
        name: str, adapter: Adapter | None, photos: Photos, condition: str = "as taken"
    ) -> None:
        tally[f"{name}, before"].update(pupil.sit(None, photos, CONDITIONS[condition]))
        tally[f"{name}, after"].update(pupil.sit(adapter, photos, CONDITIONS[condition]))

    seals = by_label(photo for photo in own if photo.person == pupil.fold)
    spread = {
        s: all[:: len(all) // FRAMES_TO_CALIBRATE][:FRAMES_TO_CALIBRATE] for s, all in seals.items()
    }
    rest = [photo for seal in seals for photo in seals[seal] if photo not in spread[seal]]
    adapter = pupil.fitted({seal: pupil.study(seal, photos) for seal, photos in spread.items()})
    compare(f"{pupil.fold}, 20 frames from all takes", adapter, rest[::every])

    # As the guided lesson takes them: two seconds running. The rest of those takes is no test.
    readings = {
        seal: pupil.study(seal, photos[:FRAMES_TO_CALIBRATE]) for seal, photos in seals.items()
    }
    used = {photo.take for photos in seals.values() for photo in photos[:FRAMES_TO_CALIBRATE]}
    later = [photo for photos in seals.values() for photo in photos[FRAMES_TO_CALIBRATE:]]
    later = [photo for photo in later if not photo.take or photo.take not in used][::every]
    adapter = pupil.fitted(readings)
    compare(f"{pupil.fold}, 20 frames running, on other takes", adapter, later)
    compare("the same, darkened", adapter, later[::2], "darkened")
    compare("the same, mirrored", adapter, later[::2], "mirrored")
    compare("gestures, with the seals calibrated", adapter, [p for p in own if p.label in GESTURES])
    for name, lag in _LAGS.items():
        compare(
            f"after a fumbled lesson, {name}", pupil.fitted(_fumbled(readings, lag)), later[::2]
        )
    tally["clips, before"].update(pupil.watch_clips(None))
    tally["clips, with the seals calibrated"].update(pupil.watch_clips(adapter))
    for seal in sorted(readings.keys() & _ALONE):
        others = [photo for photo in later if photo.label != seal][::2]
        adapter = pupil.fitted({seal: readings[seal]})
        compare("one seal calibrated alone", adapter, [p for p in later if p.label == seal])
        compare("the other seals then", adapter, others)


def _teach_letters(pupil: Pupil, models: str, tally: Tally) -> Adapter | None:
    letters = by_label(photo for photo in corpus.photos() if not corpus.trainable(photo))
    halves = {
        "the first half": lambda all: (all[: len(all) // 2], all[len(all) // 2 :]),
        "every other frame": lambda all: (all[::2], all[1::2]),
    }
    for name, halve in halves.items():
        split = {letter: halve(photos) for letter, photos in letters.items()}  # type: ignore[no-untyped-call]
        adapter = pupil.fitted({letter: pupil.study(letter, split[letter][0]) for letter in split})
        unseen = [photo for _, photos in split.values() for photo in photos]
        tally[f"six letters, taught from {name}, {models}"].update(pupil.sit(adapter, unseen))
    return adapter


def _teaching(pupil: Pupil, own: Photos, every: int, tally: Tally) -> None:
    adapter = _teach_letters(pupil, "the folds' models", tally)
    for name, kinds in (("seals", SEALS), ("gestures", GESTURES)):
        known = [photo for photo in own if photo.label in kinds][::every]
        tally[f"{name}, before the letters"].update(pupil.sit(None, known))
        tally[f"{name}, with the letters taught"].update(pupil.sit(adapter, known))
    tally["clips, with the letters taught"].update(pupil.watch_clips(adapter))


def _water_dragon(pupil: Pupil, own: Photos, tally: Tally) -> None:
    seals, letters = by_label(p for p in own if p.person == pupil.fold), by_label(corpus.photos())
    if len(seals) < len(SEALS):
        return
    shown = seals | {sign: letters[letter] for sign, letter in STAND_INS.items()}
    first = {sign: photos[::2][:: max(len(photos) // 40, 1)][:20] for sign, photos in shown.items()}
    takes = splice.Takes((sign, photos[1::2]) for sign, photos in shown.items())
    pupil.vision.adapter = pupil.fitted({sign: pupil.study(sign, first[sign]) for sign in shown})
    table = parse_table(
        f"jutsus: {{a: {{signs: {WATER_DRAGON}, do: {{key: a}}}}}}", Path(), STAND_INS
    )
    for seed in range(_CASTS):
        photos = splice.spliced(WATER_DRAGON.split(), takes, seed)
        seen = watch(pupil.vision, map(splice.picture, photos))
        casts = sum(isinstance(event, Cast) for event in judge.events(table, seen, pupil.fold))
        tally[f"{pupil.fold}, Water Dragon, spliced"].update(tries=1, casts=casts)


def _worded(count: Counter[str]) -> str:
    if frames := count["frames"]:
        right, top = count["right"], count["top-1"]
        return (
            f"{right / frames:.1%} ({frames - right} of {frames} wrong), top-1 {top / frames:.1%}"
        )
    return ", ".join(f"{number} {what}" for what, number in count.items()) or "nothing"


def measure(every: int = 2) -> dict[str, str]:
    tally: Tally = defaultdict(Counter)
    for fold in track(corpus.FOLDS, "Calibrating and teaching"):
        pupil, own = Pupil(fold), [photo for photo in corpus.photos() if photo.fold == fold]
        _calibration(pupil, own, every, tally)
        _teaching(pupil, own, every, tally)
        _water_dragon(pupil, own, tally)
    _teach_letters(Pupil(corpus.EVERYONE), "the shipped models", tally)
    return {name: _worded(count) for name, count in tally.items()}
