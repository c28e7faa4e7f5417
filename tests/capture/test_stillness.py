from itertools import groupby, islice

import numpy as np
import pytest

from jutsud import paths
from jutsud.capture.stillness import Stillness
from jutsud.capture.video import read_video

ROOM = next(islice(read_video(paths.DATA / "demo.mp4"), 9, None)).image
BLACK = np.zeros_like(ROOM)
SYMBOL = BLACK.copy()
SYMBOL[200:280, 280:360] = 255


def noisy(image, count, sigma=5):
    noise = np.random.default_rng(0).normal(0, sigma, (3, *image.shape))
    images = np.clip(image + noise, 0, 255).astype(np.uint8)
    return [images[index % 3] for index in range(count)]


@pytest.mark.parametrize(
    ("images", "story"),
    [
        (lambda: noisy(ROOM, 50), "REPEATED LIVE"),
        (lambda: noisy(ROOM * 0.06, 50), "REPEATED LIVE"),  # near darkness
        (lambda: [BLACK] * 10 + noisy(ROOM, 30), "LIVE"),  # a camera that starts black
        (lambda: [BLACK] * 50 + noisy(ROOM, 5), "LIVE COVERED LIVE"),
        (lambda: noisy(ROOM, 5) + noisy(BLACK + 8, 50), "REPEATED LIVE COVERED"),
        (lambda: noisy(ROOM, 5) + [SYMBOL] * 50, "REPEATED LIVE REPEATED COVERED"),
        (lambda: noisy(ROOM, 5) + [ROOM] * 50, "REPEATED LIVE REPEATED FROZEN"),
        (lambda: [ROOM] * 50, "REPEATED COVERED"),  # a frozen sign is never read
    ],
)
def test_what_a_picture_is_taken_for(images, story):
    stillness = Stillness()
    verdicts = [stillness.judge(index / 10, image) for index, image in enumerate(images())]
    assert " ".join(verdict.name for verdict, _ in groupby(verdicts)) == story
