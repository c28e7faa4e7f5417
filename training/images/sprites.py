"""A bank of rendered hands, kept in the build folder and shared by forked workers."""

import hashlib
from collections.abc import Iterator
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from rich.progress import track

from jutsud.signs import GESTURES, NO_SIGN, SEALS
from jutsud.vision.observation import Box
from training import corpus, render
from training.render import NEGATIVES, render_hands
from training.render.setting import BACKLIT, DESK, GLOVES, PLAIN, TURNED

# The picture networks never train on seeds from the first on, and no model on the second.
HELD_BACK_SEEDS, TEST_SEEDS = 5_000_000, 10_000_000
_EXTRA_NEGATIVES = ("apart", "half", "random") * 4 + ("near", "near", "transition", "chin")
_MIX = SEALS * 3 + GESTURES * 2 + NEGATIVES + _EXTRA_NEGATIVES
_SETTINGS = (PLAIN, DESK, TURNED, PLAIN, GLOVES, DESK, PLAIN, BACKLIT, TURNED, DESK, PLAIN)


@cache
def _renderer_version() -> str:
    sources = [*sorted(Path(render.__file__).parent.glob("*.py")), Path(__file__)]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:8]


def _mapped(path: Path, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Grows the file with zeros if it is too short."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    return np.asarray(np.memmap(path, dtype, "r+", shape=shape))


class Sprites:
    def __init__(self, count: int, size_px: int, margin: float, skin: str, seed: int = 0) -> None:
        self._seed = seed
        self.count, self._size_px, self._margin, self._skin = count, size_px, margin, skin
        name = f"{_renderer_version()}-{size_px}-{margin}-{skin}-{seed}"
        folder = corpus.BUILD / "sprites" / name
        self.images = _mapped(folder / "images", (count, size_px, size_px, 4), np.uint8)
        self.joints = _mapped(folder / "joints", (count, 2, 21, 3), np.float32)
        self._boxes = _mapped(folder / "boxes", (count, 2, 4), np.float32)

    def setting(self, index: int) -> str:
        return _SETTINGS[index // len(_MIX) % len(_SETTINGS)]

    def render(self, index: int) -> None:
        """Unless an earlier run has."""
        if self._boxes[index].any():
            return
        turn, kind = divmod(index, len(_MIX))
        setting = self.setting(index)
        body = turn % 3 == 0 or (setting in (DESK, BACKLIT) and turn % 3 == 1)
        seed = self._seed + index
        sprite = render_hands(
            _MIX[kind], seed, self._size_px, self._margin, self._skin, body, setting
        )
        self.images[index], self.joints[index] = sprite.image, sprite.joints
        self._boxes[index, : len(sprite.boxes)] = [astuple(box) for box in sprite.boxes]

    def render_all(self) -> None:
        for index in track(range(self.count), "Rendering hands"):
            self.render(index)

    def hands(self, index: int) -> Iterator[tuple[Box, str]]:
        kind = _MIX[index % len(_MIX)]
        boxes = [Box(*row) for row in self._boxes[index].tolist() if row[2]]
        for box in boxes:
            if kind not in NEGATIVES:
                yield box, kind
            else:  # one half of a seal may well be a fist
                yield box, corpus.NOT_A_SEAL if len(boxes) > 1 and kind == "apart" else NO_SIGN
