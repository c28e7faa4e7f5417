"""Trains a picture network: one long stage that no fold's test data enters, then one per fold."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import keras
import numpy as np

from training.corpus import BUILD
from training.images.batches import Batch, BatchWorkers
from training.images.library import BASE

_STEPS_PER_EPOCH = 50  # how often progress shows and the rate changes


@dataclass(frozen=True, slots=True)
class Steps:
    base_steps: int
    fold_steps: int
    base_rate: float
    fold_rate: float
    fold_share: float = 1  # of its change that a fold keeps: less fits its few people less

    def scaled(self, effort: float) -> "Steps":
        base, fold = (max(round(effort * n), 1) for n in (self.base_steps, self.fold_steps))
        return replace(self, base_steps=base, fold_steps=fold)


def weights_file(name: str, fold: str) -> Path:
    return BUILD / "weights" / f"{name}-{fold}.npz"


def save(model: keras.Model, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(path, *(array.astype(np.float16) for array in model.get_weights()))


def load(model: keras.Model, path: Path) -> None:
    with np.load(path) as arrays:
        model.set_weights([array.astype(np.float32) for array in arrays.values()])


def prepare(model: keras.Model, losses: Sequence[Callable[[Any, Any], Any]]) -> None:
    optimiser = keras.optimizers.AdamW(0.0, weight_decay=0.02, beta_2=0.99, global_clipnorm=2.0)
    optimiser.exclude_from_weight_decay(var_names=["bias", "gamma", "beta"])
    model.compile(optimiser, loss=tuple(losses))


def stage(model: keras.Model, batches: Iterator[Batch], steps: int, rate: float) -> None:
    epochs = math.ceil(steps / _STEPS_PER_EPOCH)

    def rate_at(epoch: int) -> float:
        warm = min((epoch + 1) / (1 + epochs // 12 + (epochs > 1)), 1)
        return rate * warm * (1 + math.cos(math.pi * epoch / epochs)) / 2

    for variable in model.optimizer.variables:  # its momentum has seen the last fold's people
        variable.assign(np.zeros(variable.shape, variable.dtype))
    model.fit(
        batches,
        epochs=epochs,
        steps_per_epoch=min(steps, _STEPS_PER_EPOCH),
        callbacks=[keras.callbacks.LearningRateScheduler(rate_at)],
        shuffle=False,
        verbose=2,
    )


def fit(
    name: str,
    model: keras.Model,
    losses: Sequence[Callable[[Any, Any], Any]],
    workers: BatchWorkers,
    schedule: Steps,
    folds: Sequence[str],
    seed: int,
) -> None:
    """Goes on from the base stage's weights, if an earlier run left them."""
    prepare(model, losses)
    base = weights_file(name, BASE)
    if base.exists():
        load(model, base)
    start = model.get_weights()
    stage(model, (workers.blank() for _ in count()), 2, 0)  # compiles while the hands render
    model.set_weights(start)
    workers.wait_for_sprites()
    if schedule.base_steps:
        stage(model, workers.batches(BASE, seed), schedule.base_steps, schedule.base_rate)
        save(model, base)
    start = model.get_weights()
    for fold in folds:
        print(f"{name}, fold {fold}", flush=True)
        model.set_weights(start)
        stage(model, workers.batches(fold, seed), schedule.fold_steps, schedule.fold_rate)
        pairs = zip(start, model.get_weights(), strict=True)
        model.set_weights([old + schedule.fold_share * (new - old) for old, new in pairs])
        save(model, weights_file(name, fold))
