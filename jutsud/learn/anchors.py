"""Numbers that ship beside a crop network: how to compare two hands, and what else is out there.

`training.anchors` writes them.
"""

import io
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jutsud.errors import JutsudError
from jutsud.learn.archive import DamagedFileError, checked_zip
from jutsud.signs import HELD_SIGNS
from jutsud.vision.observation import Floats

ANCHORS_FILE = "anchors.npz"

_SURELY_HANDS = -1.0
_STEPS = 48  # of a stored coordinate, from 0 to 1: coarse, so that the file compresses


@dataclass(frozen=True)
class Anchors:
    centre: Floats
    axes: Floats  # from the first features to fewer values, which vary alike over all hands
    points: Floats  # of many hands, each placed as `place` does
    labels: NDArray[np.uint8]  # each point's place in CLASSES
    emptiness: Floats  # weights for a point, then a bias: the log-odds of there being no hands
    stamp: bytes = b""  # changes when any of it does

    @cached_property
    def typical(self) -> Floats:
        """For each of HELD_SIGNS, the point in the middle of other people's examples."""
        sums = (np.arange(len(HELD_SIGNS))[:, None] == self.labels) @ self.points
        return np.asarray(sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9))

    def are_hands(self, features: Floats) -> bool:
        point = place(features, self.centre, self.axes)
        return bool(np.append(point, 1) @ self.emptiness < _SURELY_HANDS)


def place(features: Floats, centre: Floats, axes: Floats) -> Floats:
    """Points of unit length: the product of two is their likeness, 1 at most."""
    points = (features[..., : len(centre)] - centre) @ axes
    placed: Floats = points / np.maximum(np.linalg.norm(points, axis=-1, keepdims=True), 1e-9)
    return placed


def save_anchors(anchors: Anchors, models: Path, model_id: str) -> None:
    np.savez_compressed(
        models / ANCHORS_FILE,
        model_id=model_id,
        centre=anchors.centre,
        axes=anchors.axes.astype(np.float16),
        points=np.round(anchors.points * _STEPS).astype(np.int8),
        labels=anchors.labels,
        emptiness=anchors.emptiness,
    )


def load_anchors(models: Path, model_id: str) -> Anchors:
    path = models / ANCHORS_FILE
    try:
        data = path.read_bytes()
        with checked_zip(data, path), np.load(io.BytesIO(data)) as arrays:
            if arrays["model_id"] == model_id:
                return Anchors(
                    arrays["centre"],
                    arrays["axes"].astype(np.float32),
                    arrays["points"].astype(np.float32) / _STEPS,
                    arrays["labels"],
                    arrays["emptiness"],
                    str(zlib.crc32(data)).encode(),
                )
        cause = "is for another crop network"
    except FileNotFoundError:
        cause = "is missing"
    except (DamagedFileError, OSError):
        cause = "cannot be read"
    raise JutsudError(
        f"{path} {cause}, and calibration needs it. For models of your own, run "
        "`python -m training.anchors` on their folder; otherwise install jutsud again."
    )
