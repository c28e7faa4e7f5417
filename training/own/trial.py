"""`python -m training.own.trial p4`: what tuning gains a person whom the models never saw."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from jutsud import native
from jutsud.capture.pictures import read_picture
from jutsud.errors import JutsudError
from jutsud.learn.folders import spread
from jutsud.signs import GESTURES, HELD_SIGNS, NO_SIGN, SEALS
from jutsud.table.model import Settings
from jutsud.vision.pipeline import Vision
from training import corpus
from training.own.building import build

_RECORDED, _TESTED = 20, 30  # frames of each seal


def _halves(photos: list[corpus.Photo]) -> tuple[list[corpus.Photo], list[corpus.Photo]]:
    """A seal's first take, and its others. Of a lone take, its first third and its last half."""
    photos = sorted(photos, key=lambda photo: (photo.take, photo.ms, photo.path))
    first = [photo for photo in photos if photo.take == photos[0].take]
    if len(first) == len(photos):
        return photos[: len(photos) // 3], photos[len(photos) // 2 :]
    return first, photos[len(first) :]


def _right(vision: Vision, photo: corpus.Photo) -> bool:
    seen = vision.observe_picture(read_picture(photo.path))
    if photo.label in HELD_SIGNS:
        return seen.best == photo.label
    wrong = HELD_SIGNS if photo.label == NO_SIGN else SEALS
    return all(seen.scores.get(sign, 0) < Settings().confidence for sign in wrong)


def compare(person: str, signs: Sequence[str]) -> None:
    photos, start = corpus.photos(), corpus.fold_models(person)
    recorded: list[corpus.Photo] = []
    groups: dict[str, list[corpus.Photo]] = {"recorded seals": [], "other seals": []}
    for seal in SEALS:
        early, late = _halves([p for p in photos if (p.person, p.label) == (person, seal)])
        if seal in signs:  # without their boxes, as `jutsud record` leaves them
            recorded += [replace(photo, boxes=()) for photo in spread(early, _RECORDED)]
        groups["recorded seals" if seal in signs else "other seals"] += spread(late, _TESTED)
    groups["gestures"] = [p for p in photos if p.fold == person and p.label in GESTURES]
    idle = [p for p in photos if p.label == NO_SIGN or p.label in corpus.TEACH_LETTERS]
    groups["no sign, read as none"] = [replace(photo, label=NO_SIGN) for photo in idle]
    with tempfile.TemporaryDirectory() as out:
        print(*build(recorded, start, Path(out)))
        both = Vision(start), Vision(Path(out))
    for name, group in groups.items():
        if group:
            before, after = (sum(_right(v, p) for p in group) / len(group) for v in both)
            print(f"{name}, {len(group)} frames: {before:.1%} before, {after:.1%} after")


def main(
    person: Annotated[str, typer.Argument(help=f"One of {', '.join(corpus.FOLDS)}.")],
    signs: Annotated[list[str] | None, typer.Argument(help="Recorded; or all seals.")] = None,
) -> None:
    native.configure()
    try:
        compare(person, signs or SEALS)
    except JutsudError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    typer.run(main)
