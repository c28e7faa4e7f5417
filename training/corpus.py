"""The corpus's frames and clips, what each may be read as, and who is left out of which fold."""

import csv
import os
import zlib
from dataclasses import dataclass
from pathlib import Path

from jutsud.errors import JutsudError
from jutsud.signs import CLASSES, GESTURES, NO_SIGN, SEALS
from jutsud.vision.observation import Box

ROOT = Path(__file__).parent.parent
CORPUS = Path(os.environ.get("JUTSUD_CORPUS", ROOT.parent / "shared" / "corpus"))
BUILD = Path(os.environ.get("JUTSUD_BUILD", ROOT / "build"))

NOT_A_SEAL = "not_a_seal"  # any gesture or "no sign" would be a fair reading
TEACH_LETTERS = "qstwxy"  # of BISINDO: never trained on, since they test `teach`
_NO_SIGN_LETTERS = "abdfghkmnp"
_RENAMED = {"stop": "palm", "peace_inverted": "peace", "three2": "three", "no_gesture": NO_SIGN}

# Each fold leaves out one person's seals, and a third of the known gesture people and of the clips.
FOLDS = ("p1", "p2", "p4")
EVERYONE = "all"  # the shipped models leave nobody out
ALL_FOLDS = (*FOLDS, EVERYONE)
_FOLD_OF_PERSON = {"p1": "p1", "p2": "p2", "p3": "p2", "p4": "p4"}


@dataclass(frozen=True, slots=True)
class Photo:
    path: Path
    label: str  # one of CLASSES, NOT_A_SEAL, or a letter kept for `teach`
    boxes: tuple[Box, ...]  # the label is about the first
    person: str = ""
    take: str = ""
    ms: int = 0
    fold: str | None = None  # the fold that tests on it


@dataclass(frozen=True, slots=True)
class Clip:
    path: Path
    label: str
    fold: str


def sign_of(source_label: str) -> str:
    label = _RENAMED.get(source_label, source_label)
    return label if label in CLASSES else NOT_A_SEAL


def fold_of(name: str) -> str:
    return FOLDS[zlib.crc32(name.encode()) % len(FOLDS)]


def _rows(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        raise JutsudError(f"{path} is missing: set JUTSUD_CORPUS to the corpus's folder.")
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _photo(corpus: Path, row: dict[str, str]) -> Photo:
    path, person, label = corpus / row["file"], row["person"], sign_of(row["label"])
    if path.parent.name == "bisindo":
        letter = path.name[0]
        if letter in TEACH_LETTERS:
            label = letter
        elif letter in _NO_SIGN_LETTERS:
            label = NO_SIGN
    fold = None
    if label in SEALS:
        fold = _FOLD_OF_PERSON[person]
    elif person and row["file"].startswith("gestures/"):
        fold = fold_of(person)
    boxes = tuple(Box(*map(float, box.split())) for box in row["boxes"].split(";") if box)
    return Photo(path, label, boxes, person, row["take"], int(row["ms"] or 0), fold)


def photos(corpus: Path = CORPUS) -> list[Photo]:
    return [_photo(corpus, row) for row in _rows(corpus / "frames.csv")]


def trainable(photo: Photo) -> bool:
    return photo.label in (*SEALS, *GESTURES, NO_SIGN, NOT_A_SEAL)


def clips(corpus: Path = CORPUS) -> list[Clip]:
    """Each source's clips are cut into three runs, since neighbours often show one person."""
    rows = _rows(corpus / "clips.csv")
    found = []
    for source in dict.fromkeys(row["source"] for row in rows):
        own = [row for row in rows if row["source"] == source]
        for index, row in enumerate(own):
            fold = FOLDS[index * len(FOLDS) // len(own)]
            found.append(Clip(corpus / row["file"], row["label"], fold))
    return found


def landmark_rows(corpus: Path = CORPUS) -> list[dict[str, str]]:
    return _rows(corpus / "landmarks" / "hagrid.csv")


def fold_models(fold: str) -> Path:
    """Where a fold's exported models are, laid out as `models/` is."""
    return BUILD / "folds" / fold
