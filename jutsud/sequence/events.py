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


def explain(miss: Miss) -> str:
    """One sentence for the player. It holds names as the table gave them, unescaped."""
    match miss.reason:
        case "wrong_sign" if miss.read:
            why = f"wanted {miss.wanted}, read {miss.read}"
        case "wrong_sign":
            why = f"wanted {miss.wanted}, which was too faint or too brief"
        case "too_slow":
            why = f"too slow, wanted {miss.wanted} next"
        case "cooldown":
            why = f"cooling down, {_duration(miss.cooldown_left_s or 0)} left"
        case "ambiguous":
            why = f"too like {miss.rival} to tell which was meant"
        case "profile":
            why = f"its profile {miss.profile} is not in force"
            why += f"; {miss.focused_app} has the focus" if miss.focused_app else ""
    return f"{miss.jutsu.name}: {why}"


def _duration(seconds: float) -> str:
    if seconds < 10:
        return f"{max(seconds, 0.1):.1f} s"
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"


def as_record(event: Event) -> dict[str, object]:
    """The event as a line of JSON has it. A miss has only the fields that its reason uses."""
    record: dict[str, object] = {"event": type(event).__name__.lower(), "t": event.t}
    if isinstance(event, Sign):
        return record | {"sign": event.sign}
    record["jutsu"] = event.jutsu.name
    if isinstance(event, Miss):
        details = ("reason", "wanted", "read", "cooldown_left_s", "rival", "profile", "focused_app")
        record |= {name: value for name in details if (value := getattr(event, name)) is not None}
    return record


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
