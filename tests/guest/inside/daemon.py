"""`jutsud run` as a process of its own, and what the kernel hears of its keys."""

import select
import signal
import subprocess
import sys
from contextlib import suppress

import evdev
from evdev import ecodes

from jutsud.daemon.client import Client, NotRunningError
from tests.guest.inside.waiting import eventually


class Daemon:
    def __init__(self, home, table):
        """With no table it writes itself the starter."""
        if table:
            (home / "jutsus.yaml").write_text(table)
        self._log_file, self._log_read = home / "terminal.log", 0
        with self._log_file.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "jutsud", "run", "--no-ui"],
                stdout=log,
                stderr=log,
            )

    @property
    def log(self):
        return self._log_file.read_text()

    def says(self, text):
        """Waits for it among the lines that come after the last one waited for."""

        def said():
            assert self.process.poll() is None, "the daemon has ended"
            return self.log.find(text, self._log_read) + 1

        self._log_read = eventually(said)

    def ask(self, command):
        with Client() as client:
            return getattr(client, command)()

    def reaches(self, state):
        def status():
            assert self.process.poll() is None, "the daemon has ended"
            with suppress(NotRunningError):
                return (now := self.ask("status")).state == state and now

        return eventually(status)

    def stop(self):
        self.process.terminate()
        self.process.send_signal(signal.SIGCONT)
        self.process.wait(30)


class Keys:
    """Reads a uinput device, as the desktop would."""

    def __init__(self, name="jutsud", alone=False):
        """`alone` keeps the events from everyone else."""

        def find():
            devices = map(evdev.InputDevice, evdev.list_devices())
            return next((device for device in devices if device.name == name), None)

        self._device, self._events = eventually(find), []
        if alone:
            self._device.grab()

    @property
    def down(self):
        """What the kernel holds to be down. Asking drops the events that are not yet read."""
        try:
            return self._device.active_keys()
        except OSError:  # the device has gone, and the kernel has released its keys
            return []

    @property
    def events(self):
        """Such as ["+KEY_2", "-KEY_2"]."""
        with suppress(OSError):  # the device has gone
            while select.select([self._device], [], [], 0)[0]:
                self._events += [
                    "-+"[event.value] + _name(event.code)
                    for event in self._device.read()
                    if event.type == ecodes.EV_KEY and event.value < 2
                ]
        return self._events

    def are(self, *expected):
        """Waits for exactly these events, and forgets them."""
        eventually(lambda: len(self.events) >= len(expected))
        assert self.take() == list(expected)

    def take(self):
        events, self._events = self.events, []
        return events


def _name(code):
    names = ecodes.keys[code]
    return names if isinstance(names, str) else names[0]
