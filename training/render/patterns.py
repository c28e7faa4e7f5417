"""Tiling grey patterns for skin and cloth."""

from functools import cache

import cv2
import numpy as np

from training.render.geometry import Array, Rng
from training.render.solids import Material

SIZE_PX = 128
GRAINS = 8  # the first patterns are soft noise; the others are prints
PATTERNS = 48


def _noise(rng: Rng, blur_px: float) -> Array:
    tiled = np.tile(rng.normal(size=(SIZE_PX, SIZE_PX)), (3, 3))
    soft = cv2.GaussianBlur(tiled, (0, 0), blur_px)[SIZE_PX:-SIZE_PX, SIZE_PX:-SIZE_PX]
    return np.asarray(soft / soft.std())


def _print(rng: Rng, kind: int) -> Array:
    y, x = np.mgrid[:SIZE_PX, :SIZE_PX] * (2 * np.pi / SIZE_PX * rng.integers(3, 14))
    level = rng.uniform(-0.2, 0.7)
    if kind == 0:
        return np.asarray((np.sin(y if rng.random() < 0.7 else x) - level) * 4)
    if kind == 1:
        return np.asarray(0.5 * (np.sin(x) > level) + 0.5 * (np.sin(y) > level))
    if kind == 2:
        return np.asarray((np.sin(x) * np.sin(y) - 0.6) * 6)
    blobs = _noise(rng, rng.uniform(1.5, 7))
    return (blobs - level) * 4 if kind == 3 else 1.5 - np.abs(blobs) * 6


@cache
def patterns() -> Array:
    rng = np.random.default_rng(0)
    grains = [0.5 + 0.14 * _noise(rng, 0.7) + 0.1 * _noise(rng, 3) for _ in range(GRAINS)]
    prints = [_print(rng, index % 5) for index in range(PATTERNS - GRAINS)]
    return np.clip(np.array(grains + prints, np.float32), 0, 1)


def dye(rng: Rng) -> Array:
    """A linear colour such as clothes and rooms have: often grey, black or white."""
    lightness = rng.uniform(0.1, 0.95)
    return np.asarray(np.clip(lightness + rng.normal(0, 0.25, 3) * rng.random() ** 2, 0.06, 1) ** 2)


def cloth(rng: Rng) -> Material:
    base = dye(rng)
    if rng.random() < 0.6:
        return Material(base, base * 0.7, int(rng.integers(GRAINS)))
    return Material(base, dye(rng), int(rng.integers(GRAINS, PATTERNS)))
