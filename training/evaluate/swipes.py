"""Swipes in real clips, each seen by the models that left it out, and in rendered ones."""

from collections.abc import Iterable

from jutsud.capture.frame import Image
from jutsud.capture.video import read_video
from jutsud.sequence.swipes import SwipeDetector
from jutsud.signs import SWIPES
from training import corpus
from training.evaluate.casts import Judge
from training.images.sprites import TEST_SEEDS
from training.render import render_clip


def _swipes(judge: Judge, images: Iterable[Image]) -> list[str]:
    detector = SwipeDetector(mirrored=False)
    return [swipe.sign for one in judge.watch(images) if (swipe := detector.step(one))]


def measure(rendered: int) -> dict[str, str]:
    judges = {fold: Judge(fold) for fold in corpus.ALL_FOLDS}
    right, false = [], []
    for clip in corpus.clips():
        found = _swipes(judges[clip.fold], (frame.image for frame in read_video(clip.path)))
        if clip.label in SWIPES:
            right.append(found == [clip.label])
        else:
            false.append(bool(found))
    figures = {
        "swipes read": f"{sum(right)} of {len(right)}",
        "other clips with a swipe": f"{sum(false)} of {len(false)}",
    }
    for swipe in SWIPES:
        steps = [(None, 0.2), (swipe, 1.3), (None, 0.2)]  # half a second at rest on either side
        clips = (render_clip(steps, TEST_SEEDS + index) for index in range(rendered))
        read = [_swipes(judges[corpus.EVERYONE], (one.image for one, _ in c)) for c in clips]
        figures[f"rendered, {swipe}"] = f"{read.count([swipe])} of {rendered}"
    return figures
