"""The five-block CNN, on whole frames."""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
from keras import layers
from numpy.typing import NDArray

from jutsud.signs import SEALS
from jutsud.vision.observation import Floats
from training.corpus import Photo
from training.reference import pictures
from training.reference.measuring import Indices

_SIZE_PX = 128
_STEPS = 2500


def build() -> keras.Model:
    """Its classes are the seals, then "none"."""
    image = keras.Input((_SIZE_PX, _SIZE_PX, 3))
    x = layers.Rescaling(1 / 255)(image)
    for block, channels in enumerate([64, 128, 256, 512, 1024], 1):
        x = layers.MaxPooling2D()(layers.Conv2D(channels, 3, padding="same", activation="relu")(x))
        x = layers.BatchNormalization(momentum=0.9)(x)
        if block == 2:
            x = layers.Dropout(0.25)(x)
    x = layers.Dropout(0.5)(layers.Dense(1024, "relu")(layers.Flatten()(x)))
    return keras.Model(image, (layers.Dense(len(SEALS) + 1, "softmax", dtype="float32")(x),))


class Cnn:
    threshold = 0.5  # likelier than all else together, "none" included

    def __init__(self, photos: Sequence[Photo], effort: float, seed: int) -> None:
        self._images, _ = pictures.squares(photos, _SIZE_PX)
        self._classes = [SEALS.index(p.label) if p.label in SEALS else len(SEALS) for p in photos]
        steps, losses = max(round(effort * _STEPS), 1), ["sparse_categorical_crossentropy"]
        self._learner = pictures.Learner(build(), losses, steps, 3e-4, seed)

    def _example(self, index: int, rng: np.random.Generator) -> list[NDArray[Any]]:
        image, _ = pictures.varied(self._images[index], 0.2, rng)
        return [image, np.array(self._classes[index], np.int32)]

    def fit(self, train: Indices) -> None:
        self._learner.fit(self._example, train)

    def read(self, test: Indices) -> Floats:
        (scores,) = self._learner.predict(self._images[test])
        # It has no way of finding no hand, so a score that rounds to zero must not look like one.
        return scores[:, : len(SEALS)].clip(np.finfo(np.float32).tiny)
