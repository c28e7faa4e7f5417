"""Real frames in memory, and how often each is drawn."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from rich.progress import track

from jutsud.capture.frame import Image
from jutsud.capture.pictures import read_picture
from jutsud.capture.video import read_video
from jutsud.signs import GESTURES, NO_SIGN, SEALS
from jutsud.vision.imaging import resize
from jutsud.vision.observation import Box
from training import corpus
from training.boxing import boxed_photos, labelled_boxes

BASE = "base"  # the stage that all folds start from: it sees nothing that any of them tests on
_MAX_PX = 640


@dataclass(frozen=True, slots=True)
class Shot:
    image: Image
    half: Image  # the same at half the size, to shrink from without aliasing
    hands: tuple[tuple[Box, str], ...]  # each box with its label
    source: str  # a person, or a kind of picture
    fold: str | None


def shot(image: Image, hands: Sequence[tuple[Box, str]], source: str, fold: str | None) -> Shot:
    height, width = image.shape[:2]
    if (scale := _MAX_PX / max(height, width)) < 1:
        height, width = round(height * scale), round(width * scale)
        image = resize(image, width, height)
    return Shot(image, resize(image, width // 2, height // 2), tuple(hands), source, fold)


def photo_shot(photo: corpus.Photo, boxes: Sequence[Box]) -> Shot:
    folder = photo.path.parent.name
    crowd = photo.path.parent.parent.name == "gestures"
    # In those scenes the other hand rests; elsewhere it may be making anything.
    other = NO_SIGN if crowd else corpus.NOT_A_SEAL
    hands = [(box, other if index else photo.label) for index, box in enumerate(boxes)]
    source = "crowd" if crowd else photo.person or folder
    return shot(read_picture(photo.path), hands, source, photo.fold)


def corpus_shots(refolded: Mapping[Path, str] = {}) -> Iterator[Shot]:
    """`refolded` gives some photos to a fold other than their person's."""
    found = labelled_boxes()
    photos = [replace(one, fold=refolded.get(one.path, one.fold)) for one in boxed_photos()]
    with ThreadPoolExecutor() as readers:
        shots = readers.map(photo_shot, photos, (photo.boxes for photo in photos))
        yield from track(shots, "Reading photos", len(photos))
    for clip in track(corpus.clips(), "Reading clips"):
        for index, frame in enumerate(read_video(clip.path)):
            near = [found.get(f"{clip.path.name}/{index + step}", ()) for step in range(-2, 3)]
            # No box here, but one a moment away: a miss, not an empty frame.
            if near[2] or not any(near):
                hands = [(box, corpus.NOT_A_SEAL) for box in near[2]]
                yield shot(frame.image, hands, clip.path.name.partition("_")[0], clip.fold)


class Library:
    """The shots that one stage of training may see."""

    def __init__(self, shots: Sequence[Shot], stage: str) -> None:
        seen = [s for s in shots if s.fold is None or stage not in (BASE, s.fold)]
        self._scenes = [s for s in seen if s.source == "crowd"] or seen
        groups: dict[str, dict[str, dict[str, list[tuple[Shot, int]]]]]
        groups = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
        for one in seen:
            for index, (_, label) in enumerate(one.hands):
                kind = "seal" if label in SEALS else "gesture" if label in GESTURES else "other"
                groups[kind][label][one.source].append((one, index))
            groups["any"][""][one.source].append((one, 0))
        self._groups = {
            kind: [list(sources.values()) for sources in labels.values()]
            for kind, labels in groups.items()
        }

    def has(self, kind: str) -> bool:
        return kind in self._groups

    def draw(self, kind: str, rng: np.random.Generator) -> tuple[Shot, int]:
        """A shot and one of its hands: every label equally often, and within it every source."""
        labels = self._groups[kind]
        sources = labels[rng.integers(len(labels))]
        members = sources[rng.integers(len(sources))]
        return members[rng.integers(len(members))]

    def scene(self, rng: np.random.Generator) -> Shot:
        """A backdrop, mostly from the pictures of many people and rooms."""
        if rng.random() < 0.75:
            return self._scenes[rng.integers(len(self._scenes))]
        return self.draw("any", rng)[0]
