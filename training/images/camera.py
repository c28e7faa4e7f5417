"""What other rooms and cheaper webcams do to a picture."""

from collections.abc import Callable
from functools import cache
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from jutsud.capture.frame import Image

Light = Callable[[Image, np.random.Generator], Image]

_GREY = np.array([[0.114, 0.587, 0.299]] * 3)
_GRAIN_LEVELS = 32  # its standard deviation
_RAMP = np.linspace(0, 1, 256)


@cache
def _grain() -> NDArray[np.uint8]:
    rng = np.random.default_rng(0)
    fine = rng.normal(size=(512, 512, 1)) + 0.6 * rng.normal(size=(512, 512, 3))
    return (128 + 27 * fine).clip(0, 255).astype(np.uint8)


def noisy(image: Image, levels: float, rng: np.random.Generator) -> Image:
    """With sensor noise whose standard deviation is about `levels`, of 255."""
    height, width = image.shape[:2]
    y, x = rng.integers(0, 256, 2)
    grain = _grain()[y:, x:]
    if height > len(grain) or width > grain.shape[1]:
        grain = np.tile(grain, (1 + height // len(grain), 1 + width // grain.shape[1], 1))
    amount = levels / _GRAIN_LEVELS
    return cast(Image, cv2.addWeighted(image, 1, grain[:height, :width], amount, -128 * amount))


def compressed(image: Image, quality: Any) -> Image:
    data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(quality)])[1]
    return cast(Image, cv2.imdecode(data, cv2.IMREAD_COLOR))


def _relight(image: Any, rng: np.random.Generator) -> Any:
    saturation = 0 if rng.random() < 0.06 else rng.uniform(0.35, 1.6)
    mix = saturation * np.eye(3) + (1 - saturation) * _GREY + rng.normal(0, 0.025, (3, 3))
    gains = np.exp(rng.normal(0, 0.085, 3))
    image = cv2.transform(image, (gains / gains.max())[:, None] * mix / mix.sum(1, keepdims=True))
    if rng.random() < 0.5:  # uneven light
        cells = int(rng.integers(2, 6))
        shade = np.repeat(rng.integers(60, 190, (cells, cells, 1), np.uint8), 3, axis=2)
        image = cv2.multiply(image, cv2.resize(shade, image.shape[1::-1]), scale=1 / 128)
    curve = _RAMP ** np.exp(rng.normal(0, 0.35))
    if rng.random() < 0.15:  # burnt out
        curve = curve * rng.uniform(1, 1.8)
    if rng.random() < 0.35:  # dim
        curve = curve * rng.uniform(0.12, 0.7)
    if rng.random() < 0.2:  # glare
        curve = curve * 0.75 + rng.uniform(0, 0.25)
    return cv2.LUT(image, (255 * curve).clip(0, 255).astype(np.uint8))


def _blur(image: Any, rng: np.random.Generator, reach: float) -> Any:
    chance = rng.random()
    if chance < 0.12:  # movement
        length = 2 * int(rng.integers(1, 2 + round(3 * reach))) + 1
        return cv2.blur(image, (length, 1) if rng.random() < 0.5 else (1, length))
    if chance < 0.4:
        soft = cv2.GaussianBlur(image, (5, 5), rng.uniform(0.4, 0.6 + reach))
        if chance < 0.27:
            return soft
        amount = rng.uniform(0.3, 2)  # a camera's own sharpening
        return cv2.addWeighted(image, 1 + amount, soft, -amount, 0)
    return image


def degrade(
    image: Image, rng: np.random.Generator, least_scale: float, light: Light = _relight
) -> Image:
    """`least_scale` is the share of the picture's pixels, across, that the worst camera keeps."""
    size = image.shape[1::-1]
    out: Any = image
    if rng.random() < 0.55:
        scale = least_scale ** rng.random()
        if scale < 0.5:
            out, scale = cv2.resize(out, None, fx=0.5, fy=0.5), 2 * scale
        out = cv2.resize(out, None, fx=scale, fy=scale)
    out = _blur(light(out, rng), rng, (1 - least_scale) * out.shape[1] / size[0])
    if light is _relight:  # any other light brings its own noise
        if rng.random() < 0.6:
            out = noisy(out, rng.uniform(0.6, 8), rng)
        if rng.random() < 0.4:
            out = compressed(out, rng.integers(30, 90))
    return cast(Image, cv2.resize(out, size))
