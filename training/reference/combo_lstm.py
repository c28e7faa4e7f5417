"""The combo LSTM: it names a whole combo from the embeddings of its frames."""

from collections.abc import Callable, Sequence
from typing import Any

import keras
import numpy as np
from keras import layers, ops

from jutsud.recognizers.combo import as_queue
from jutsud.recognizers.lstm import QUEUE_SLOTS
from jutsud.vision.embedding import EMBEDDING_SIZE
from jutsud.vision.observation import Floats
from training.reference.measuring import Indices

Clips = tuple[Floats, Indices]  # queues, each with its class
_MOST_EPOCHS = 300
_NOISE = 0.02  # of an embedding's values
_RATES = ((200, 5e-7), (120, 5e-6), (50, 1e-5), (30, 1e-4), (0, 1e-3))  # from which epoch on


def _whitened(queue: Any, examples: Floats) -> Any:
    """Embeddings differ by little, and an LSTM is slow to notice. Padding stays zero."""
    frames = examples[examples.any(axis=-1)]
    variances, directions = np.linalg.eigh(np.cov(frames.T))
    axes = (directions / np.sqrt(variances + _NOISE**2)).astype(np.float32)
    real = ops.sign(ops.max(queue, axis=-1, keepdims=True))
    return ops.matmul(queue - real * frames.mean(axis=0), axes)


def build(classes: int, whiten_like: Floats | None = None) -> keras.Model:
    queue = keras.Input((QUEUE_SLOTS, EMBEDDING_SIZE))
    x = queue if whiten_like is None else _whitened(queue, whiten_like)
    for _ in range(2):
        x = layers.Dropout(0.25)(layers.LSTM(256, return_sequences=True)(x))
    x = layers.Dense(64)(layers.LSTM(128)(x))
    x = layers.ReLU()(layers.BatchNormalization(momentum=0.9)(x))
    return keras.Model(queue, layers.Dense(classes, "softmax")(x))


def rate_at(epoch: int) -> float:
    return next(rate for first, rate in _RATES if epoch >= first)


def stitched(stitch: Callable[[int], Sequence[Floats]], classes: Sequence[int]) -> Clips:
    """`stitch` makes a new clip of a class, as an embedding for each frame."""
    return np.stack([as_queue(stitch(index)) for index in classes]), np.array(classes)


def fit(train: Clips, check: Clips, effort: float, whiten: bool = False) -> keras.Model:
    """Stops once it no longer gets better on `check`. The reference does not whiten."""
    model = build(int(train[1].max()) + 1, train[0] if whiten else None)
    model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
    callbacks = [
        keras.callbacks.LearningRateScheduler(rate_at),
        keras.callbacks.EarlyStopping("val_accuracy", 0.005, patience=4, restore_best_weights=True),
    ]
    epochs = max(round(effort * _MOST_EPOCHS), 1)
    model.fit(*train, 8, epochs, 2, callbacks, validation_data=check, validation_batch_size=64)
    return model


def share_right(model: keras.Model, clips: Clips) -> float:
    return float(model.evaluate(*clips, 64, verbose=0)[1])
