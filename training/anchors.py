"""Write the anchors that calibration needs beside a crop network. Run after each training.

python -m training.anchors [MODELS] [--fold p1]
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer
from rich.progress import track

from jutsud import native, paths
from jutsud.capture.frame import Image
from jutsud.learn.anchors import Anchors, place, save_anchors
from jutsud.signs import CLASSES, HELD_SIGNS, NO_SIGN
from jutsud.vision.imaging import CROP_MARGIN, CROP_PX
from jutsud.vision.observation import Box, Floats
from jutsud.vision.pipeline import Vision
from training import corpus
from training.boxing import labelled_boxes
from training.images import collage
from training.images.camera import degrade
from training.images.library import Library, photo_shot
from training.render import NEGATIVES, render_hands

_PHOTOS_PER_GROUP = {True: 15, False: 200}  # of a sign; of other hands
_RENDERED = HELD_SIGNS * 15 + NEGATIVES * 15 + ("random", "near", "transition") * 120
_AXES = 96

Views = tuple[Image, Image]


def _photos(fold: str, rng: np.random.Generator) -> Iterator[tuple[corpus.Photo, Box]]:
    """The clips are left out: they test for false casts."""
    found, groups = labelled_boxes(), defaultdict(list)
    for photo in corpus.photos():
        boxes = photo.boxes or found.get(f"{photo.path.parent.name}/{photo.path.name}")
        if boxes and corpus.trainable(photo) and photo.fold != fold:
            person = photo.person if photo.label in CLASSES[:12] else ""
            groups[photo.label, person].append((photo, boxes[0]))
    for (label, _), group in groups.items():
        for index in rng.permutation(len(group))[: _PHOTOS_PER_GROUP[label in HELD_SIGNS]]:
            yield group[index]


def _framed(image: Image, box: Box, rng: np.random.Generator) -> Image:
    zoom = CROP_PX / CROP_MARGIN / collage.length_px(box, image) * np.exp(rng.normal(0, 0.08))
    target = CROP_PX * (0.5 + rng.normal(0, 0.025, 2))
    matrix = collage.placing(collage.centre_px(box, image), target, zoom, 0.1, rng)
    return collage.warp(image, matrix, CROP_PX)


def describe(vision: Vision, fold: str, seed: int = 0) -> tuple[Floats, list[str]]:
    rng = np.random.default_rng(seed)
    shots = [photo_shot(photo, [box]) for photo, box in _photos(fold, rng)]
    library = Library(shots, corpus.EVERYONE)
    features, labels = [], []

    def add(views: list[Image], label: str) -> None:
        features.append([vision.describe_crop(degrade(view, rng, 0.35)) for view in views])
        labels.append(label if label in CLASSES else NO_SIGN)

    for shot in track(shots, "Anchoring photos"):
        box, label = shot.hands[0]
        add([_framed(shot.image, box, rng) for _ in range(2)], label)
    for index, label in enumerate(track(_RENDERED, "Anchoring renders")):
        sprite = render_hands(label, index, CROP_PX, 1.9)
        if sprite.boxes:
            views = [_framed(sprite.image, sprite.boxes[0], rng) for _ in range(2)]
            add(
                [collage.over(v, collage.backdrop(library, CROP_PX, rng), rng) for v in views],
                label,
            )
    return np.array(features), labels
