"""sway with no screen, reading the kernel's input devices, and wev as its only window."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.guest.inside.waiting import eventually

WIDTH, HEIGHT = 320, 240
_HEADLESS = {
    "WLR_BACKENDS": "headless,libinput",
    "WLR_RENDERER": "pixman",
    "WLR_LIBINPUT_NO_DEVICES": "1",
    "LIBSEAT_BACKEND": "builtin",
    "SEATD_VTBOUND": "0",
}


@contextmanager
def running(command, log, environment=(), **options):
    with log.open("w") as file:
        process = subprocess.Popen(
            command, env=os.environ | dict(environment), stdout=file, stderr=file, **options
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()
        print(f"--- {log.name}\n{log.read_text()[-3000:]}")


@contextmanager
def sway(settings):
    """Yields the environment of its clients. It runs as an ordinary user, as it must."""
    folder = Path(tempfile.mkdtemp())
    shutil.chown(folder, "nobody")
    config = ["xwayland disable", "default_border none", f"output * mode {WIDTH}x{HEIGHT}"]
    (folder / "config").write_text("\n".join([*config, *settings]))
    desktop = {"XDG_RUNTIME_DIR": str(folder), "SWAYSOCK": str(folder / "sway.sock")}
    (folder / "fonts.conf").write_text("<fontconfig/>")  # looking through fonts takes seconds
    environment = _HEADLESS | desktop | {"FONTCONFIG_FILE": str(folder / "fonts.conf")}
    command = ["sway", "--config", folder / "config"]
    with running(command, folder / "sway.log", environment, user="nobody", group="input"):
        # It overlooks a device that is made while it starts.
        ask = ["swaymsg", "--quiet", "--socket", desktop["SWAYSOCK"], "--type", "get_version"]
        eventually(lambda: subprocess.run(ask).returncode == 0)
        yield desktop | {"WAYLAND_DISPLAY": "wayland-1"}


def await_device(name):
    """Until sway has taken it up."""
    ask = ["swaymsg", "--raw", "--type", "get_inputs"]
    eventually(lambda: f'"name": "{name}"' in subprocess.check_output(ask, text=True))


class Window:
    """What wev has been sent."""

    def __init__(self, log):
        self._log = log

    def find(self, pattern):
        return re.findall(pattern, self._log.read_text())

    @property
    def keysyms(self):
        return self.find(r"state: 1 \(pressed\)\s+sym: (\S+)")

    @property
    def text(self):
        return "".join(self.find(r"state: 1 \(pressed\)\s+sym: .*utf8: '(.*)'"))

    @property
    def buttons(self):
        """Such as "+left -left"."""
        events = self.find(r"button: \d+ \((\w+)\), state: (\d)")
        return " ".join("-+"[int(down)] + name for name, down in events)

    @property
    def pointer(self):
        places = self.find(r"(?:motion|enter): .*x, y: ([\d.]+), ([\d.]+)")
        return tuple(map(float, places[-1])) if places else None


@contextmanager
def window(home):
    await_device("jutsud")
    with running(["stdbuf", "-oL", "wev"], home / "wev.log"):
        shown = Window(home / "wev.log")
        eventually(lambda: shown.find(r"wl_keyboard\] enter"))
        yield shown
