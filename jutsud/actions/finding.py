"""What works on this desktop and what does not, each fault with its fix."""

from dataclasses import dataclass
from typing import Literal

from jutsud.errors import JutsudError


@dataclass(frozen=True, slots=True)
class Finding:
    topic: str
    level: Literal["ok", "warn", "fail"]
    detail: str
    fix: str | None = None


class UnavailableError(JutsudError):
    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(f"{cause}; {fix}")
        self.cause = cause
        self.fix = fix
