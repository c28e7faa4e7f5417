"""One picture to learn from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from jutsud.capture.frame import Image
from jutsud.vision.observation import Floats
from training.images.library import Library
from training.images.sprites import Sprites


@dataclass(frozen=True, slots=True)
class Example:
    picture: Image  # as a network is given it
    plain: Image  # the same in ordinary light, for a teacher to read
    labels: tuple[Floats, ...]  # one for each of the network's losses


MakeExample = Callable[[Library, Sprites, np.random.Generator], Example]


def endless(make: MakeExample, library: Library, sprites: Sprites, seed: int) -> Iterator[Example]:
    rng = np.random.default_rng(seed)
    while True:
        yield make(library, sprites, rng)
