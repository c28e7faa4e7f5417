"""Pictures played to the vision stage as one video."""

from collections.abc import Iterable

from jutsud.capture.frame import FPS, Frame, Image
from jutsud.sequence.swipes import SwipeDetector
from jutsud.vision.observation import Observation
from jutsud.vision.pipeline import Vision


def watch(vision: Vision, images: Iterable[Image]) -> list[Observation]:
    vision.reset()
    return [vision.observe(Frame(n / FPS, image)) for n, image in enumerate(images)]


def swipes_in(vision: Vision, images: Iterable[Image]) -> list[str]:
    detector = SwipeDetector(mirrored=False)
    return [swipe.sign for one in watch(vision, images) if (swipe := detector.step(one))]
