"""Moving, cutting and pasting pictures, with their boxes."""

import math
from functools import cache
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from jutsud.capture.frame import Image
from jutsud.vision.boxes import overlap
from jutsud.vision.observation import Box
from training.images.library import Library, Shot

Matrix = NDArray[np.float64]  # 2 x 3, from a picture's pixels to the sample's


def log_uniform(least: float, most: float, rng: np.random.Generator) -> float:
    return math.exp(rng.uniform(math.log(least), math.log(most)))


def length_px(box: Box, image: Image) -> float:
    return float(max(box.w * image.shape[1], box.h * image.shape[0]))


def centre_px(box: Box, image: Image) -> tuple[float, float]:
    return box.cx * image.shape[1], box.cy * image.shape[0]


def placing(
    source: tuple[float, float], target: Any, zoom: float, tilt: float, rng: np.random.Generator
) -> Matrix:
    """Takes `source` to `target`, with some tilt, stretch and shear, and mirrors half the time."""
    angle, stretch = rng.normal(0, tilt), math.exp(rng.normal(0, 0.07))
    cos, sin = math.cos(angle), math.sin(angle)
    side = 1 if rng.random() < 0.5 else -1
    linear = np.array([[cos, -sin], [sin, cos]]) @ [
        [side * zoom * stretch, zoom * rng.normal(0, 0.05)],
        [0, zoom / stretch],
    ]
    return np.column_stack([linear, target - linear @ source])


def warp(image: Image, matrix: Matrix, size_px: int, border: int = cv2.BORDER_CONSTANT) -> Image:
    return cast(Image, cv2.warpAffine(image, matrix, (size_px, size_px), borderMode=border))


def warp_shot(shot: Shot, matrix: Matrix, size_px: int, border: int = cv2.BORDER_CONSTANT) -> Image:
    if math.hypot(matrix[0, 0], matrix[1, 0]) < 0.6:
        return warp(shot.half, matrix * (2, 2, 1), size_px, border)
    return warp(shot.image, matrix, size_px, border)


def moved(box: Box, image: Image, matrix: Matrix, size_px: int) -> Box:
    """The box in the sample. Hands fill it as an ellipse would, so a tilt hardly widens it."""
    cx, cy = matrix @ (*centre_px(box, image), 1) / size_px
    w, h = np.hypot(*(matrix[:, :2] * (box.w * image.shape[1], box.h * image.shape[0])).T) / size_px
    return Box(cx, cy, w, h)


def blend(front: Image, back: Image, alpha: Any) -> Image:
    mask = cv2.cvtColor(alpha, cv2.COLOR_GRAY2BGR)
    shown = cv2.multiply(front, mask, scale=1 / 255)
    return cast(Image, cv2.add(shown, cv2.multiply(back, 255 - mask, scale=1 / 255)))


def over(sprite: Image, back: Image, rng: np.random.Generator) -> Image:
    """Rendered hands in front of a backdrop, at times throwing a shadow on it."""
    alpha = cv2.extractChannel(sprite, 3)
    if rng.random() < 0.4:
        shifted = np.roll(alpha, (int(rng.integers(0, 10)), int(rng.integers(-8, 9))), (0, 1))
        shadow = cv2.convertScaleAbs(cv2.blur(shifted, (13, 13)), alpha=rng.uniform(0.2, 0.7))
        back = blend(np.zeros_like(back), back, shadow)
    return blend(cast(Image, cv2.cvtColor(sprite, cv2.COLOR_BGRA2BGR)), back, alpha)


def soft_mask(box: Box, size_px: int, room: float) -> Any:
    mask = np.zeros((size_px, size_px), np.uint8)
    x, y, w, h = (size_px * value for value in (box.cx, box.cy, box.w / 2, box.h / 2))
    pad = room * max(w, h)
    corners = (int(x - w - pad), int(y - h - pad)), (int(x + w + pad), int(y + h + pad))
    cv2.rectangle(mask, *corners, 255, cv2.FILLED)
    feather = max(int(1.5 * pad), 2)
    return cv2.blur(mask, (feather, feather))


@cache
def _cloth(seed: int) -> Image:
    """Prints, stripes and checks: the shirts behind a seal are the busiest part of its crop."""
    rng = np.random.default_rng(seed)
    colours = rng.integers(0, 256, (5, 3)) * rng.uniform(0.3, 1) + rng.uniform(0, 60)
    cloth = np.full((256, 256, 3), colours[0].clip(0, 255), np.uint8)
    style, step = rng.integers(4), int(rng.integers(6, 40))
    if style < 2:
        cloth[np.arange(256) % step < step * rng.uniform(0.2, 0.6)] = colours[1].clip(0, 255)
        if style:
            cloth[:, np.arange(256) % step < step / 3] //= 2
    for _ in range(int(rng.integers(20, 200)) if style >= 2 else 0):
        x, y, a, b = (int(value) for value in (*rng.integers(0, 256, 2), *rng.integers(2, step, 2)))
        colour, turn = colours[rng.integers(1, 5)].tolist(), rng.uniform(0, 180)
        if style == 2:
            cv2.ellipse(cloth, (x, y), (a, b), turn, 0, 270, colour, int(rng.choice([-1, 1, 2, 3])))
        else:
            letters = "".join(map(chr, rng.integers(65, 91, 3)))
            cv2.putText(cloth, letters, (x, y), int(rng.integers(6)), a / 12, colour, 1 + b // 8)
    folds = cv2.resize(rng.integers(130, 255, (5, 9), np.uint8), (256, 256))
    return blend(cloth, np.zeros_like(cloth), folds)


def backdrop(library: Library, size_px: int, rng: np.random.Generator, least_px: int = 70) -> Image:
    """A piece of a person or a room with no hand in it, or else of cloth."""
    whole = Box(0.5, 0.5, 0.8, 0.8)
    for _ in range(4 if rng.random() < 0.8 else 0):
        shot = library.scene(rng)
        centre = centre_px(Box(rng.normal(0.5, 0.18), rng.uniform(0.15, 0.95), 0, 0), shot.image)
        zoom = size_px / log_uniform(least_px, 300, rng)
        matrix = placing(centre, size_px / 2, zoom, 0.1, rng)
        boxes = (moved(box, shot.image, matrix, size_px) for box, _ in shot.hands)
        if not any(overlap(box, whole) > 0 for box in boxes):
            return warp_shot(shot, matrix, size_px, cv2.BORDER_REFLECT)
    matrix = placing((128, 128), size_px / 2, rng.uniform(0.7, 2), 0.6, rng)
    return warp(_cloth(int(rng.integers(400))), matrix, size_px, cv2.BORDER_REFLECT)
