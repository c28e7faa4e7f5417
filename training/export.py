"""Keras models to LiteRT files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2


def export(
    model: keras.Model, shape: Sequence[int], path: Path, examples: Sequence[NDArray[Any]] = ()
) -> None:
    """For a batch of one. Given examples to take its ranges from, it computes in 8-bit integers."""
    function = tf.function(lambda x: model(x, training=False), autograph=False)
    frozen = convert_variables_to_constants_v2(
        function.get_concrete_function(tf.TensorSpec((1, *shape)))
    )
    converter = tf.lite.TFLiteConverter.from_concrete_functions([frozen])
    if examples:
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
        converter.representative_dataset = lambda: ([x[None].astype(np.float32)] for x in examples)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(converter.convert())
