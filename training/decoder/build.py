"""The steps that make the decoder's models. Only the first needs the corpus."""

import shutil
from pathlib import Path

from jutsud.recognizers.lstm import FILE
from training import corpus
from training.decoder import traces
from training.decoder.fit import fit


def observe() -> None:
    from training.decoder import observe

    traces.save(traces.SIGNING, observe.signing())
    for fold in corpus.FOLDS:
        traces.save(fold, observe.observe(fold, corpus.fold_models(fold)))
    traces.load.cache_clear()


def train(shipped: Path, seed: int) -> None:
    from training.decoder import lstm  # needs TensorFlow, which nothing else here does

    for fold in corpus.FOLDS:
        lstm.train([other for other in corpus.FOLDS if other != fold], traces.left_out(fold), seed)
    lstm.train(corpus.FOLDS, shipped, seed)


def rebuild(seed: int) -> None:
    """All three steps, into the folds' folders."""
    observe()
    train(corpus.fold_models(corpus.EVERYONE), seed)
    fit(corpus.fold_models(corpus.EVERYONE))
    for fold in corpus.FOLDS:
        shutil.copy(traces.left_out(fold) / FILE, corpus.fold_models(fold))
