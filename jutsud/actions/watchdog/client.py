"""The daemon's end of the watchdog. Only the performer's thread calls it."""

import json
import logging
import math
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from jutsud.actions.backend import Switch
from jutsud.actions.pad import Tilt
from jutsud.errors import JutsudError

log = logging.getLogger(__name__)

TIMEOUT_S = 0.7  # without a message while something is down; keys are to be up within a second
_HEARTBEAT_S = 0.1
_RESTART_INTERVAL_S = 2.0
_EXIT_TIMEOUT_S = 1.0


class Watchdog:
    """Also the pad, which the watchdog's process owns."""

    def __init__(self, system: str, note: Path, descriptor: int | None) -> None:
        self._descriptors = [] if descriptor is None else [descriptor]
        module = "jutsud.actions.watchdog.process"
        self._command = [sys.executable, "-P", "-m", module, system, str(note), str(TIMEOUT_S)]
        self._command += map(str, self._descriptors)
        self._down: list[Switch] = []
        self._pad_pressed: set[int | str] = set()
        self._tilts: dict[str, Tilt] = {}
        self._plugged = False
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = -math.inf
        self._timeout_at = math.inf
        self._lapsed = False
        self._start()

    def note(self, down: list[Switch]) -> None:
        """What to release if no more is heard from us."""
        if down != self._down:
            self._down = down
            self._send_state()

    def heartbeat(self) -> bool:
        """Call often while anything is down. False if the watchdog has let go of it meanwhile."""
        if time.monotonic() > self._timeout_at - TIMEOUT_S + _HEARTBEAT_S:
            self._send_state()
        lapsed, self._lapsed = self._lapsed, False
        return not lapsed

    def plug(self, wanted: bool) -> None:
        running = self._process and self._process.poll() is None
        if wanted == self._plugged and (running or not wanted):
            return
        self._plugged = False
        answer = b""
        if self._write({"plug": wanted}) and self._process and self._process.stdout:
            answer = self._process.stdout.readline()
        refusal = json.loads(answer) if answer else "the pad's process has stopped"
        if refusal and wanted:
            raise JutsudError(refusal)
        self._plugged = wanted

    def send(self, switch: Switch, down: bool) -> None:
        (self._pad_pressed.add if down else self._pad_pressed.discard)(switch.code)
        self._send_state()

    def tilt(self, stick: str, right: float, up: float) -> None:
        self._tilts[stick] = right, up
        self._send_state()

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(subprocess.TimeoutExpired):  # it ends by itself, however late
                process.communicate(timeout=_EXIT_TIMEOUT_S)

    def _send_state(self) -> None:
        now = time.monotonic()
        if now > self._timeout_at:
            self._lapsed = True
            self._pad_pressed.clear()  # or this message would press them again
            self._tilts.clear()
        self._write({"down": self._down, "pad": sorted(self._pad_pressed), "tilts": self._tilts})
        active = self._down or self._pad_pressed or any(map(any, self._tilts.values()))
        self._timeout_at = now + TIMEOUT_S if active else math.inf

    def _write(self, message: dict[str, object]) -> bool:
        """Starts another watchdog if this one has ended, or has stopped reading."""
        line = json.dumps(message).encode() + b"\n"
        while self._process or self._start():
            assert self._process and self._process.stdin
            with suppress(OSError):
                if self._process.stdin.write(line) == len(line):
                    return True
            log.warning("The process that releases keys after a crash has stopped")
            self._process.kill()
            self.close()
            self._plugged = False
            self._lapsed |= self._timeout_at < math.inf  # the next one releases what is noted
        return False

    def _start(self) -> bool:
        if time.monotonic() < self._started_at + _RESTART_INTERVAL_S:
            return False
        self._started_at = time.monotonic()
        try:
            self._process = subprocess.Popen(
                self._command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                pass_fds=self._descriptors,
                # Out of reach of what is sent to the daemon's process group or console.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            log.warning("Cannot start the process that releases keys after a crash: %s", error)
            return False
        if sys.platform != "win32" and self._process.stdin:
            os.set_blocking(self._process.stdin.fileno(), False)
        return True
