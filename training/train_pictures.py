"""Train the detector or the crop network. A GPU takes minutes; two cores take hours."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from types import ModuleType

import keras

from training import fitting
from training.corpus import ALL_FOLDS
from training.images import crops, scenes
from training.images.batches import BatchWorkers
from training.images.example import MakeExample
from training.images.library import Shot, corpus_shots
from training.images.sprites import Sprites
from training.nets import crop, detector

_LEAST_SPRITES = 100


@dataclass(frozen=True, slots=True)
class Recipe:
    net: ModuleType
    example: MakeExample
    batch: int
    sprites: int
    sprite_px: int
    sprite_margin: float
    schedule: fitting.Steps

    def scaled(self, effort: float) -> "Recipe":
        """With that share of the steps and of the rendered hands."""
        schedule, sprites = self.schedule.scaled(effort), round(effort * self.sprites)
        # Below one step, the batch shrinks.
        batch = round(self.batch * min(effort * self.schedule.fold_steps, 1))
        return replace(self, batch=max(batch, 2), sprites=sprites, schedule=schedule)

    def sprite_bank(self, count: float, skin: str) -> Sprites:
        return Sprites(max(round(count), _LEAST_SPRITES), self.sprite_px, self.sprite_margin, skin)


_CROP_STEPS = fitting.Steps(3750, 250, 5e-4, 2e-4)
_DETECTOR_STEPS = fitting.Steps(4800, 560, 2e-3, 5e-4, fold_share=0.5)
RECIPES = {
    "crop": Recipe(crop, crops.example, 256, 36_000, 224, 1.9, _CROP_STEPS),
    "detector": Recipe(detector, scenes.example, 128, 11_200, 256, 3.6, _DETECTOR_STEPS),
}


def train_on_corpus(name: str, effort: float, skin: str, seed: int) -> None:
    train(name, RECIPES[name].scaled(effort), list(corpus_shots()), ALL_FOLDS, skin, seed)


def train(
    name: str, recipe: Recipe, shots: Sequence[Shot], folds: Sequence[str], skin: str, seed: int
) -> None:
    sprites = recipe.sprite_bank(recipe.sprites, skin)
    with closing(
        BatchWorkers(recipe.example, shots, sprites, recipe.batch, os.cpu_count() or 1)
    ) as workers:
        keras.utils.set_random_seed(seed)
        model, _ = recipe.net.build()
        fitting.fit(name, model, recipe.net.LOSSES, workers, recipe.schedule, folds, seed)
