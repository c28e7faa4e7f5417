"""The example tables that ship with jutsud."""

from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from jutsud import paths


@dataclass(frozen=True, slots=True)
class ExampleTable:
    path: Path
    title: str
    description: str


def examples() -> list[ExampleTable]:
    return [_example(path) for path in sorted(paths.EXAMPLES.glob("*.yaml"))]


def _example(path: Path) -> ExampleTable:
    """Its description is the comment's first paragraph, below the schema's line and a blank."""
    paragraph = takewhile(
        lambda line: line.startswith("# "), path.read_text("utf-8").split("\n")[2:]
    )
    title = path.stem.replace("-", " ").capitalize()
    return ExampleTable(path, title, " ".join(line.removeprefix("# ") for line in paragraph))
