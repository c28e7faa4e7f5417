"""The daemon's log: a few rotating files, and the terminal when it runs in one."""

import logging
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jutsud import paths
from jutsud.errors import JutsudError
from jutsud.table.problems import TableError
from jutsud.text import printable, printable_lines

MOST_BYTES = 1_000_000
OLD_FILES = 2
# For `extra=`: the record may quote the table, and with it text that a jutsu types.
TERMINAL_ONLY = {"terminal_only": True}
_FOLLOW_PERIOD_S = 0.2


class _OneLine(logging.Formatter):
    """No name from a table, or of a window or camera, can forge a line or steer a terminal."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return printable(super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        return printable_lines(super().format(record))  # with its traceback


def log_file() -> Path:
    return paths.state_dir() / "jutsud.log"


@contextmanager
def logging_to_file(terminal: bool) -> Iterator[None]:
    """What ends the block is logged too: a service has nowhere else to say it."""
    from logging.handlers import RotatingFileHandler

    logging.raiseExceptions = False  # a full disk loses lines, and nothing else
    file = RotatingFileHandler(log_file(), "a", MOST_BYTES, OLD_FILES, "utf-8")
    file.errors = "backslashreplace"
    file.setFormatter(_OneLine("%(asctime)s %(levelname)s %(message)s"))
    file.addFilter(lambda record: not hasattr(record, "terminal_only"))
    screen = logging.StreamHandler()
    screen.setFormatter(_OneLine("%(asctime)s %(message)s", "%H:%M:%S"))
    screen.addFilter(lambda record: not record.exc_info)  # a traceback is for the bug report
    logging.basicConfig(handlers=[file, screen] if terminal else [file], force=True)
    logging.getLogger("jutsud").setLevel(logging.INFO)
    try:
        yield
    except (JutsudError, OSError) as error:
        cause = "the table has errors" if isinstance(error, TableError) else error
        # To the file alone, as the command line prints it.
        file.handle(logging.makeLogRecord({"levelname": "ERROR", "msg": f"Stopped: {cause}"}))
        raise
    finally:
        logging.root.removeHandler(file)
        with suppress(OSError):
            file.close()


def reopen_log() -> None:
    """The next line goes to whatever file has the log's name by then."""
    for handler in logging.root.handlers:
        if isinstance(handler, logging.FileHandler):
            with suppress(OSError):
                handler.close()


def last_lines(count: int) -> list[str]:
    """Reaches back into the older files."""
    lines: deque[str] = deque(maxlen=count)
    for file in sorted(paths.state_dir().glob(f"{log_file().name}*"), reverse=True):
        lines.extend(file.read_text("utf-8", "replace").splitlines())
    return list(lines)


def follow() -> Iterator[str]:
    """New text, for ever. The file is never kept open: Windows could not rotate it."""
    done = _size()
    while True:
        time.sleep(_FOLLOW_PERIOD_S)
        if (size := _size()) < done:
            done = 0
        if size > done:
            with log_file().open("rb") as file:
                file.seek(done)
                text = file.read()
            done += len(text)
            yield text.decode("utf-8", "replace")


def _size() -> int:
    try:
        return log_file().stat().st_size
    except FileNotFoundError:
        return 0
