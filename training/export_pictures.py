"""The trained detector and crop network, as 8-bit LiteRT files."""

from pathlib import Path

import numpy as np

from training import corpus, fitting
from training.export import export
from training.images.library import BASE, Library, photo_shot
from training.train_pictures import Recipe

_EXAMPLES = 150


def export_network(recipe: Recipe, weights_to_file: dict[Path, Path], effort: float = 1) -> None:
    """The value ranges come from pictures that every fold may see."""
    photos = [p for p in corpus.photos() if p.boxes and corpus.trainable(p) and p.fold is None]
    library = Library([photo_shot(photo, photo.boxes) for photo in photos[::8]], BASE)
    count = max(round(_EXAMPLES * min(10 * effort, 1)), 2)
    sprites = recipe.sprite_bank(count, "mesh")
    sprites.render_all()
    rng = np.random.default_rng(0)
    examples = [recipe.example(library, sprites, rng).picture for _ in range(count)]
    _, model = recipe.net.build()
    for weights, file in weights_to_file.items():
        fitting.load(model, weights)
        export(model, examples[0].shape, file, examples)
