"""Write the anchors that calibration and taught signs need beside a crop network.

python -m training.anchors [MODELS] [--fold p1]
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray
from rich.progress import track

from jutsud import paths
from jutsud.capture.frame import Image
from jutsud.errors import JutsudError
from jutsud.learn.anchors import Anchors, place, save_anchors
from jutsud.signs import CLASSES, HELD_SIGNS, NO_SIGN
from jutsud.vision.imaging import CROP_MARGIN, CROP_PX
from jutsud.vision.observation import Box, Floats
from jutsud.vision.pipeline import Vision
from training import corpus
from training.images import collage
from training.images.camera import degrade
from training.images.library import Library, Shot, corpus_shots
from training.render import NEGATIVES, render_hands

# Most are no sign, since that is what a taught sign has to be told from.
_REAL = ("seal",) * 250 + ("gesture",) * 400 + ("other",) * 1200
_RENDERED = HELD_SIGNS * 20 + NEGATIVES * 15 + ("random", "near", "transition") * 170
_EMPTY, _EMPTY_KEPT = 1000, 100
_HIDDEN = 384  # the features' first values; the trunk's, which follow, add nothing
_AXES = 192
_NOISE = 0.1  # the variance below which an axis is not stretched to match the others


def _framed(image: Image, box: Box, rng: np.random.Generator) -> Image:
    zoom = CROP_PX / CROP_MARGIN / collage.length_px(box, image) * np.exp(rng.normal(0, 0.12))
    target = CROP_PX * (0.5 + rng.normal(0, 0.04, 2))
    matrix = collage.placing(collage.centre_px(box, image), target, zoom, 0.1, rng)
    return collage.warp(image, matrix, CROP_PX)


def _crops(
    library: Library, rng: np.random.Generator, every: int
) -> Iterator[tuple[Image, str | None]]:
    """Each with its label, which is None where there are no hands."""
    for kind in filter(library.has, _REAL[::every]):
        shot, index = library.draw(kind, rng)
        box, label = shot.hands[index]
        yield _framed(shot.image, box, rng), label
    for seed, label in list(enumerate(_RENDERED))[::every]:
        sprite = render_hands(label, seed, CROP_PX, CROP_MARGIN)
        for box in sprite.boxes[:1]:
            hands = _framed(sprite.image, box, rng)
            yield collage.over(hands, collage.backdrop(library, CROP_PX, rng), rng), label
    for _ in range(0, _EMPTY, every):
        yield collage.backdrop(library, CROP_PX, rng), None


def _emptiness(points: Floats, empty: NDArray[np.bool_]) -> Floats:
    """Logistic regression, by Newton's method, of the empty crops against the rest."""
    rows = np.column_stack([points, np.ones(len(points))])
    weights, ridge = np.zeros(rows.shape[1]), 0.1 * np.eye(rows.shape[1])
    for _ in range(10):
        guess = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (guess - empty) + ridge @ weights
        weights -= np.linalg.solve(rows.T * (guess * (1 - guess)) @ rows + ridge, slope)
    return weights.astype(np.float32)


def _whitening(features: Floats) -> Floats:
    """The network spends most of its range on the signs it knows; new ones differ in the rest."""
    spread = features.std(axis=0)
    spread += 0.3 * spread.mean()  # some units hardly ever fire
    variances, directions = np.linalg.eigh(np.cov((features / spread).T))
    axes = directions[:, -_AXES:] / np.sqrt(variances[-_AXES:] + _NOISE) / spread[:, None]
    return np.asarray(axes, np.float32)


def write_anchors(
    models: Path,
    fold: str = corpus.EVERYONE,
    shots: Sequence[Shot] | None = None,
    effort: float = 1,
) -> None:
    """From what that fold may train on: of the corpus, or of `shots`."""
    vision, rng = Vision(models), np.random.default_rng(0)
    library = Library(shots or list(islice(corpus_shots(), 0, None, 2)), fold)
    every = round(1 / min(max(10 * effort, 0.02), 1))
    described, labels, empty = [], [], []
    total = (len(_REAL + _RENDERED) + _EMPTY) // every
    for crop, label in track(_crops(library, rng, every), "Anchors", total):
        seen = degrade(crop, rng, 0.35) if rng.random() < 0.5 else crop
        described.append(vision.describe_crop(seen)[:_HIDDEN])
        labels.append(CLASSES.index(label if label and label in CLASSES else NO_SIGN))
        empty.append(label is None)
    features = np.array(described)
    kept = slice(empty.index(True) + _EMPTY_KEPT // every)
    centre, axes = features[kept].mean(axis=0), _whitening(features[kept])
    points = place(features, centre, axes)
    classes = np.array(labels[kept], np.uint8)
    anchors = Anchors(centre, axes, points[kept], classes, _emptiness(points, np.array(empty)))
    save_anchors(anchors, models, vision.model_id)


def main(
    models: Annotated[Path, typer.Argument(help="A folder of models.")] = paths.MODELS,
    fold: Annotated[str, typer.Option(help="Whom those models left out.")] = corpus.EVERYONE,
) -> None:
    try:
        write_anchors(models, fold)
    except JutsudError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    typer.run(main)
