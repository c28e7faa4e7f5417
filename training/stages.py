"""What follows fitting a picture network, for the folds that judge it and then for everyone."""

import shutil

from jutsud import paths
from training import anchors, corpus, fitting, train_lstm, train_pictures, train_pose
from training.corpus import ALL_FOLDS
from training.export_pictures import export_network
from training.images.library import corpus_shots

_JUDGES = {fold: corpus.fold_models(fold) for fold in corpus.FOLDS}


def export_pictures(name: str) -> None:
    files = {
        fitting.weights_file(name, f): corpus.fold_models(f) / f"{name}.tflite" for f in ALL_FOLDS
    }
    export_network(train_pictures.RECIPES[name], files)


def pose(effort: float, seed: int) -> None:
    seen = train_pose.sight(list(corpus_shots()), _JUDGES, round(2000 * effort), seed)
    for fold in ALL_FOLDS:
        train_pose.train_mlp(seen, fold, corpus.fold_models(fold), seed)
    for fold in ALL_FOLDS:
        train_pose.fit_fusion(seen, _JUDGES, fold, corpus.fold_models(fold))


def lstm(effort: float, seed: int) -> None:
    clips = max(round(12 * effort), 1)
    footage = {fold: train_lstm.observe(fold, _JUDGES[fold], clips, seed) for fold in corpus.FOLDS}
    for fold in ALL_FOLDS:
        others = [one for name, one in footage.items() if name != fold]
        train_lstm.train(others, corpus.fold_models(fold), seed)


def finish(model: str, effort: float, seed: int) -> None:
    if model in train_pictures.RECIPES:
        export_pictures(model)
    elif model == "anchors":
        for fold in ALL_FOLDS:
            anchors.write_anchors(corpus.fold_models(fold), fold)
    else:
        {"pose": pose, "lstm": lstm}[model](effort, seed)


def ship() -> None:
    shutil.copytree(corpus.fold_models(corpus.EVERYONE), paths.MODELS, dirs_exist_ok=True)
