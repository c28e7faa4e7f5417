"""`python -m training.evaluate`: the accuracy figures of docs/figures.md."""

from enum import StrEnum
from typing import Annotated

import typer

from jutsud import native, paths


class Part(StrEnum):
    FRAMES = "frames"
    ROOMS = "rooms"
    CASTS = "casts"
    NEGATIVES = "negatives"
    PERSONAL = "personal"
    SWIPES = "swipes"


def main(
    parts: Annotated[list[Part] | None, typer.Argument(help="All, if none is named.")] = None,
    quick: Annotated[bool, typer.Option(help="On a fifth of the data.")] = False,
) -> None:
    """Measure the folds' models, which `python -m training` leaves in build/folds."""
    native.configure()
    from training.corpus import FOLDS, ROOT, fold_models
    from training.evaluate import casts, frames, negatives, personal, rooms, swipes

    every = 5 if quick else 1
    folds = {fold: fold_models(fold) for fold in FOLDS}
    measures = {
        Part.FRAMES: lambda: frames.measure(ROOT / "docs" / "images" / "confusion.png", every),
        Part.ROOMS: lambda: rooms.measure(folds, paths.MODELS, every, 20 // every),
        Part.CASTS: lambda: casts.measure(300 // every),
        Part.NEGATIVES: lambda: negatives.measure(500 // every),
        Part.PERSONAL: lambda: personal.measure(2 * every),
        Part.SWIPES: lambda: swipes.measure(20 // every),
    }
    for part in parts or Part:
        for name, figure in measures[part]().items():
            print(f"{name}: {figure}")


if __name__ == "__main__":
    typer.run(main)
