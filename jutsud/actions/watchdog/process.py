"""The watchdog itself. It imports little, as it lives as long as the daemon.

Each line of its input is JSON: either all that is down, or an order to plug the pad in or out,
which it answers with a line. It owns the pad, as Windows lets no other process reach one.
"""

import json
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import Any

from jutsud.actions.backend import Sender, Switch
from jutsud.actions.pad import PadDevice, PadReport, open_pad_device, pad_report
from jutsud.actions.priority import raise_thread_priority
from jutsud.actions.watchdog.down_note import DownNote
from jutsud.errors import JutsudError


class _Releaser:
    def __init__(self, system: str, sender: Sender, note: DownNote, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        self._system = system
        self._sender = sender
        self._note = note
        self._down = note.read()
        self._pad: PadDevice | None = None
        self._report = PadReport()

    def run(self, lines: SimpleQueue[bytes]) -> None:
        self._release()  # what an earlier watchdog left, if it was killed with its daemon
        try:
            while line := self._next(lines):
                self._obey(json.loads(line))
        finally:
            self._release()

    def _next(self, lines: SimpleQueue[bytes]) -> bytes:
        if self._down or self._report.pressed or any(map(any, self._report[1:])):
            with suppress(Empty):
                return lines.get(timeout=self._timeout_s)
            self._release()
        return lines.get()

    def _obey(self, message: dict[str, Any]) -> None:
        if "plug" in message:
            print(json.dumps(self._plug(message["plug"])), flush=True)
            return
        self._set_pad(pad_report(message["pad"], message["tilts"]))
        self._set_down([Switch(*switch) for switch in message["down"]])

    def _plug(self, wanted: bool) -> str | None:
        """Why it failed, if it did."""
        if self._pad and not wanted:
            self._pad.close()
            self._pad, self._report = None, PadReport()
        elif wanted and not self._pad:
            try:
                self._pad = open_pad_device(self._system)
            except JutsudError as error:
                return str(error)
        return None

    def _release(self) -> None:
        for switch in reversed(self._down):
            with suppress(Exception):  # one that fails must not keep the others down
                self._sender.send(switch, False)
        self._set_down([])
        self._set_pad(PadReport())

    def _set_down(self, down: list[Switch]) -> None:
        if down != self._down:
            self._down = down
            self._note.write(down)

    def _set_pad(self, report: PadReport) -> None:
        if self._pad and report != self._report:
            self._report = report
            self._pad.report(report)


def _read(lines: SimpleQueue[bytes]) -> None:
    """On a thread, as Windows cannot wait for a pipe with a timeout."""
    with suppress(OSError):
        for line in sys.stdin.buffer:
            lines.put(line)
    lines.put(b"")


def main(system: str, note: str, timeout_s: str, descriptor: str | None = None) -> None:
    # A logout or a service manager signals both processes. This one ends when its input does.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    raise_thread_priority()
    open_sender = import_module(f"jutsud.actions.{system}.sender").open_sender
    sender = open_sender(int(descriptor) if descriptor else None)
    releaser = _Releaser(system, sender, DownNote(note), float(timeout_s))
    lines: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read, args=[lines], daemon=True).start()
    releaser.run(lines)


if __name__ == "__main__":
    main(*sys.argv[1:])
