"""Which cameras there are, and which one the user means."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from jutsud.errors import JutsudError

# Only DirectShow sees virtual cameras such as OBS's.
_APIS = {"win32": [cv2.CAP_MSMF, cv2.CAP_DSHOW], "darwin": [cv2.CAP_AVFOUNDATION]}


class CameraError(JutsudError):
    """The camera is missing, busy, frozen or unplugged. Trying again may help."""


@dataclass(frozen=True, slots=True)
class Device:
    index: int  # what the user calls it
    name: str
    path: str
    api: int
    api_index: int  # what OpenCV calls it


def list_cameras() -> list[Device]:
    """No two have the same name."""
    devices: list[Device] = []
    for api in _APIS.get(sys.platform, [cv2.CAP_V4L2]):
        seen = {device.name for device in devices}
        for found in sorted(enumerate_cameras(api), key=lambda found: found.index):
            if found.name not in seen:
                index = len(devices) if seen else found.index
                devices.append(Device(index, found.name, found.path or "", api, found.index))
    names = [device.name for device in devices]
    return [
        replace(device, name=f"{device.name} #{device.index}")
        if names.count(device.name) > 1
        else device
        for device in devices
    ]


def find_camera(camera: str, devices: Sequence[Device]) -> Device:
    """By index, else by path or whole name, else by a part of the name, in any case."""
    if camera.isdecimal():
        matches = [device for device in devices if device.index == int(camera)]
    else:
        # /dev/v4l/by-id holds links whose names outlast a reboot.
        target = str(Path(camera).resolve()) if camera.startswith("/") else camera
        word = camera.casefold()
        matches = [
            device for device in devices if device.path == target or device.name.casefold() == word
        ] or [device for device in devices if word in device.name.casefold()]
    if matches:
        return matches[0]
    if not devices:
        raise CameraError("No camera found. Plug one in, or try `jutsud demo`, which needs none.")
    choices = ", ".join(f"{device.index} ({device.name})" for device in devices)
    raise CameraError(f"Camera {camera} is missing. Plug it in, or set `camera` to: {choices}.")
