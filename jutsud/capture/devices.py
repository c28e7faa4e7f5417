"""Which cameras there are, and which of them are real."""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from jutsud.capture import macos

# In order of preference. Only DirectShow sees most virtual cameras, such as OBS's.
BACKENDS = {"win32": [cv2.CAP_MSMF, cv2.CAP_DSHOW], "darwin": [cv2.CAP_AVFOUNDATION]}.get(
    sys.platform, [cv2.CAP_V4L2]
)

_NOT_A_WEBCAM = re.compile(
    r"virtual|\b(obs|ndi|camo|iphone|ipad|ir|hd60|hdmi)\b|infra-?red|capture card|game capture"
    r"|live gamer|desk view|droidcam|epoccam|iriun|manycam|xsplit|snap camera|nvidia broadcast",
    re.IGNORECASE,
)
_WINDOWS_SOFTWARE_DEVICES = ("\\\\?\\swd#", "\\\\?\\root#")


@dataclass(frozen=True, slots=True)
class Device:
    index: int  # what the user calls it
    name: str  # no two have the same
    model: str  # the name that the system gives it
    path: str
    port: str  # where it is plugged in: unlike its index, this outlasts a USB reset
    real: bool  # a webcam: not a program, a phone, a capture card or an infra-red sensor
    backends: tuple[tuple[int, int], ...]  # OpenCV's back end and its index there, best first


def list_cameras() -> list[Device]:
    devices: list[Device] = []
    for backend in filter(cv2.videoio_registry.hasBackend, BACKENDS):
        unpaired = list(devices)  # listed by a back end before this one
        is_first = not devices
        for found in sorted(enumerate_cameras(backend), key=lambda found: found.index):
            path, route = found.path or "", (backend, found.index)
            port = _port(path)
            if alike := [old for old in unpaired if old.model == found.name]:
                same = next((old for old in alike if old.port == port), alike[0])
                unpaired.remove(same)
                devices[same.index] = replace(same, backends=(*same.backends, route))
            else:
                index = found.index if is_first else len(devices)
                real = _is_hardware(path, port) and not _NOT_A_WEBCAM.search(found.name)
                devices.append(Device(index, found.name, found.name, path, port, real, (route,)))
    models = [device.model for device in devices]
    return [
        replace(device, name=f"{device.model} #{device.index}")
        if models.count(device.model) > 1
        else device
        for device in devices
    ]


def _port(path: str) -> str:
    if path.startswith("/dev/"):
        hardware = Path("/sys/class/video4linux", Path(path).name, "device")
        return str(hardware.resolve()) if hardware.exists() else ""
    return path.casefold().partition("#{")[0]  # on Windows the rest differs between back ends


def _is_hardware(path: str, port: str) -> bool:
    if sys.platform == "darwin":
        return macos.is_webcam(path)
    return bool(port) and not port.startswith(_WINDOWS_SOFTWARE_DEVICES)
