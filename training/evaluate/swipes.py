"""Swipes in real clips, each seen by the models that left it out."""

from jutsud.capture.video import read_video
from jutsud.sequence.swipes import SwipeDetector
from jutsud.signs import SWIPES
from training import corpus
from training.evaluate.casts import Judge


def measure() -> dict[str, str]:
    judges = {fold: Judge(fold) for fold in corpus.FOLDS}
    right, false = [], []
    for clip in corpus.clips():
        detector = SwipeDetector(mirrored=False)
        seen = judges[clip.fold].watch(frame.image for frame in read_video(clip.path))
        found = [swipe.sign for one in seen if (swipe := detector.step(one))]
        if clip.label in SWIPES:
            right.append(found == [clip.label])
        else:
            false.append(bool(found))
    return {
        "swipes read": f"{sum(right)} of {len(right)}",
        "other clips with a swipe": f"{sum(false)} of {len(false)}",
    }
