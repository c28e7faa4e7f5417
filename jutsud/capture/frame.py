"""What a source hands to vision."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

FPS = 10
MAX_FPS = 30

Image = NDArray[np.uint8]  # height x width x 3, BGR


@dataclass(frozen=True, slots=True)
class Frame:
    t: float  # seconds, by the source's own clock
    image: Image
    camera: str | None = None  # the name of the camera that took it
    covered: bool = False  # the camera shows nothing, and the image is black


# None stands for "no frame yet", and gives the reader a chance to close the generator.
Stream = Generator[Frame | None, None, None]


@dataclass(slots=True)
class FrameRate:
    """Shared between a source and its reader, who may change it at any time."""

    fps: float = FPS  # frames decoded; a change costs nothing
    camera_fps: float = FPS  # frames asked of a camera; a change restarts its stream
