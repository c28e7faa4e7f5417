"""Run by the installer with the installed Python, so that its files can be replaced or removed."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

DAEMON_WAS_RUNNING = 10  # setup.nsi then starts the new one
_GRACE_S = 5


def _is_ours(process: psutil.Process) -> bool:
    try:
        program = Path(process.cmdline()[0])  # exe() would be plainer, but fails under Wine 8
        return program.is_absolute() and program.parent.samefile(Path(sys.executable).parent)
    except (psutil.Error, OSError, IndexError):  # the system's own processes tell nothing
        return False


def main() -> int:
    was_running = False
    with suppress(Exception):  # a damaged jutsud must still be replaceable
        from jutsud.daemon.launch import stop_daemon

        was_running = stop_daemon()  # which releases the keys
    with suppress(Exception):
        from jutsud.ui.single import close_window

        close_window()
    ours = [p for p in psutil.process_iter() if _is_ours(p) and p.pid != os.getpid()]
    for process in psutil.wait_procs(ours, _GRACE_S)[1]:
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(ours, _GRACE_S)
    return DAEMON_WAS_RUNNING if was_running else 0


if __name__ == "__main__":
    sys.exit(main())
