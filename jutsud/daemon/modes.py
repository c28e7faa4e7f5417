"""Everything that keeps the daemon from casting. Each is kept apart, so none can undo another."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(slots=True)
class Modes:
    paused_by: Literal["user", "jutsu"] | None = None
    borrower: object | None = None  # the client that has the camera
    practising: set[object] = field(default_factory=set)  # clients

    @property
    def wants_camera(self) -> bool:
        return self.paused_by != "user" and self.borrower is None

    @property
    def resuming_only(self) -> bool:
        """Whether only a jutsu that resumes is in force. Practice presses nothing, so has all."""
        return self.paused_by == "jutsu" and not self.practising

    def obey_jutsu(self, mode: str) -> None:
        """A `pause` action: on, off or toggle."""
        if self.paused_by != "user":
            pausing = self.paused_by is None if mode == "toggle" else mode == "on"
            self.paused_by = "jutsu" if pausing else None
