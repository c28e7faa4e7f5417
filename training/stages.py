"""What follows fitting a picture network, for the folds that judge it and then for everyone."""

import shutil
from pathlib import Path

from jutsud import paths
from training import anchors, corpus, fine_tuning, fitting, quick_folds, train_pictures, train_pose
from training.corpus import ALL_FOLDS, FOLDS
from training.export_pictures import export_network
from training.images.library import Shot, corpus_shots

_JUDGES = {fold: corpus.fold_models(fold) for fold in FOLDS}
_RENDERED_FOR_POSE = 2000


def _export_pictures(name: str, effort: float) -> None:
    files = {
        fitting.weights_file(name, f): corpus.fold_models(f) / f"{name}.tflite" for f in ALL_FOLDS
    }
    export_network(train_pictures.RECIPES[name], files, effort)


def _pose(folds: tuple[str, ...], shots: list[Shot], effort: float, seed: int) -> None:
    rendered = max(round(_RENDERED_FOR_POSE * effort), 1)
    seen = train_pose.sight(shots, _JUDGES, rendered, seed)
    for fold in folds:
        train_pose.train_mlp(seen, fold, corpus.fold_models(fold), seed, effort)
    for fold in folds:
        train_pose.fit_fusion(seen, _JUDGES, fold, corpus.fold_models(fold))


def _anchors(folds: tuple[str, ...], shots: list[Shot], effort: float) -> None:
    for fold in folds:
        anchors.write_anchors(corpus.fold_models(fold), fold, shots, effort)


def finish(model: str, effort: float, seed: int) -> None:
    if model in train_pictures.RECIPES:
        _export_pictures(model, effort)
    elif model == "pose":
        _pose(ALL_FOLDS, list(corpus_shots()), effort, seed)
    elif model == "anchors":
        _anchors(ALL_FOLDS, list(corpus_shots()), effort)
    else:
        from training.decoder.build import rebuild

        rebuild(corpus.fold_models(corpus.EVERYONE), seed, effort)


def build_quick_folds(effort: float, skin: str, seed: int) -> None:
    shots = list(corpus_shots())
    quick_folds.train(shots, effort, skin, seed)
    _pose(FOLDS, shots, effort, seed)
    _anchors(FOLDS, shots, effort)
    shutil.copytree(paths.MODELS, corpus.fold_models(corpus.EVERYONE), dirs_exist_ok=True)


def fine_tune(effort: float, skin: str, seed: int) -> None:
    """The shipped picture networks, into the folder of the fold that leaves nobody out."""
    out, shots = corpus.fold_models(corpus.EVERYONE), list(corpus_shots())
    shutil.copytree(paths.MODELS, out, dirs_exist_ok=True)
    for name in fine_tuning.TUNINGS:
        fine_tuning.fine_tune(name, paths.MODELS, out, shots, effort, skin, seed)
    anchors.write_anchors(out, corpus.EVERYONE, shots, effort)


def ship(folder: Path) -> None:
    built, card = corpus.fold_models(corpus.EVERYONE), shutil.ignore_patterns("README.md")
    shutil.copytree(built, folder, ignore=card, dirs_exist_ok=True)
