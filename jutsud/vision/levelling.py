"""Makes a dim, backlit or coloured room look to a network like a plainly lit one."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Self, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from jutsud.capture.frame import Image

_SAMPLE_STEP_PX = 8
_MAX_GAIN = 14
# Of `Light.whiteness`. White balance sets in below the first value and is complete at the second.
_BALANCED = 0.75, 0.5
# The same for fading to grey: a channel that got next to no light holds little but noise.
_FADED = 0.5, 0.1
_LEAST_MEDIAN = 65  # of 255: a darker middle is lifted, as it is beside a lamp
_LEAST_GAMMA = 0.45


@dataclass(frozen=True, slots=True)
class Light:
    """A picture's black and white points, each of which a hundredth of its pixels lie beyond."""

    black: int
    white: tuple[int, int, int]  # blue, green, red
    median: int  # of the middle of the picture, in its brightest channel

    @classmethod
    def of(cls, image: Image) -> Self:
        sample = image[2::_SAMPLE_STEP_PX, 2::_SAMPLE_STEP_PX]
        channels = np.sort(sample.reshape(-1, 3).T, kind="stable")
        tail = channels.shape[1] // 100
        blue, green, red = white = channels[:, -1 - tail].tolist()
        top, left = len(sample) // 6, sample.shape[1] // 6
        middle = sample[top : -top or None, left : -left or None, white.index(max(white))]
        median = np.sort(middle, axis=None, kind="stable")[middle.size // 2]
        return cls(min(channels[:, tail].tolist()), (blue, green, red), int(median))

    @property
    def whiteness(self) -> float:
        """The weakest channel's white point over the strongest's: 1 in white light.

        Unlike the picture's mean colour, this is not swayed by a shirt or a wall, as long as
        anything paler is in view.
        """
        return max(min(self.white) - self.black, 1) / max(max(self.white) - self.black, 1)


def level(image: Image) -> Image:
    light = Light.of(image)
    gain = min(255 / max(max(light.white) - light.black, 1), _MAX_GAIN)
    if light.whiteness < _BALANCED[0]:
        mix = gain * _colour_mix(light)
        levelled = cv2.transform(image, np.column_stack([mix, -light.black * mix.sum(axis=1)]))
    else:
        levelled = cv2.addWeighted(image, gain, image, 0, -light.black * gain)
    median = round(gain * (light.median - light.black))
    return cast(Image, cv2.LUT(levelled, _lift(median)) if median < _LEAST_MEDIAN else levelled)


def _ramp(value: float, ends: tuple[float, float]) -> float:
    """From 0 at the first end to 1 at the second."""
    return min(max((value - ends[0]) / (ends[1] - ends[0]), 0), 1)


def _colour_mix(light: Light) -> NDArray[np.float64]:
    spans = np.maximum(np.array(light.white, float) - light.black, 1)
    balance = (spans.max() / spans) ** _ramp(light.whiteness, _BALANCED)
    grey = spans**2 / (spans**2).sum()  # each channel by how far it stands above the noise
    faded = _ramp(light.whiteness, _FADED)
    return np.asarray(((1 - faded) * np.eye(3) + faded * grey) * balance)


@cache
def _lift(median: int) -> NDArray[np.uint8]:
    gamma = max(math.log(_LEAST_MEDIAN / 255) / math.log(max(median, 1) / 255), _LEAST_GAMMA)
    return np.asarray(np.round(255 * np.linspace(0, 1, 256) ** gamma), np.uint8)
