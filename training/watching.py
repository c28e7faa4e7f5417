"""Pictures played to the vision stage as one video."""

from collections.abc import Iterable

from jutsud.capture.frame import FPS, Frame, Image
from jutsud.vision.observation import Observation
from jutsud.vision.pipeline import Vision


def watch(vision: Vision, images: Iterable[Image]) -> list[Observation]:
    vision.reset()
    return [vision.observe(Frame(n / FPS, image)) for n, image in enumerate(images)]
