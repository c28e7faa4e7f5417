"""Training on a CPU: a network's first layers stay as they are, and run in 8-bit LiteRT.

They are half its work, and there they cost a tenth of what learning through them would.
"""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import keras
import numpy as np
from keras.layers import DepthwiseConv2D

from jutsud.capture.frame import Image
from jutsud.vision.network import Network
from jutsud.vision.observation import Floats
from training.export import export
from training.images.batches import Batch
from training.images.example import Example

BATCH = 32
RANGE_PICTURES = 100  # enough to take 8-bit ranges from
Labeller = Callable[[Example], Sequence[Floats]]


class FrozenFront:
    def __init__(self, model: keras.Model, channels: int, pictures: Sequence[Image]) -> None:
        """The front ends with the last map of that many channels. `rest` shares its weights with
        `model`, and the pictures give the 8-bit ranges."""
        maps = [op.output for op in model.operations if not isinstance(op, DepthwiseConv2D)]
        cut = [one for one in maps if one.shape[-1] == channels][-1]
        self.rest = keras.Model(cut, model.outputs)
        for layer in self.rest.layers:
            # On a CPU their gradients take as long as all the others, for few weights.
            if isinstance(layer, DepthwiseConv2D):
                layer.trainable = False
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "front.tflite")
            export(keras.Model(model.input, cut), pictures[0].shape, file, pictures)
            self._front = Network(file)

    def batches(self, examples: Iterator[Example], labels: Labeller) -> Iterator[Batch]:
        while some := list(islice(examples, BATCH)):
            maps = np.stack([self._front(one.picture)[0] for one in some])
            yield maps, tuple(map(np.stack, zip(*map(labels, some), strict=True)))
