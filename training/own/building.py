"""Puts a complete folder of models together."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from jutsud import paths
from jutsud.errors import JutsudError
from jutsud.learn.anchors import ANCHORS_FILE, load_anchors, save_anchors
from jutsud.signs import NO_SIGN
from jutsud.table.model import Table
from jutsud.vision.imaging import CROP_PX
from jutsud.vision.pipeline import Vision
from jutsud.vision.reader import CROP_FILE
from training.corpus import Photo
from training.images.sprites import Sprites
from training.own import head
from training.own.footage import Footage, parted, read_footage

_SPRITES, _EXAMPLES = 1000, 6000


def _sprites(effort: float) -> Sprites:
    # Capsules, since the mesh would have to be downloaded.
    sprites = Sprites(max(round(effort * _SPRITES), 1), CROP_PX, 1.9, "capsules")
    sprites.render_all()
    return sprites


def _share_right(models: Path, footage: Footage) -> float:
    vision = Vision(models)
    signs = footage.keys() - {NO_SIGN}
    right = [vision.observe_picture(s.image).best == sign for sign in signs for s in footage[sign]]
    return sum(right) / len(right)


def build(
    photos: Sequence[Photo],
    start: Path,
    out: Path,
    table: Table | None = None,
    effort: float = 1,
    seed: int = 0,
) -> Iterator[str]:
    """Yields what there is to report. `out` changes only once all has gone well."""
    if out.resolve() in (start.resolve(), paths.MODELS.resolve()):
        raise JutsudError(f"{out} holds the models to start from. Name another folder for --out.")
    out.mkdir(parents=True, exist_ok=True)
    before = Vision(start)
    footage = read_footage(photos, before)
    sprites, examples = _sprites(effort), max(round(effort * _EXAMPLES), 100)
    with tempfile.TemporaryDirectory() as scratch:
        models = Path(scratch)
        for file in start.iterdir():
            if file.suffix in (".tflite", ".json"):
                shutil.copyfile(file, models / file.name)

        def tune(part: Footage) -> None:
            shots = [shot for own in part.values() for shot in own]
            (models / CROP_FILE).write_bytes(head.tune(start, shots, sprites, examples, seed))

        early, late = parted(footage)
        tune(early)
        yield (
            f"Signs: of frames kept out of a trial run, {_share_right(start, late):.0%} were read "
            f"right before, and {_share_right(models, late):.0%} after."
        )
        tune(footage)
        if (start / ANCHORS_FILE).exists():  # they describe the features, which have not changed
            save_anchors(load_anchors(start, before.model_id), models, Vision(models).model_id)
        if table:
            from training.own.combos import train_combos  # nothing else here needs TensorFlow

            yield train_combos(table, footage, models, effort, seed)
        for file in models.iterdir():
            shutil.copyfile(file, out / file.name)
