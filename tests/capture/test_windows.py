"""Wine has the Windows wheels and the registry, but no camera. One is faked for the fallback."""

import json
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from jutsud.capture import camera
from jutsud.capture.devices import Device
from jutsud.capture.frame import FrameRate
from tests.wine import wine  # noqa: F401

UNDER_WINE = r"""
import json, winreg
from jutsud import native
native.configure()
import cv2
from jutsud.capture import causes, devices, sources
from jutsud.capture.errors import CameraError

def missing():
    try:
        next(sources.read_source("no such camera"))
    except CameraError as error:
        return str(error)

def cause(consent):
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, causes._CONSENT_KEY + r"\NonPackaged") as key:
        winreg.SetValueEx(key, "Value", 0, winreg.REG_SZ, consent)
    return str(causes.why_no_picture(devices.Device(0, "C920", "", "", "", True, ()), False))

registry = cv2.videoio_registry
usable = [api for api in registry.getCameraBackends() if registry.hasBackend(api)]
print(json.dumps({
    "backends": {registry.getBackendName(api): api in usable for api in devices.BACKENDS},
    "files": registry.hasBackend(cv2.CAP_FFMPEG),
    "missing": missing(),
    "denied": cause("Deny"),
    "allowed": cause("Allow"),
}))
"""


def test_every_back_end_exists_and_the_privacy_switch_is_named(wine):  # noqa: F811
    found = json.loads(wine.run("-c", UNDER_WINE))
    assert found["backends"] == {"MSMF": True, "DSHOW": True}
    assert found["files"]
    assert "Plug" in found["missing"]  # both back ends were asked, on the feed's thread
    assert "Let desktop apps access your camera" in found["denied"]
    assert "another program" in found["allowed"]


@pytest.mark.parametrize("media_foundation_opens", [True, False])
def test_directshow_steps_in_where_media_foundation_gives_nothing(
    monkeypatch, media_foundation_opens
):
    story, failed_grabs, noise = [], [], np.random.default_rng(0)

    def open_capture(index, backend):
        works = backend == cv2.CAP_DSHOW
        story.append(f"open {index}")
        return SimpleNamespace(
            isOpened=lambda: works or media_foundation_opens,
            set=lambda *_: True,
            get=lambda _: 30,
            grab=lambda: works or failed_grabs.append(index),
            retrieve=lambda: (True, noise.integers(0, 255, (48, 64, 3), np.uint8)),
            release=lambda: story.append(f"release {index}"),
        )

    webcam = Device(0, "C920", "C920", "usb", "usb", True, ((cv2.CAP_MSMF, 0), (cv2.CAP_DSHOW, 1)))
    monkeypatch.setattr(camera, "list_cameras", lambda: [webcam])
    monkeypatch.setattr(cv2, "VideoCapture", open_capture)
    with closing(camera.read_camera("C920", FrameRate())) as frames:
        assert next(filter(None, frames)).camera == "C920"
    assert story == ["open 0", "release 0", "open 1", "release 1"]
    assert len(failed_grabs) == media_foundation_opens  # and not ten seconds of them
