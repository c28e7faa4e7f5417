"""Crop networks that leave a person out, in a quarter of an hour on one core.

They see a tenth of the pictures that the full recipe shows, and so are weaker than the shipped one.
"""

import shutil
from collections.abc import Sequence
from itertools import islice

import keras

from jutsud import paths
from jutsud.vision.reader import CROP_FILE
from training import corpus, fitting
from training.export import export
from training.frozen_front import RANGE_PICTURES, FrozenFront
from training.images.example import endless
from training.images.library import BASE, Library, Shot
from training.nets import crop
from training.train_pictures import RECIPES

_SCHEDULE = fitting.Steps(1300, 450, 5e-4, 2.5e-4)
_SPRITES = 8800


def train(shots: Sequence[Shot], effort: float, skin: str, seed: int) -> None:
    """Beside each goes a copy of the other shipped models, which have seen everyone."""
    recipe, schedule = RECIPES["crop"], _SCHEDULE.scaled(effort)
    sprites = recipe.sprite_bank(effort * _SPRITES, skin)
    sprites.render_all()
    keras.utils.set_random_seed(seed)
    model, to_ship = crop.build()
    common = endless(recipe.example, Library(shots, BASE), sprites, seed)
    pictures = [one.picture for one in islice(common, RANGE_PICTURES)]
    front = FrozenFront(model, crop.FRONT_CHANNELS, pictures)
    fitting.prepare(front.rest, crop.LOSSES)
    batches = front.batches(common, lambda one: one.labels)
    fitting.stage(front.rest, batches, schedule.base_steps, schedule.base_rate)
    start = model.get_weights()
    for fold in corpus.FOLDS:
        print(f"crop, fold {fold}", flush=True)
        model.set_weights(start)
        own = endless(recipe.example, Library(shots, fold), sprites, seed + 1)
        batches = front.batches(own, lambda one: one.labels)
        fitting.stage(front.rest, batches, schedule.fold_steps, schedule.fold_rate)
        fitting.save(model, fitting.weights_file("crop", fold))
        folder = corpus.fold_models(fold)
        shutil.copytree(paths.MODELS, folder, dirs_exist_ok=True)
        export(to_ship, pictures[0].shape, folder / CROP_FILE, pictures)
