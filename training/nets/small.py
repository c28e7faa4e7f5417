"""The two small models: the per-sign MLP on landmarks, and the LSTM on the queue."""

import keras
from keras import layers

from jutsud.sequence.lstm import INPUTS, QUEUE_SLOTS
from jutsud.signs import CLASSES
from jutsud.vision.embedding import EMBEDDING_SIZE, POSE_SIZE

_UNITS = 24


def pose_mlp() -> keras.Model:
    x = pose = keras.Input((POSE_SIZE,))
    for width in (192, 96):
        x = layers.Dropout(0.2)(layers.Dense(width, "relu")(x))
    return keras.Model(pose, layers.Dense(len(CLASSES))(x))


def lstm(to_ship: bool = False) -> keras.Model:
    """It learns an answer for each slot; the one to ship answers for the newest alone."""
    queue = keras.Input((QUEUE_SLOTS, INPUTS))
    split = INPUTS - 2 * EMBEDDING_SIZE
    # Through a narrow gate, or it would learn the few people's hands by heart.
    shape = layers.SpatialDropout1D(0.4)(layers.Dense(4, "tanh")(queue[..., split:]))
    x = layers.Dense(_UNITS, "tanh")(layers.Concatenate()([queue[..., :split], shape]))
    x = layers.LSTM(_UNITS, return_sequences=not to_ship, unroll=to_ship)(x)
    return keras.Model(queue, layers.Dense(1, "sigmoid")(x))
