"""The dojo as a program of its own, with a daemon of its own if none runs."""

import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from jutsud.daemon.client import Client, NotRunningError
from jutsud.daemon.launch import python_command
from jutsud.errors import JutsudError
from jutsud.ui.application import start_application
from jutsud.ui.dojo.window import DojoWindow

_LEAVING_S = 10.0


def run_dojo(daemon_options: Sequence[str]) -> None:
    application = start_application()
    with _daemon(daemon_options):
        window = DojoWindow()
        window.present()
        application.exec()


def _is_running() -> bool:
    try:
        Client().close()
    except NotRunningError:
        return False
    return True


@contextmanager
def _daemon(options: Sequence[str]) -> Iterator[None]:
    if _is_running():
        if options:
            raise JutsudError(
                "jutsud is running, and the dojo uses its camera and table. "
                "Leave out --source and --config, or run `jutsud stop` first."
            )
        yield
        return
    command = [*python_command("jutsud"), "run", "--for-dojo", *options]
    quiet = subprocess.DEVNULL
    with (
        tempfile.TemporaryFile("w+", errors="replace") as said,
        subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=said) as daemon,
    ):
        try:
            while daemon.poll() is None and not _is_running():
                time.sleep(0.05)
            if daemon.poll() is None:
                yield
                # The window also closes when the daemon fails: let it say why.
                if not _is_running():
                    daemon.wait(_LEAVING_S)
            failed = bool(daemon.poll())
        finally:
            daemon.terminate()
        if failed:
            said.seek(0)
            raise JutsudError(said.read().strip() or "jutsud stopped. See `jutsud log`.")
