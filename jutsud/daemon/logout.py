"""Ends the daemon with the desktop. Linux lets it live on after a logout, with the camera on."""

import logging
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Client
from pathlib import Path

from jutsud.actions.desktop import system_name
from jutsud.errors import JutsudError

log = logging.getLogger(__name__)


def call_at_logout(job: Callable[[], None]) -> None:
    wait = {"x11": _until_x11_ends, "wayland": _until_wayland_ends}.get(system_name())

    def watch(wait: Callable[[], None]) -> None:
        with suppress(JutsudError, OSError):  # a display that cannot be reached tells nothing
            wait()
            log.info("The desktop has gone")
            job()

    if wait:
        threading.Thread(target=watch, args=[wait], name="logout", daemon=True).start()


def _until_x11_ends() -> None:
    from jutsud.actions.x11.connection import GONE, connect

    display = connect()
    with suppress(*GONE):
        while True:
            display.next_event()


def _until_wayland_ends() -> None:
    folder, name = os.getenv("XDG_RUNTIME_DIR", ""), os.getenv("WAYLAND_DISPLAY", "wayland-0")
    with Client(str(Path(folder, name))) as compositor:
        compositor.poll(None)  # it says nothing to a client that asks nothing
