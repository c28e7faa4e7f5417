"""A bank of rendered hands, in memory that forked workers share."""

import mmap
from collections.abc import Iterator
from dataclasses import astuple
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from jutsud.signs import GESTURES, NO_SIGN, SEALS
from jutsud.vision.observation import Box
from training.corpus import NOT_A_SEAL
from training.render import NEGATIVES, render_hands

# The picture networks never train on seeds from the first on, and no model on the second.
HELD_BACK_SEEDS, TEST_SEEDS = 5_000_000, 10_000_000
_EXTRA_NEGATIVES = ("apart", "half", "random") * 4 + ("near", "near", "transition", "chin")
_MIX = SEALS * 3 + GESTURES * 2 + NEGATIVES + _EXTRA_NEGATIVES


def shared(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.frombuffer(mmap.mmap(-1, size), dtype).reshape(shape)


class Sprites:
    def __init__(self, count: int, size_px: int, margin: float, skin: str, seed: int = 0) -> None:
        self._seed = seed
        self.count, self._size_px, self._margin, self._skin = count, size_px, margin, skin
        self.images = shared((count, size_px, size_px, 4), np.uint8)
        self.joints = shared((count, 2, 21, 3), np.float32)
        self._boxes = shared((count, 2, 4), np.float32)

    def render(self, index: int) -> None:
        turn, kind = divmod(index, len(_MIX))
        sprite = render_hands(
            _MIX[kind],
            self._seed + index,
            self._size_px,
            self._margin,
            self._skin,
            body=turn % 3 == 0,
        )
        self.images[index], self.joints[index] = sprite.image, sprite.joints
        self._boxes[index, : len(sprite.boxes)] = [astuple(box) for box in sprite.boxes]

    def hands(self, index: int) -> Iterator[tuple[Box, str]]:
        kind = _MIX[index % len(_MIX)]
        boxes = [Box(*row) for row in self._boxes[index].tolist() if row[2]]
        for box in boxes:
            if kind not in NEGATIVES:
                yield box, kind
            else:  # one half of a seal may well be a fist
                yield box, NOT_A_SEAL if len(boxes) > 1 and kind == "apart" else NO_SIGN
