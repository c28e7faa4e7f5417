"""Top-1 on whole frames in a gamer's room, beside the same frames in plain light."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from rich.progress import track

from jutsud.capture.frame import Image
from jutsud.capture.pictures import read_picture
from jutsud.signs import GESTURES, HELD_SIGNS, SEALS
from jutsud.vision.observation import Box
from jutsud.vision.pipeline import Vision
from training import corpus
from training.images import conditions
from training.images.sprites import TEST_SEEDS
from training.render import render_scene
from training.render.geometry import Rng
from training.render.setting import BACKLIT, PLAIN, SETTINGS

Change = Callable[[Image, Box, Rng], Image]
Case = tuple[str, str, Image]  # a condition, a sign and a frame

LIGHTS: dict[str, Change] = {
    PLAIN: lambda image, _, rng: image,
    "coloured light": lambda image, _, rng: conditions.coloured_light(image, rng),
    "infra-red": lambda image, _, rng: conditions.infra_red(image, rng),
    "near dark": lambda image, _, rng: conditions.near_dark(image, rng),
}
ON_PHOTOS: dict[str, Change] = LIGHTS | {
    "lamp behind": conditions.lamp_behind,
    "dyed hands": conditions.dyed_hands,
    "behind a keyboard": lambda *all_three: conditions.behind_keyboard(*all_three)[0],
}


def photo_cases(photos: Sequence[corpus.Photo]) -> Iterator[Case]:
    for index, photo in enumerate(track(photos, "Photos in other rooms")):
        image = read_picture(photo.path)
        for name, change in ON_PHOTOS.items():
            yield name, photo.label, change(image, photo.boxes[0], np.random.default_rng(index))


def rendered_cases(per_sign: int) -> Iterator[Case]:
    """The same people and poses in each setting and light."""
    shown = [(sign, TEST_SEEDS + n) for sign in HELD_SIGNS for n in range(per_sign)]
    for index, (sign, seed) in enumerate(track(shown, "Rendered rooms")):
        for setting in SETTINGS:
            scene, rng = render_scene(sign, seed, setting=setting), np.random.default_rng(index)
            if setting == PLAIN:
                for name, change in LIGHTS.items():
                    yield name, sign, change(scene.image, scene.boxes[0], rng)
            elif setting == BACKLIT:
                yield setting, sign, conditions.glare(scene.image, rng)
            else:
                yield setting, sign, scene.image


def measure(
    folds: Mapping[str, Path], rendered_by: Path, every: int, per_sign: int
) -> dict[str, str]:
    """`folds` has the models that read each fold's photos."""
    right: dict[str, dict[bool, list[bool]]] = {}

    def score(source: str, models: Path, cases: Iterator[Case]) -> None:
        vision = Vision(models)
        for name, sign, image in cases:
            own = right.setdefault(f"{source}, {name}", {True: [], False: []})
            own[sign in SEALS].append(vision.observe_picture(image).best == sign)

    for fold, models in folds.items():
        boxed = [photo for photo in corpus.photos() if photo.fold == fold and photo.boxes]
        seals = [photo for photo in boxed if photo.label in SEALS][:: 4 * every]
        gestures = [photo for photo in boxed if photo.label in GESTURES][::every]
        score("photos", models, photo_cases(seals + gestures))
    score("rendered", rendered_by, rendered_cases(per_sign))
    return {
        name: f"seals {np.mean(own[True]):.1%} of {len(own[True])}, "
        f"gestures {np.mean(own[False]):.1%} of {len(own[False])}"
        for name, own in right.items()
    }
