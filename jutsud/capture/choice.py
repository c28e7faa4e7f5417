"""Which camera the user means, and which one that is after it has been plugged in again."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from jutsud import paths
from jutsud.atomic import write_atomically
from jutsud.capture.devices import Device
from jutsud.capture.errors import CameraError
from jutsud.errors import JutsudError

USB_RESET_S = 10.0  # how long the default camera may be gone before another takes its place


class CameraChoice:
    """Once it has found a camera it keeps to that one, whatever numbers the system hands out."""

    def __init__(self, wanted: str | None) -> None:
        """`wanted` is an index, a name or a path. None is the first real camera."""
        self._wanted = wanted
        self._chosen: Device | None = None
        self._twins_ports: set[str] = set()
        self._missing_since: float | None = None

    def find(self, devices: Sequence[Device]) -> Device:
        if self._chosen is None:
            device = _look_up(self._wanted, devices)
        elif found := self._find_again(self._chosen, devices):
            device = found
        else:
            return self._substitute(self._chosen, devices)
        if device.real or self._wanted:  # else it gives way to a webcam that comes later
            self._chosen, self._missing_since = device, None
            ports = {other.port for other in devices if other.model == device.model}
            self._twins_ports = ports - {device.port}
        return device

    def _find_again(self, chosen: Device, devices: Sequence[Device]) -> Device | None:
        """In the same port, or else in a new one. Its twin, which was there before, is not it."""
        alike = [
            device
            for device in devices
            if device.model == chosen.model and device.port not in self._twins_ports
        ]
        return min(alike, key=lambda d: (d.port != chosen.port, d != chosen), default=None)

    def _substitute(self, chosen: Device, devices: Sequence[Device]) -> Device:
        now = time.monotonic()
        if self._missing_since is None:
            self._missing_since = now
        real = [device for device in devices if device.real]
        if self._wanted is None and real and now - self._missing_since > USB_RESET_S:
            return real[0]
        raise CameraError(f"{chosen.name} was unplugged. Plug it in again.")


def _look_up(wanted: str | None, devices: Sequence[Device]) -> Device:
    if not devices:
        raise CameraError("No camera found. Plug one in, or try `jutsud demo`, which needs none.")
    webcams = [device for device in devices if device.real] or devices
    if wanted is None:
        return webcams[0]
    matches = _matches(wanted, devices)
    if wanted == "0" and (device := _camera_zero(matches, webcams)):
        return device
    if matches:
        return matches[0]
    choices = ", ".join(f"{device.index} ({device.name})" for device in devices)
    raise CameraError(f"Camera {wanted} is missing. Plug it in, or set `camera` to: {choices}.")


def _matches(wanted: str, devices: Sequence[Device]) -> list[Device]:
    """By index, else by path or whole name, else by a part of the name, in any case."""
    if wanted.isdecimal():
        return [device for device in devices if str(device.index) == (wanted.lstrip("0") or "0")]
    # /dev/v4l/by-id holds links whose names outlast a reboot.
    path = str(Path(wanted).resolve()) if Path(wanted).is_absolute() else wanted
    word = wanted.casefold()
    return [
        device
        for device in devices
        if device.path in (wanted, path) or device.name.casefold() == word
    ] or [device for device in devices if word in device.name.casefold()]


def _camera_zero(matches: Sequence[Device], webcams: Sequence[Device]) -> Device | None:
    """Older starter tables say `camera: 0`, also where the only camera is /dev/video2.

    The only camera stands in for a missing 0, unless another model has been number 0 here:
    then the user may have meant that one.
    """
    note = paths.state_dir() / "camera-0.txt"
    try:
        last_model = note.read_bytes()
    except OSError:
        last_model = None
    if matches:
        if matches[0].model.encode() != last_model:
            with suppress(JutsudError):
                write_atomically(note, matches[0].model.encode())
        return matches[0]
    if len(webcams) == 1 and last_model in (None, webcams[0].model.encode()):
        return webcams[0]
    return None
