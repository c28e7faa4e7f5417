"""The per-sign MLP on landmarks."""

import keras
from keras import layers

from jutsud.signs import CLASSES
from jutsud.vision.embedding import POSE_SIZE


def pose_mlp() -> keras.Model:
    x = pose = keras.Input((POSE_SIZE,))
    for width in (192, 96):
        x = layers.Dropout(0.2)(layers.Dense(width, "relu")(x))
    return keras.Model(pose, layers.Dense(len(CLASSES))(x))
