"""What the CNN and the lone detector share: frames in memory, light augmentation, training."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from typing import Any

import cv2
import keras
import numpy as np
from numpy.typing import NDArray
from rich.progress import track

from jutsud.capture.frame import Image
from jutsud.capture.pictures import read_picture
from training import fitting
from training.corpus import Photo
from training.images import collage
from training.images.batches import Batch
from training.reference.measuring import Indices
from training.splice import fitted

BATCH = 64
_THREADS = 2

Example = Callable[[int, np.random.Generator], list[NDArray[Any]]]


def squares(photos: Sequence[Photo], size_px: int) -> tuple[Image, NDArray[np.float64]]:
    """Whole frames between black bars, and the share of each square's sides that they fill."""

    def square(photo: Photo) -> tuple[Image, NDArray[np.float64]]:
        image = read_picture(photo.path)
        return fitted(image, (size_px, size_px)), np.array(image.shape[1::-1]) / max(image.shape)

    with ThreadPoolExecutor(_THREADS) as pool:
        read = list(track(pool.map(square, photos), "Reading photos", len(photos)))
    return np.stack([image for image, _ in read]), np.stack([share for _, share in read])


def varied(image: Image, zoom: float, rng: np.random.Generator) -> tuple[Image, collage.Matrix]:
    """Moved, scaled by about that share, perhaps mirrored, and in other light."""
    side = len(image)
    target = side * rng.uniform(0.38, 0.62, 2)
    matrix = collage.placing((side / 2, side / 2), target, np.exp(rng.normal(0, zoom)), 0.1, rng)
    saturation = rng.uniform(0.4, 1.6)
    mix = saturation * np.eye(3) + (1 - saturation) / 3
    gains = rng.uniform(0.5, 1.4) * np.exp(rng.normal(0, 0.07, (3, 1)))
    lit: Any = cv2.transform(collage.warp(image, matrix, side), gains * mix)
    return lit, matrix


def batches(example: Example, train: Indices, size: int, seed: int) -> Iterator[Batch]:
    """Endless, and made a little ahead."""

    def batch(step: int) -> Batch:
        rng = np.random.default_rng((seed, step))
        rows = [example(index, rng) for index in rng.choice(train, size)]
        image, *labels = (np.stack(column) for column in zip(*rows, strict=True))
        return image, tuple(labels)

    ahead: deque[Future[Batch]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for step in count():
            ahead.append(pool.submit(batch, step))
            if len(ahead) > _THREADS:
                yield ahead.popleft().result()


class Learner:
    """One compiled model for all splits and one batch shape: a GPU compiles for minutes."""

    def __init__(
        self, model: keras.Model, losses: Sequence[Any], steps: int, rate: float, seed: int
    ) -> None:
        model.compile(
            keras.optimizers.Adam(0.0, beta_2=0.99, global_clipnorm=2.0), loss=tuple(losses)
        )
        self._model, self._start = model, model.get_weights()
        self._steps, self._rate, self._seed = steps, rate, seed

    def fit(self, example: Example, train: Indices) -> None:
        self._model.set_weights(self._start)
        fitting.stage(
            self._model, batches(example, train, BATCH, self._seed), self._steps, self._rate
        )

    def predict(self, images: Image) -> list[NDArray[Any]]:
        rows = np.resize(np.arange(len(images)), (-(-len(images) // BATCH), BATCH))
        outputs = [keras.tree.flatten(self._model.predict_on_batch(images[row])) for row in rows]
        return [np.concatenate(parts)[: len(images)] for parts in zip(*outputs, strict=True)]
