"""What the sequence stage reports. `t` is the deciding frame's time, in seconds."""

from dataclasses import dataclass

from jutsud.table.model import Jutsu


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


@dataclass(frozen=True, slots=True)
class Release:
    """The last sign of a cast was let go: straight after the Cast, if it was by then."""

    t: float
    jutsu: Jutsu


Event = Sign | Cast | Release


@dataclass(frozen=True, slots=True)
class Candidate:
    """A jutsu that the signs so far can still become."""

    jutsu: Jutsu
    next_sign: str | None  # None: complete, and waiting for a longer one to be given up


@dataclass(frozen=True, slots=True)
class Progress:
    """The cast under way, for the overlay. With none, `signs` is empty."""

    signs: tuple[str, ...] = ()
    time_left_s: float = 0.0  # to begin the next sign; stays at max_gap_s while a sign is held
    max_gap_s: float = 0.0
    candidates: tuple[Candidate, ...] = ()  # the few nearest to completion
    holding: str | None = None  # the sign in the player's hands, part of a cast or not
