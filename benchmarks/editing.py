"""The CPU time of the app's edits to a table: `python -m benchmarks.editing`."""

import statistics
import time
from collections.abc import Callable
from itertools import count, islice, permutations
from pathlib import Path
from tempfile import TemporaryDirectory

from jutsud.analysis import remarks
from jutsud.signs import SEALS
from jutsud.table.editing import TableEditor

RUNS = 7


def median_ms(job: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    return statistics.median(times) * 1000


def measure(path: Path, size: int) -> None:
    rows = (
        f"  j{number}:  # a comment\n    signs: [{', '.join(signs)}]\n    do: [{{key: a}}]\n"
        for number, signs in enumerate(islice(permutations(SEALS, 4), size))
    )
    path.write_text(f"jutsus:\n{''.join(rows)}", encoding="utf-8")
    editor, cooldowns = TableEditor(path, remarks=remarks), count(1)
    draft = editor.jutsu_fields("j5")
    jobs = {
        "open": lambda: TableEditor(path),
        "all warnings": editor.warnings,
        "review a draft": lambda: editor.check_jutsu("j5", draft, None, "j5"),
        "save": lambda: editor.save_jutsu("j5", draft | {"cooldown": next(cooldowns)}, None, "j5"),
        "undo": editor.undo,
    }
    print(
        f"{size} jutsus:",
        ", ".join(f"{name} {median_ms(job):.0f} ms" for name, job in jobs.items()),
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for jutsus in (10, 1000):
            measure(Path(folder, "table.yaml"), jutsus)
