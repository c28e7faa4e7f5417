"""How pixels are prepared for the networks, here and in training."""

from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np

from jutsud.capture.frame import Image
from jutsud.vision.observation import Box, Floats

CROP_PX = 224
CROP_MARGIN = 1.8  # a crop's side over its box's longer side
_DIRECT_SHRINK = 2.6  # up to this, interpolation still draws on most pixels


def resize(image: Image, width: int, height: int) -> Image:
    """Shrinks by way of twice the size: nearly as clean as a true area average, far quicker."""
    if image.shape[1] > _DIRECT_SHRINK * width:
        double = cv2.resize(image, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
        return cast(Image, cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA))
    return cast(Image, cv2.resize(image, (width, height), interpolation=cv2.INTER_LINEAR))


def window(image: Image, left: int, top: int, width: int, height: int) -> Image:
    """That part of the image, black where it reaches past the edge."""
    x0, y0 = max(left, 0), max(top, 0)
    inside = image[y0 : max(top + height, 0), x0 : max(left + width, 0)]
    if inside.shape[:2] == (height, width):
        return inside
    padded = np.zeros((height, width, image.shape[2]), np.uint8)
    padded[y0 - top :, x0 - left :][: inside.shape[0], : inside.shape[1]] = inside
    return padded


@dataclass(frozen=True, slots=True)
class HandCrop:
    """A square picture centred on a hand or on joined hands."""

    image: Image
    box: Box
    span: tuple[float, float]  # its side, as a fraction of the frame's width and of its height

    def to_frame(self, points: Floats) -> Floats:
        """From fractions of the crop to fractions of the frame."""
        scale = np.array([*self.span, self.span[0]], np.float32)
        centre = np.array([self.box.cx, self.box.cy, 0], np.float32)
        return (points - np.array([0.5, 0.5, 0], np.float32)) * scale + centre


def cut(image: Image, box: Box, margin: float = CROP_MARGIN, size_px: int = CROP_PX) -> HandCrop:
    height, width = image.shape[:2]
    side = max(round(margin * max(box.w * width, box.h * height)), 2)
    left, top = round(box.cx * width - side / 2), round(box.cy * height - side / 2)
    square = resize(window(image, left, top, side, side), size_px, size_px)
    return HandCrop(square, box, (side / width, side / height))
