"""The table and the models that it calls for: loaded together, and kept if a reload fails."""

import logging
from collections.abc import Callable
from pathlib import Path

from jutsud import paths
from jutsud.daemon.logs import TERMINAL_ONLY
from jutsud.errors import JutsudError
from jutsud.learn.store import calibrated_signs, lost_signs, taught_signs
from jutsud.table.loading import load_table
from jutsud.table.model import Table
from jutsud.table.problems import TableError
from jutsud.vision.pipeline import Vision

log = logging.getLogger(__name__)


def read_table(path: Path, also_taught: tuple[str, ...] = ()) -> Table:
    """Warns of the jutsus that are left out for want of a taught sign."""
    table = load_table(path, taught_signs() + also_taught, lost_signs())
    for line in (table.missing_notice() or "").splitlines():
        log.warning("%s", line)
    return table


def camera_of(table: Table) -> str | None:
    """As a source: None is the first real camera."""
    camera = table.settings.camera
    return None if camera is None else str(camera)


class Setup:
    def __init__(self, path: Path, load_vision: Callable[[Path], Vision]) -> None:
        self.path = path
        self.table = Table()
        self.vision: Vision | None = None  # until a load succeeds
        self.calibrated: tuple[str, ...] = ()
        self.error: str | None = None
        self._load_vision = load_vision

    @property
    def models(self) -> Path:
        return self.table.settings.models or paths.MODELS

    def load(self) -> None:
        table = read_table(self.path)
        models = table.settings.models or paths.MODELS
        if self.vision is None or models != self.models:
            self.vision = self._load_vision(models)
        self.calibrated = calibrated_signs()
        self.table, self.error = table, None

    def reload(self) -> None:
        """A failure is left in `error`."""
        try:
            self.load()
        except TableError as error:
            self.error = str(error)
            lines = ", ".join(dict.fromkeys(str(problem.line) for problem in error.problems))
            log.error("Refused %s: errors at line %s. `jutsud check` names them.", self.path, lines)
            for line in self.error.splitlines():
                log.error("%s", line, extra=TERMINAL_ONLY)
        except JutsudError as error:
            self.error = str(error)
            log.error("%s", error)
        else:
            log.info("Loaded %s", self.path)

    def relearn(self) -> None:
        """Also reloads. The networks stay: loading them anew leaves the heap 30 MB larger."""
        from jutsud.learn.cache import current_adapter

        if self.vision is not None:
            self.vision.adapter = current_adapter(self.vision, self.models)
        self.reload()
