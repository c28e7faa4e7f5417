"""Starting jutsud's own processes: the daemon in the background, and the UI."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from jutsud import native, paths
from jutsud.daemon.client import Client, NotRunningError
from jutsud.daemon.instance import ends_within
from jutsud.daemon.protocol import Status
from jutsud.errors import JutsudError

log = logging.getLogger(__name__)

RUN_DAEMON = ("run", "--service")
OPEN_WINDOW = ("app",)

_START_TIMEOUT_S = 60.0
_FIRST_FRAME_TIMEOUT_S = 10.0
_STOP_TIMEOUT_S = 20.0
_UI_STARTS = 4
_UI_RESTART_S = 2.0


def python_command(module: str) -> list[str]:
    python = Path(sys.executable)
    if sys.platform == "win32":
        python = python.with_name("pythonw.exe")  # opens no console window
    return [str(python), "-P", "-m", module]  # -P: import nothing from the working folder


def jutsud_command() -> list[str]:
    """Without a subcommand. It names JUTSUD_HOME, which a login would not know."""
    home = ["--home", str(paths.state_dir())] if os.environ.get("JUTSUD_HOME") else []
    return [*python_command("jutsud"), *home]


def start_in_background(options: Sequence[str]) -> Status:
    """Returns once the daemon watches, or knows why it cannot. One that was quicker counts too."""
    native.forget_thread_limits()  # or the daemon would take them for the user's, and pass them on
    complaints = paths.state_dir() / "stderr.txt"
    complaints.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with complaints.open("wb") as stderr:
        daemon = subprocess.Popen(
            [*jutsud_command(), *RUN_DAEMON, *options],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            cwd=Path.home(),  # or it would keep this folder from being removed or unmounted
            start_new_session=True,
        )

    def is_running() -> bool:
        # At login or after an upgrade, another may hold the lock and still be loading.
        return daemon.poll() is None or not ends_within(0)

    deadline = time.monotonic() + _START_TIMEOUT_S
    status = None
    while is_running() and time.monotonic() < deadline:
        with suppress(NotRunningError), Client() as client:
            status = client.status()
            if status.state != "starting":
                return status
            deadline = min(deadline, time.monotonic() + _FIRST_FRAME_TIMEOUT_S)
        time.sleep(0.05)
    if status is not None and is_running():
        return status
    said = complaints.read_text(errors="replace").strip()
    raise JutsudError(said or "jutsud did not stay running. See `jutsud log`.")


def stop_daemon() -> bool:
    """Returns once it is gone, also one that was still starting. False if there was none."""
    if ends_within(0):
        return False
    deadline = time.monotonic() + _STOP_TIMEOUT_S
    while time.monotonic() < deadline:
        with suppress(NotRunningError), Client() as client:
            client.quit()
        if ends_within(0.5):
            return True
    raise JutsudError("jutsud does not stop. End its process: its keys come up by themselves.")


def has_desktop() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY"]))


@contextmanager
def running_ui(command: Sequence[str], ready: threading.Event) -> Iterator[None]:
    """Starts it once `ready`, and a few times more if it crashes. It leaves if the daemon dies."""
    leaving = threading.Event()
    starting = threading.Lock()
    started: list[subprocess.Popen[bytes]] = []

    def keep_up() -> None:
        ready.wait()  # loading Qt would hold up the first frame
        for _ in range(_UI_STARTS):
            with starting:
                if leaving.is_set():
                    return
                # In its own session, so that Ctrl+C is the daemon's alone to answer.
                quiet = subprocess.DEVNULL
                ui = subprocess.Popen(
                    command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
                )
                started.append(ui)
            if ui.wait() == 0 or leaving.is_set():
                return
            log.warning("The tray stopped (code %d). Casting goes on.", ui.returncode)
            leaving.wait(_UI_RESTART_S)
        log.warning("Going on with no tray. `python -m jutsud.ui` shows why it fails.")

    keeper = threading.Thread(target=keep_up, name="ui", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        with starting:
            leaving.set()
        for ui in started:
            ui.terminate()
        if started:
            keeper.join(_UI_RESTART_S)
