"""Labelled observations, stored compactly: a byte for each score and landmark distance."""

import os
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from jutsud.signs import HELD_SIGNS
from jutsud.vision.embedding import EMBEDDING_SIZE
from jutsud.vision.observation import Box, Hand, Observation

FOLDER = Path(os.environ.get("JUTSUD_TRACES", Path(__file__).parent / "data"))
SIGNING = "signing"  # the file of sign language, which belongs to no fold

Kind = Literal[
    "take",  # one sign, held by a real person
    "degraded take",  # the same through a poor camera
    "background",  # real hands that mean no jutsu
    "rendered",  # signs and other poses in a row, with the movements between
    "rendered quick",  # three signs a second
    "rendered quick at 30",  # the same clips, with every frame watched
]

_STEPS = 96  # to a unit of sqrt(-ln score), which is finest where scores are high
_NO_LANDMARKS = np.zeros((21, 3), np.float32)


@dataclass(frozen=True, slots=True)
class Trace:
    kind: Kind
    frames: Sequence[Observation]
    labels: Sequence[str]  # what each frame shows: a sign, another pose, or "" for neither


def left_out(fold: str) -> Path:
    """The folder of the LSTM and the parameters that were fitted without that fold."""
    return FOLDER / f"without-{fold}"


def save(name: str, traces: Sequence[Trace]) -> None:
    frames = [frame for trace in traces for frame in trace.frames]
    scores = np.array([[frame.scores.get(sign, 0) for sign in HELD_SIGNS] for frame in frames])
    embeddings = np.zeros((len(frames), 2, EMBEDDING_SIZE))
    for slots, frame in zip(embeddings, frames, strict=True):
        for slot, hand in zip(slots, frame.hands, strict=False):
            slot[:] = hand.embedding
    FOLDER.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(
        FOLDER / f"{name}.npz",
        kinds=[trace.kind for trace in traces],
        lengths=[len(trace.frames) for trace in traces],
        labels=[label for trace in traces for label in trace.labels],
        ms=np.round([1000 * frame.t for frame in frames]).astype(np.int32),
        boxes=np.array([astuple(f.box) if f.box else [0] * 4 for f in frames], np.float16),
        pictures=np.array([(frame.brightness, frame.aspect) for frame in frames], np.float16),
        scores=(_STEPS * np.sqrt(-np.log(scores.clip(1e-9, 1)))).round().clip(0, 255).astype("u1"),
        embeddings=(255 * embeddings).round().astype("u1"),
    )


@cache
def load(name: str) -> list[Trace]:
    """Scores under 0.001 and landmarks are not kept; the landmarks' embeddings are."""
    with np.load(FOLDER / f"{name}.npz") as file:
        stored = dict(file)
    scores = np.where(stored["scores"] < 255, np.exp(-((stored["scores"] / _STEPS) ** 2)), 0)
    columns = (
        (stored["ms"] / 1000).tolist(),
        stored["boxes"].tolist(),
        (stored["embeddings"] / 255).astype(np.float32),
        scores.tolist(),
        stored["pictures"].tolist(),
    )
    frames = [
        Observation(
            t,
            Box(*box) if box[2] else None,
            tuple(Hand(_NO_LANDMARKS, embedding) for embedding in hands if embedding.any()),
            {sign: score for sign, score in zip(HELD_SIGNS, row, strict=True) if score},
            *picture,
        )
        for t, box, hands, row, picture in zip(*columns, strict=True)
    ]
    ends, labels = stored["lengths"].cumsum().tolist(), stored["labels"].tolist()
    return [
        Trace(kind, frames[start:end], labels[start:end])
        for kind, start, end in zip(stored["kinds"].tolist(), [0, *ends], ends, strict=False)
    ]
