"""A daemon of the window's own, which presses nothing and ends with it."""

import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress

from jutsud.daemon.client import Client, NotRunningError
from jutsud.daemon.launch import python_command
from jutsud.errors import JutsudError

_POLL_INTERVAL_S = 0.05
_LEAVING_S = 10.0


def is_daemon_running() -> bool:
    try:
        Client().close()
    except NotRunningError:
        return False
    return True


class PracticeDaemon:
    def __init__(self, options: Sequence[str]) -> None:
        """Returns once it answers. Raises JutsudError with the reason why it cannot start."""
        command = [*python_command("jutsud"), "run", "--for-dojo", *options]
        quiet = subprocess.DEVNULL
        self._said = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        self._process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=self._said)
        while self._process.poll() is None and not is_daemon_running():
            time.sleep(_POLL_INTERVAL_S)
        if self._process.poll():
            self.stop()

    def stop(self) -> None:
        """Raises JutsudError if it had failed by itself."""
        if not is_daemon_running():
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_LEAVING_S)  # let it say why
        has_failed = bool(self._process.poll())
        self._process.terminate()
        self._process.wait()
        with self._said:
            self._said.seek(0)
            if has_failed:
                raise JutsudError(self._said.read().strip() or "jutsud stopped. See `jutsud log`.")
