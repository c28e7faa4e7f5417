"""Traces: what vision saw, with no pixels. JSON Lines: a header, then one observation a line."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from jutsud.errors import JutsudError
from jutsud.vision.observation import Box, Hand, Observation

VERSION = 1
_FORMAT = "jutsud-trace"


class _Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class TraceHeader(_Record):
    """What the recording daemon had learned, which a replay must know to decide as it did."""

    version: int
    taught: tuple[str, ...] = ()
    calibrated: tuple[str, ...] = ()


class _Hand(_Record):
    landmarks: Annotated[list[tuple[float, float, float]], Field(min_length=21, max_length=21)]
    embedding: Annotated[list[float], Field(min_length=20, max_length=20)]


class _Line(_Record):
    t: float
    box: tuple[float, float, float, float] | None
    hands: Annotated[list[_Hand], Field(max_length=2)]
    scores: dict[str, Annotated[float, Field(ge=0, le=1.001)]]
    brightness: float
    aspect: Annotated[float, Field(gt=0)]
    track: int | None = None


def is_trace(path: Path) -> bool:
    with suppress(OSError):  # whoever reads it as a video names the cause
        if path.is_file():
            with path.open("rb") as file:
                return _FORMAT.encode() in file.read(64)
    return False


class TraceWriter:
    """Each line goes straight to the file, so a crash, the thing to report, loses none."""

    def __init__(
        self, path: Path, taught: tuple[str, ...], calibrated: tuple[str, ...] = ()
    ) -> None:
        if path.is_file() and path.stat().st_size and not is_trace(path):
            raise JutsudError(f"{path} exists and is not a trace. Name another file.")
        self._began: float | None = None
        header = TraceHeader(version=VERSION, taught=taught, calibrated=calibrated)
        try:
            self._file = path.open("wb", buffering=0)
            self._write_line({"format": _FORMAT, **header.model_dump()})
        except OSError as error:
            raise JutsudError(f"Cannot write {path}: {error.strerror}.") from error

    def write(self, seen: Observation) -> None:
        if self._began is None:
            self._began = seen.t
        hands = [
            {"landmarks": _short(hand.landmarks), "embedding": _short(hand.embedding)}
            for hand in seen.hands
        ]
        self._write_line(
            {
                "t": _short(seen.t - self._began),
                "box": _short(astuple(seen.box)) if seen.box else None,
                "hands": hands,
                "scores": {sign: _short(score) for sign, score in seen.scores.items()},
                "brightness": _short(seen.brightness),
                "aspect": _short(seen.aspect),
                "track": seen.track,
            }
        )

    def close(self) -> None:
        self._file.close()

    def _write_line(self, record: dict[str, object]) -> None:
        self._file.write(json.dumps(record, separators=(",", ":")).encode() + b"\n")


def _short(numbers: object) -> object:
    return np.asarray(numbers, np.float64).round(6).tolist()


def read_header(path: Path) -> TraceHeader:
    with path.open("rb") as file:
        try:
            header = TraceHeader.model_validate_json(file.readline())
        except ValidationError:
            raise JutsudError(f"{path}:1: the trace is damaged.") from None
    if header.version != VERSION:
        raise JutsudError(
            f"{path}: a version {header.version} trace; this jutsud reads version {VERSION}."
        )
    return header


def read_trace(path: Path) -> Iterator[Observation]:
    read_header(path)
    with path.open("rb") as file:
        for number, text in enumerate(file, start=1):
            if number == 1 or text.isspace():
                continue
            try:
                line = _Line.model_validate_json(text)
            except ValidationError:
                if not text.endswith(b"\n"):
                    return  # the daemon was killed, or the disk filled, in mid-line
                raise JutsudError(f"{path}:{number}: the trace is damaged.") from None
            hands = tuple(
                Hand(np.array(hand.landmarks, np.float32), np.array(hand.embedding, np.float32))
                for hand in line.hands
            )
            box = Box(*line.box) if line.box else None
            yield Observation(
                line.t, box, hands, line.scores, line.brightness, line.aspect, line.track
            )
