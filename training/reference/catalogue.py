"""Which photos each reference model learns from."""

from collections.abc import Sequence

from jutsud.signs import SEALS
from training.corpus import Photo, trainable
from training.reference.cnn import Cnn
from training.reference.lone_detector import LoneDetector
from training.reference.measuring import Results, measure


def run(name: str, photos: Sequence[Photo], effort: float, seed: int) -> Results:
    if name == "cnn":
        return measure(lambda p: Cnn(p, effort, seed), [p for p in photos if trainable(p)], seed)
    seals = [photo for photo in photos if photo.label in SEALS]
    return measure(lambda p: LoneDetector(p, effort, seed), seals, seed)
