"""The steps that make the decoder's models. Only the first needs the corpus."""

from pathlib import Path

from training import corpus
from training.decoder import traces
from training.decoder.fit import fit


def observe(effort: float = 1) -> None:
    from training.decoder import observe

    traces.save(traces.SIGNING, observe.signing())
    for fold in corpus.FOLDS:
        traces.save(fold, observe.observe(fold, corpus.fold_models(fold), effort))
    traces.load.cache_clear()


def train(shipped: Path, seed: int, effort: float = 1) -> None:
    from training.decoder import lstm  # needs TensorFlow, which nothing else here does

    for fold in corpus.FOLDS:
        others = [other for other in corpus.FOLDS if other != fold]
        lstm.train(others, traces.left_out(fold), seed, effort)
    lstm.train(corpus.FOLDS, shipped, seed, effort)


def rebuild(shipped: Path, seed: int, effort: float) -> None:
    observe(effort)
    train(shipped, seed, effort)
    fit(shipped, effort)
