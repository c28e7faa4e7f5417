"""What a lesson tells whoever shows it. Imports nothing heavy, as the window uses it.

With `--json` each step is one line, whose `event` is the class's name in lower case.
"""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any, get_args


@dataclass(frozen=True, slots=True)
class Plan:
    """Comes before anything is recorded, and again when a sign is added."""

    signs: list[str]  # in order; "none" is the player at rest
    keeps: str  # what will be kept and where, to be shown to the player


@dataclass(frozen=True, slots=True)
class Sign:
    sign: str
    number: int  # from 1
    of: int
    description: str


@dataclass(frozen=True, slots=True)
class Countdown:
    sign: str
    seconds_left: int


@dataclass(frozen=True, slots=True)
class Progress:
    sign: str
    done: int
    wanted: int
    rejected: int = 0  # frames with no hands or a doubtful shape, so far
    hint: str = ""  # what to do; what to change, while frames are being rejected


@dataclass(frozen=True, slots=True)
class Picture:
    """The live picture as the camera gave it: not mirrored. Never saved."""

    jpeg_base64: str
    box: list[float] | None = None  # cx, cy, w, h of the hands, as fractions of the picture


@dataclass(frozen=True, slots=True)
class Caution:
    text: str


@dataclass(frozen=True, slots=True)
class Fitting:
    """The camera is free again; the result takes a few seconds."""


@dataclass(frozen=True, slots=True)
class Result:
    """The last step. A failure has none: it exits non-zero, with its cause on standard error."""

    saved: bool
    text: str  # all of it in a sentence or two
    before: float | None = None  # the share read right, of frames that were not fitted
    after: float | None = None
    held_out: int = 0  # how many such frames
    signs: dict[str, list[float]] = field(default_factory=dict)  # before and after, per sign
    learned: list[str] = field(default_factory=list)  # the signs that were saved
    retry: list[str] = field(default_factory=list)  # the signs worth another lesson


Step = Plan | Sign | Countdown | Progress | Picture | Caution | Fitting | Result
Tell = Callable[[Step], None]

_KINDS: dict[str, type[Step]] = {kind.__name__.lower(): kind for kind in get_args(Step)}


def as_record(step: Step) -> dict[str, object]:
    return {"event": type(step).__name__.lower(), **asdict(step)}


def decode(line: str | bytes) -> Step:
    record: dict[str, Any] = json.loads(line)
    return _KINDS[record.pop("event")](**record)
