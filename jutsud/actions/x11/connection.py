"""Connections to the X server. Each is used by one thread only."""

import os
import select
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from typing import Any

from Xlib import error
from Xlib.display import Display

from jutsud.actions.finding import UnavailableError

GONE = (error.ConnectionClosedError, OSError)
_FIX = "start jutsud from your desktop session, or try it with --dry-run"


def connect(*extensions: str) -> Any:
    name = os.environ.get("DISPLAY")
    if not name:
        raise UnavailableError("there is no display to send keys to (DISPLAY is not set)", _FIX)
    try:
        with redirect_stdout(sys.stderr):  # it prints warnings, and stdout may be carrying JSON
            display = Display(name)
    except (error.DisplayError, OverflowError, *GONE) as cause:
        raise UnavailableError(f"cannot open the display {name}", _FIX) from cause
    for extension in extensions:
        if not display.query_extension(extension):
            disconnect(display)
            raise UnavailableError(
                f"the display {name} lacks the {extension} extension",
                "enable it in the X server's configuration",
            )
    # Windows vanish between two requests. The default is to print each such error.
    display.set_error_handler(lambda *_: None)
    return display


def disconnect(display: Any) -> None:
    with suppress(*GONE):
        display.close()


class EventThread:
    """Hands a connection's events to a function, and is asleep in between."""

    def __init__(self, display: Any, on_event: Callable[[Any], None]) -> None:
        self._display = display
        self._on_event = on_event
        self._stopped, self._stopper = socket.socketpair()
        self._thread = threading.Thread(target=self._read, name="x11 events", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopper.close()
        self._thread.join()

    def _read(self) -> None:
        with self._stopped, suppress(*GONE):
            while True:
                while self._display.pending_events():
                    self._on_event(self._display.next_event())
                if self._stopped in select.select([self._display, self._stopped], [], [])[0]:
                    return
