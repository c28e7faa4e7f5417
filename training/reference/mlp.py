"""The per-sign MLP on MediaPipe's landmarks, with 126 inputs or with 130."""

import json
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import keras
import numpy as np
from keras import layers
from rich.progress import track

from jutsud.capture.pictures import read_picture
from jutsud.signs import SEALS
from jutsud.vision.observation import Floats
from training.corpus import BUILD, Photo
from training.reference.measuring import Indices

_CACHE = BUILD / "landmarks.json"
_EPOCHS = 60


def describe(hands: Sequence[Floats]) -> Floats:
    """Two hands from left to right, then the way from one wrist to the other."""
    ordered = sorted(hands, key=lambda hand: float(hand[0, 0]))
    shapes, between = np.zeros((2, 21, 3), np.float32), np.zeros(4, np.float32)
    for slot, hand in zip(shapes, ordered, strict=False):
        slot[:] = (hand - hand[0]) / np.linalg.norm(hand - hand[0], axis=1).max()
    if len(ordered) == 2:
        between[:3] = ordered[1][0] - ordered[0][0]
        between[3] = np.linalg.norm(between[:3])
    return np.concatenate([shapes.ravel(), between])


def _landmarks(photos: Sequence[Photo], cache: Path) -> list[Floats]:
    """Each photo's hands, with the picture's width as the unit of every axis."""
    from training.mediapipe_hands import MediaPipeHands

    known = json.loads(cache.read_text()) if cache.exists() else {}
    keys = [f"{photo.path.resolve()} {photo.path.stat().st_mtime_ns}" for photo in photos]
    new = [(key, photo) for key, photo in zip(keys, photos, strict=True) if key not in known]
    with closing(MediaPipeHands()) as find:
        for key, photo in track(new, "Finding landmarks"):
            image = read_picture(photo.path)
            units = 1, image.shape[0] / image.shape[1], 1
            known[key] = [(hand * units).round(4).tolist() for hand in find(image)]
    cache.parent.mkdir(parents=True, exist_ok=True)
    cache.write_text(json.dumps(known))
    return [np.array(known[key], np.float32) for key in keys]


def build(inputs: int) -> keras.Model:
    x = hands = keras.Input((inputs,))
    for width in (128, 64):
        x = layers.Dropout(0.3)(layers.Dense(width, "relu")(x))
    return keras.Model(hands, layers.Dense(len(SEALS), "softmax")(x))


class Mlp:
    threshold = 0.6

    def __init__(
        self, photos: Sequence[Photo], inputs: int, effort: float, cache: Path = _CACHE
    ) -> None:
        described = [describe(list(hands)) for hands in _landmarks(photos, cache)]
        self._inputs = np.stack(described)[:, :inputs]
        self._found = np.asarray(self._inputs.any(axis=1))
        self._classes = np.array([SEALS.index(photo.label) for photo in photos])
        self._epochs = max(round(effort * _EPOCHS), 1)

    def fit(self, train: Indices) -> None:
        train = train[self._found[train]]
        self._model = build(self._inputs.shape[1])
        self._model.compile("adam", "sparse_categorical_crossentropy", steps_per_execution=32)
        self._model.fit(self._inputs[train], self._classes[train], 32, self._epochs, verbose=0)

    def read(self, test: Indices) -> Floats:
        scores: Floats = self._model.predict_on_batch(self._inputs[test]) * self._found[test, None]
        return scores
