"""jutsud itself on the reference models' splits. Only the random one has yet to be trained."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from rich.progress import track

from jutsud import paths
from jutsud.capture.pictures import read_picture
from jutsud.errors import JutsudError
from jutsud.signs import SEALS
from jutsud.table.model import Settings
from jutsud.vision.pipeline import Vision
from jutsud.vision.reader import FUSION_FILE
from training import corpus, fitting, train_pictures, train_pose
from training.export_pictures import export_network
from training.images.library import BASE, corpus_shots
from training.reference.measuring import RANDOM, Results, figures, splits


def _train_without(tested: set[Path], effort: float, seed: int) -> None:
    """One more fold, from the base stage, which saw no real seal."""
    folder, shots = corpus.fold_models(RANDOM), list(corpus_shots(dict.fromkeys(tested, RANDOM)))
    for name, whole in train_pictures.RECIPES.items():
        recipe = whole.scaled(effort)
        recipe = replace(recipe, schedule=replace(recipe.schedule, base_steps=0))
        train_pictures.train(name, recipe, shots, [RANDOM], "mesh", seed)
        export_network(recipe, {fitting.weights_file(name, RANDOM): folder / f"{name}.tflite"})
    seen = train_pose.sight(shots, {RANDOM: folder}, round(2000 * effort), seed)
    train_pose.train_mlp(seen, RANDOM, folder, seed)
    shutil.copy(paths.MODELS / FUSION_FILE, folder)


def measure(seals: Sequence[corpus.Photo], effort: float, seed: int) -> Results:
    if not all(fitting.weights_file(name, BASE).exists() for name in train_pictures.RECIPES):
        raise JutsudError("Run `python -m training` first: this goes on from what it leaves.")
    for split in splits(seals, seed):
        tested = [seals[index] for index in split.test]
        if split.name == RANDOM:
            _train_without({photo.path for photo in tested}, effort, seed)
        vision = Vision(corpus.fold_models(split.name))
        seen = (vision.observe_picture(read_picture(p.path)) for p in track(tested, "Reading"))
        scores = np.array([[one.scores.get(seal, 0) for seal in SEALS] for one in seen], np.float32)
        yield split.name, figures(scores, [p.label for p in tested], Settings().confidence)
