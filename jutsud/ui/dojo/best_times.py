"""The quickest clean run of each sequence of signs. Renaming a jutsu keeps its time."""

import math
from collections.abc import Callable, Sequence

from jutsud import paths
from jutsud.ui.stored import Stored


def _is_time(_: str, value: object) -> bool:
    return isinstance(value, int | float) and 0 < value < math.inf


class BestTimes:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self._stored = Stored(paths.data_dir() / "best-times.json", _is_time, complain)

    def of(self, signs: Sequence[str]) -> float | None:
        return self._stored.entries.get(" ".join(signs))

    def submit(self, signs: Sequence[str], time_s: float) -> bool:
        """Whether it is a new best. A jutsu of one sign takes no time, and has none."""
        self._stored.load()
        time_s = round(time_s, 1)  # frames are a tenth of a second apart
        is_best = 0 < time_s < (self.of(signs) or math.inf)
        if is_best:
            self._stored.put(" ".join(signs), time_s)
        return is_best
