"""Everything that keeps the daemon from casting. Each is kept apart, so none can undo another."""

from dataclasses import dataclass, field
from typing import NamedTuple


class DrillTarget(NamedTuple):
    """The one jutsu that a client practises, if any, and the profile that has it."""

    jutsu: str | None = None
    profile: str | None = None


@dataclass(slots=True)
class Modes:
    """A jutsu's own pause is not among them: that is one of the rules."""

    paused: bool = False  # by the user
    locked: bool = False  # the desktop
    borrower: object | None = None  # the client that has the camera
    practising: dict[object, DrillTarget] = field(default_factory=dict)  # by client

    @property
    def wants_camera(self) -> bool:
        return not (self.paused or self.locked) and self.borrower is None

    @property
    def drill(self) -> DrillTarget:
        """The newest."""
        drills = (drill for drill in reversed(self.practising.values()) if drill.jutsu)
        return next(drills, DrillTarget())
