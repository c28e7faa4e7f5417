"""Starts programs, opens links and calls webhooks, without ever waiting for one."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

from jutsud.actions import request
from jutsud.errors import JutsudError
from jutsud.table.files import find_program
from jutsud.table.model import Request
from jutsud.table.spelling import without_link

MAX_RUNNING = 64


class Launcher(Protocol):
    def run(self, argv: Sequence[str], on_failure: Callable[[str], None]) -> None: ...

    def open(self, target: str, on_failure: Callable[[str], None]) -> None: ...

    def request(self, step: Request, on_failure: Callable[[str], None]) -> None: ...


class Programs:
    """Each program has a thread, which starts it, sleeps until it ends and reaps it."""

    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(MAX_RUNNING)

    def run(self, argv: Sequence[str], on_failure: Callable[[str], None]) -> None:
        self._start(without_link(argv[0]), lambda: _run(argv), on_failure)

    def open(self, target: str, on_failure: Callable[[str], None]) -> None:
        self._start(without_secrets(target), lambda: _open(target), on_failure)

    def request(self, step: Request, on_failure: Callable[[str], None]) -> None:
        request.send(step, on_failure)

    def _start(self, name: str, job: Callable[[], None], on_failure: Callable[[str], None]) -> None:
        def attend() -> None:
            try:
                job()
            except (JutsudError, OSError, ValueError, RuntimeError) as error:
                on_failure(f"{name}: {getattr(error, 'strerror', None) or error}")
            finally:
                self._places.release()

        if self._places.acquire(blocking=False):
            threading.Thread(target=attend, name="program", daemon=True).start()
        else:
            on_failure(f"{name}: not started, as {MAX_RUNNING} programs are still running")


def without_secrets(target: str) -> str:
    """What a message may call the target of `open`: any other part of a link may be a token."""
    with suppress(ValueError):
        link = urlsplit(target)
        if link.scheme in ("http", "https") and link.hostname:
            return f"a link to {link.hostname}"
    return "a link or file"


def _run(argv: Sequence[str]) -> None:
    if (program := find_program(argv[0])) is None:
        raise JutsudError("no such program; give its full path in the table")
    nothing = subprocess.DEVNULL  # standard output may be carrying JSON
    status = subprocess.call(
        [str(Path(program).absolute()), *argv[1:]],
        stdin=nothing,
        stdout=nothing,
        stderr=nothing,
        cwd=Path.home(),
        # Ctrl+C on jutsud must not end the game that it started.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # it would take the focus
    )
    if status != 0:
        raise JutsudError(f"{Path(program).name} ended with status {status}")


def _open(target: str) -> None:
    # Not through Path, which would squeeze the // of a link.
    target = os.path.expanduser(target)  # noqa: PTH111
    if sys.platform == "win32":
        os.startfile(target, cwd=Path.home())
        return
    opener = "open" if sys.platform == "darwin" else "xdg-open"
    if not shutil.which(opener):
        raise JutsudError(f"{opener} is missing; install xdg-utils")
    _run([opener, f"./{target}" if target.startswith("-") else target])
