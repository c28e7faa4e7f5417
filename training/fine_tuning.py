"""Trains a shipped picture network further, on a CPU, with its former self as a teacher.

Where the teacher is right about a picture in ordinary light, the network is held to the teacher's
answer in any light. So it gains on what is new to it, and keeps what it knew.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import keras
import numpy as np
from keras import ops

from jutsud.signs import CLASSES
from jutsud.vision.network import Network
from jutsud.vision.observation import Floats
from jutsud.vision.reader import softmax
from training import corpus, fitting
from training.export import export
from training.frozen_front import RANGE_PICTURES, FrozenFront
from training.images.example import Example, endless
from training.images.library import Library, Shot
from training.nets import crop, detector
from training.nets.from_litert import rebuild
from training.train_pictures import RECIPES

_FEATURE_WEIGHT = 3.0  # calibration and taught signs rest on the features
_ALIKE = 0.7  # the share of a labelled box that the teacher's must cover


def _crop_labels(teacher: Network, one: Example) -> list[Floats]:
    """The teacher's answers are all zero where it is wrong."""
    (allowed, joints), (logits, guessed, features) = one.labels, teacher(one.plain)
    is_right = allowed[logits.argmax()]
    signs = np.concatenate([allowed, is_right * softmax(logits)])
    return [signs, joints if joints.any() else is_right * guessed, is_right * features]


def _sign_loss(wanted: Any, logits: Any) -> Any:
    allowed, taught = wanted[:, : len(CLASSES)], wanted[:, len(CLASSES) :]
    divergence = ops.sum(taught * (ops.log(taught + 1e-9) - ops.log_softmax(logits)), axis=-1)
    return crop.sign_loss(allowed, logits) + divergence


def _feature_loss(taught: Any, features: Any) -> Any:
    known = ops.cast(ops.any(taught != 0, axis=-1), "float32")
    return _FEATURE_WEIGHT * known * ops.mean(ops.square(taught - features), axis=-1)


def _area(reach: Floats) -> Floats:
    return np.asarray((reach[..., 0] + reach[..., 2]) * (reach[..., 1] + reach[..., 3]))


def _detector_labels(teacher: Network, one: Example) -> list[Floats]:
    """A box that the teacher has about right stays: the corpus's people box each in their way."""
    (heat, reach), (logits, log_reach) = one.labels, teacher(one.plain)
    taught = np.exp(log_reach)
    is_alike = _area(np.minimum(taught, reach[..., :4])) > _ALIKE * _area(reach)
    found = (logits[..., 0] > 0) & is_alike
    reach[found, :4] = taught[found]
    return [heat, reach]


@dataclass(frozen=True, slots=True)
class Tuning:
    labels: Callable[[Network, Example], Sequence[Floats]]
    losses: Sequence[Callable[[Any, Any], Any]]
    steps: int
    rate: float
    sprites: int


TUNINGS = {
    "crop": Tuning(_crop_labels, (_sign_loss, crop.joint_loss, _feature_loss), 4200, 1e-4, 13_200),
    "detector": Tuning(_detector_labels, detector.LOSSES, 2400, 1.5e-4, 5500),
}


def fine_tune(
    name: str, start: Path, out: Path, shots: Sequence[Shot], effort: float, skin: str, seed: int
) -> None:
    """From the network of that name in the folder `start`, to one in `out`."""
    recipe, tuning, file = RECIPES[name], TUNINGS[name], f"{name}.tflite"
    sprites = recipe.sprite_bank(effort * tuning.sprites, skin)
    sprites.render_all()
    keras.utils.set_random_seed(seed)
    teacher, model = Network(start / file), rebuild(start / file, any_size=name == "detector")
    examples = endless(recipe.example, Library(shots, corpus.EVERYONE), sprites, seed)
    pictures = [one.picture for one in islice(examples, RANGE_PICTURES)]
    front = FrozenFront(model, recipe.net.FRONT_CHANNELS, pictures)
    fitting.prepare(front.rest, tuning.losses)
    batches = front.batches(examples, partial(tuning.labels, teacher))
    fitting.stage(front.rest, batches, max(round(effort * tuning.steps), 1), tuning.rate)
    fitting.save(model, fitting.weights_file(name, "tuned"))
    export(model, pictures[0].shape, out / file, pictures)
