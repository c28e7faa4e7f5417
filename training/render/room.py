"""A made-up room: a wall with furniture, pictures and perhaps a window."""

import cv2
import numpy as np

from training.render.geometry import Array, Rng
from training.render.patterns import dye, patterns


def room(rng: Rng, size: tuple[int, int]) -> Array:
    """BGR, where 1 is white."""
    width, height = size
    image = np.empty((height, width, 3), np.float32)
    image[:] = 0.3 + 0.6 * np.sqrt(dye(rng))
    for _ in range(rng.integers(4, 14)):
        left, top = (rng.uniform(-0.1, 0.9, 2) * size).astype(int)
        wide, tall = (rng.uniform(0.12, (0.55, 0.9)) ** 1.5 * size).astype(int)
        patch = image[max(top, 0) : max(top + tall, 0), max(left, 0) : max(left + wide, 0)]
        if patch.size:
            _furnish(rng, patch)
    glow = rng.uniform(0.6, 1.15, (3, 4, 1)).repeat(3, axis=2).astype(np.float32)
    image *= cv2.resize(glow, size, interpolation=cv2.INTER_CUBIC)
    lean = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, 3), 1.0)
    image = np.asarray(cv2.warpAffine(image, lean, size, borderMode=cv2.BORDER_REFLECT))
    return np.asarray(cv2.GaussianBlur(image, (0, 0), rng.uniform(0.6, 2.0)))


def _furnish(rng: Rng, patch: Array) -> None:
    patch[:] = np.sqrt(dye(rng))
    inside, kind = patch[4:-4, 4:-4], rng.random()
    if not inside.size:
        return
    height, width = inside.shape[:2]
    if kind < 0.12:  # a window
        inside[:] = rng.uniform(1.0, 1.4)
    elif kind < 0.4:  # a picture or a curtain
        motif = cv2.resize(patterns()[rng.integers(len(patterns()))], (width, height))
        inside += motif[..., None] * (np.sqrt(dye(rng)) - inside)
    elif kind < 0.65:  # shelves of books
        books = np.sqrt([[dye(rng) for _ in range(9)] for _ in range(3)])
        inside[:] = cv2.resize(books, (width, height), interpolation=cv2.INTER_NEAREST)
