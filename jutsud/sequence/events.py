"""What the sequence stage reports. `t` is the deciding frame's time, in seconds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from jutsud.table.model import Jutsu

Reason = Literal["wrong_sign", "too_slow", "cooldown", "ambiguous", "profile"]


@dataclass(frozen=True, slots=True)
class Sign:
    """A sign was recognised."""

    t: float
    sign: str


@dataclass(frozen=True, slots=True)
class Cast:
    """A jutsu fires. Exactly one Release follows it, before the next Cast."""

    t: float
    jutsu: Jutsu
    focused_profile: str | None = None  # the profile in force, if the focus chose it


@dataclass(frozen=True, slots=True)
class Release:
    """The last sign of a cast was let go: straight after the Cast, if it was by then."""

    t: float
    jutsu: Jutsu


@dataclass(frozen=True, slots=True)
class Miss:
    """The player was plainly into a jutsu, and it did not fire."""

    t: float
    jutsu: Jutsu
    reason: Reason
    wanted: str | None = None  # wrong_sign, too_slow: the sign that was due
    read: str | None = None  # wrong_sign: what was held in its place, if anything clearly was
    cooldown_left_s: float | None = None  # cooldown
    rival: str | None = None  # ambiguous: the jutsu that fitted as well
    profile: str | None = None  # profile: the one that has the jutsu
    focused_app: str | None = None  # profile: the program that had the focus, if known


Event = Sign | Cast | Release | Miss


@dataclass(frozen=True, slots=True)
class Candidate:
    """A jutsu that the signs so far can still become."""

    jutsu: Jutsu
    next_sign: str | None  # None: complete, and waiting for a longer one to be given up


@dataclass(frozen=True, slots=True)
class PartialCast:
    """The cast under way, for the overlay. With none, `signs` is empty."""

    signs: tuple[str, ...] = ()
    time_left_s: float = 0.0  # to begin the next sign; stays at max_gap_s while a sign is held
    max_gap_s: float = 0.0
    candidates: tuple[Candidate, ...] = ()  # the few nearest to completion
