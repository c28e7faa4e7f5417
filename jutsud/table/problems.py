"""What is wrong with a table, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from jutsud.errors import JutsudError
from jutsud.text import printable

MOST_PROBLEMS = 200

Location = tuple[str | int, ...]  # the keys and list positions that lead to a value


def location_of(profile: str | None, name: str) -> Location:
    return ("jutsus", name) if profile is None else ("profiles", profile, "jutsus", name)


@dataclass(frozen=True, slots=True)
class Problem:
    line: int  # from 1
    cause: str


class TableError(JutsudError):
    """Every problem of one table, a line each."""

    def __init__(self, path: Path, problems: Iterable[Problem]) -> None:
        self.path = path
        # A fault in an anchored part is met once for each alias of it.
        self.problems = sorted(dict.fromkeys(problems), key=lambda problem: problem.line)
        super().__init__("\n".join(printable(f"{path}:{p.line}: {p.cause}") for p in self.problems))
