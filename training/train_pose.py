"""Train the landmark MLP, and fit how far to trust it beside the crop network."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import keras
import numpy as np
from rich.progress import track

from jutsud.capture.frame import Image
from jutsud.signs import NO_SIGN
from jutsud.vision import reader
from jutsud.vision.embedding import POSE_SIZE, describe_pose
from jutsud.vision.imaging import cut
from jutsud.vision.landmarks import Landmarker
from jutsud.vision.network import Network
from jutsud.vision.observation import Box, Floats
from training import corpus
from training.export import export
from training.images import collage
from training.images.camera import degrade
from training.images.crops import allowed
from training.images.library import BASE, Library, Shot
from training.images.sprites import HELD_BACK_SEEDS, Sprites
from training.landmark_sets import hagrid_hands
from training.nets.crop import sign_loss
from training.nets.small import pose_mlp

_RENDERED = "rendered"
_DRAWS = 60_000
# Of the fusion's weights. With still less trust between ram and tiger, neither would ever be sure.
_LEAST, _MOST = [0, 0, 0, 0, 0.25], [1.5, 1, 1, 3, 1]


@dataclass(frozen=True, slots=True)
class PoseSample:
    """Hands, as a crop network that never trained on them reads them."""

    hands: tuple[Floats, ...]
    label: str
    source: str
    fold: str | None
    logits: Floats | None = None


def _shaken(box: Box, rng: np.random.Generator) -> Box:
    dx, dy, zoom = rng.normal(0, (0.04, 0.04, 0.08))
    return Box(box.cx + dx * box.w, box.cy + dy * box.h, box.w * (1 + zoom), box.h * (1 + zoom))


def _crops(
    shots: Sequence[Shot], rendered: int, rng: np.random.Generator
) -> Iterator[tuple[Image, str, str, str | None]]:
    for shot in track(shots, "Finding landmarks"):
        for box, label in shot.hands:
            yield cut(shot.image, _shaken(box, rng)).image, label, shot.source, shot.fold
    library, sprites = Library(shots, BASE), Sprites(rendered, 224, 1.9, "mesh", HELD_BACK_SEEDS)
    for index in track(range(rendered), "Rendering hands"):
        sprites.render(index)
        image = collage.over(sprites.images[index], collage.backdrop(library, 224, rng), rng)
        box, label = next(sprites.hands(index))
        yield cut(image, _shaken(box, rng)).image, label, _RENDERED, corpus.fold_of(str(index))


def sight(
    shots: Sequence[Shot], models: dict[str, Path], rendered: int, seed: int
) -> list[PoseSample]:
    """`models` has a folder per fold; the first also reads what no fold tests on."""
    rng, landmarker = np.random.default_rng(seed), Landmarker()
    networks = {fold: reader.CropNetwork(folder) for fold, folder in models.items()}
    seen = []
    for clean, label, source, fold in _crops(shots, rendered, rng):
        crop = degrade(clean, rng, least_scale=0.3) if rng.random() < 0.4 else clean
        logits, _, rough = networks.get(fold or "", next(iter(networks.values())))(crop)
        seen.append(
            PoseSample(reader.find_landmarks(landmarker, crop, rough), label, source, fold, logits)
        )
    for hand in hagrid_hands():
        seen.append(PoseSample((hand.landmarks,), hand.label, "hagrid", None))
    return seen


def _balance(seen: Sequence[PoseSample]) -> Floats:
    """Weights that damp the labels and sources of which there is plenty."""
    counts = Counter((one.label, one.source) for one in seen)
    weights = np.array([counts[one.label, one.source] ** -0.6 for one in seen])
    return np.asarray(weights / weights.sum())


def _varied(hands: tuple[Floats, ...], rng: np.random.Generator) -> Floats:
    linear = collage.placing((0, 0), 0, 1, 0.2, rng)[:, :2]
    points = np.stack(hands)[..., :2] @ linear.T
    points += rng.normal(0, 0.02 * points.std(axis=1).mean(), points.shape)
    return describe_pose(list(points.astype(np.float32)))


def train_mlp(
    seen: Sequence[PoseSample], fold: str, folder: Path, seed: int, effort: float = 1
) -> keras.Model:
    keras.utils.set_random_seed(seed)
    rng = np.random.default_rng(seed)
    usable = [one for one in seen if one.hands and one.fold != fold]
    draws = max(round(_DRAWS * min(10 * effort, 1)), 256)
    drawn = [usable[index] for index in rng.choice(len(usable), draws, p=_balance(usable))]
    poses = np.stack([_varied(one.hands, rng) for one in drawn])
    model, epochs = pose_mlp(), 12
    rate = keras.optimizers.schedules.CosineDecay(3e-3, epochs * draws // 256)
    model.compile(keras.optimizers.AdamW(rate, 0.05), sign_loss, steps_per_execution=16)
    model.fit(poses, np.stack([allowed(one.label) for one in drawn]), 256, epochs, verbose=2)
    export(model, (POSE_SIZE,), folder / reader.POSE_FILE)
    return model


def fit_fusion(
    seen: Sequence[PoseSample], models: dict[str, Path], fold: str, folder: Path
) -> None:
    """The weights under which the other folds' left-out people are likeliest."""
    networks = {name: Network(path / reader.POSE_FILE) for name, path in models.items()}
    usable = [
        one for one in seen if one.logits is not None and one.fold in networks.keys() - {fold}
    ]
    crop = np.stack([one.logits for one in usable if one.logits is not None])
    pose = np.zeros_like(crop)
    for row, one in zip(pose, usable, strict=True):
        if one.hands and one.fold:
            row[:] = networks[one.fold](describe_pose(one.hands))[0]
    right = np.stack([allowed(one.label) for one in usable])
    # Hands make no sign for most of a day, however few such pictures there are. For the same
    # reason the lean is never away from "no sign".
    share = _balance(usable) * [3 if one.label == NO_SIGN else 1 for one in usable]

    def cost(weights: Floats) -> float:
        # The floor stops a few wrong labels from flattening every score.
        likelihood = (reader.fuse(crop, pose, weights) * right).sum(axis=1)
        return float(-share @ np.log(likelihood + 0.002))

    best = np.array([1, 0.2, 0.2, 0, 1], np.float32)
    for step in np.repeat([0.2, 0.1, 0.05, 0.02], 12):
        moves = np.vstack([np.zeros(5), np.eye(5), -np.eye(5)]) * step
        best = min((best + moves).clip(_LEAST, _MOST).astype(np.float32), key=cost)
    (folder / reader.FUSION_FILE).write_text(
        json.dumps([round(w, 2) for w in best.tolist()]) + "\n"
    )
