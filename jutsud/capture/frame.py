"""What a source hands to vision."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

FPS = 10

Image = NDArray[np.uint8]  # height x width x 3, BGR


@dataclass(frozen=True, slots=True)
class Frame:
    t: float  # seconds, by the source's own clock
    image: Image
