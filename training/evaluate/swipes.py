"""Swipes in real clips, each seen by the models that left it out, and in rendered ones."""

from jutsud.capture.video import read_video
from jutsud.signs import SWIPES
from jutsud.vision.pipeline import Vision
from training import corpus
from training.images.sprites import TEST_SEEDS
from training.render import render_clip
from training.watching import swipes_in


def measure(rendered: int) -> dict[str, str]:
    visions, shipped = {fold: Vision(corpus.fold_models(fold)) for fold in corpus.FOLDS}, Vision()
    right, false = [], []
    for clip in corpus.clips():
        found = swipes_in(visions[clip.fold], (frame.image for frame in read_video(clip.path)))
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
        read = [swipes_in(shipped, (one.image for one, _ in c)) for c in clips]
        figures[f"rendered, {swipe}"] = f"{read.count([swipe])} of {rendered}"
    return figures
