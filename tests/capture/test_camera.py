"""Against a fake at OpenCV's edge, on a fake clock."""

from itertools import islice
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from jutsud.capture import camera, devices
from jutsud.capture.devices import CameraError, Device, find_camera


class Webcam:
    """30 FPS with a driver's queue of four. A frame's pixels hold its number."""

    def __init__(self, path):
        self.path = path
        self.now = self.slept_s = 0.0
        self.number = self.decoded = 0
        self.plugged_in = self.opens = self.sends = True
        self.frozen = self.released = False
        self.mode = {}

    def isOpened(self):
        return self.opens

    def set(self, setting, value):
        self.mode[setting] = value

    def grab(self):
        self.now += self.slept_s
        if not self.sends:
            return False
        self.number = max(self.number + 1, int(self.now * 30) - 3)
        self.now = max(self.now, self.number / 30)
        return True

    def retrieve(self):
        self.decoded += 1
        return True, np.full((4, 4, 3), 0 if self.frozen else self.number % 256, np.uint8)

    def release(self):
        self.released = True

    def sleep(self, seconds):
        self.now += seconds

    def enumerate(self, api):
        return [SimpleNamespace(index=0, name="Byakugan", path=self.path)] * self.plugged_in


@pytest.fixture
def webcam(monkeypatch, tmp_path):
    (tmp_path / "video0").touch()
    fake = Webcam(str(tmp_path / "video0"))
    clock = SimpleNamespace(monotonic=lambda: fake.now, time=lambda: fake.now, sleep=fake.sleep)
    monkeypatch.setattr(camera, "time", clock)
    monkeypatch.setattr(cv2, "VideoCapture", lambda index, api: fake)
    monkeypatch.setattr(devices, "enumerate_cameras", fake.enumerate)
    return fake


def test_ten_fresh_frames_a_second_and_no_others_decoded(webcam):
    frames = camera.read_camera("0")
    taken = list(islice(frames, 50))
    assert np.diff([frame.t for frame in taken]) == pytest.approx(0.1, abs=0.001)
    assert [frame.image[0, 0, 0] for frame in taken] == [round(frame.t * 30) for frame in taken]
    assert webcam.decoded == 51
    assert webcam.mode[cv2.CAP_PROP_FRAME_WIDTH] == 640
    frames.close()
    assert webcam.released


@pytest.mark.parametrize(
    ("fault", "said"),
    [({"plugged_in": False}, "No camera"), ({"opens": False}, "busy"), ({"sends": False}, "busy")],
)
def test_a_fault_at_the_start_is_named(webcam, fault, said):
    vars(webcam).update(fault)
    with pytest.raises(CameraError, match=said):
        next(camera.read_camera("0"))


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"frozen": True}, "Byakugan is frozen"),
        ({"sends": False}, "Byakugan is frozen"),
        ({"sends": False, "plugged_in": False}, "unplugged"),
        ({"frozen": True, "plugged_in": False}, "unplugged"),
        ({"slept_s": 3600}, "back from sleep"),
    ],
)
def test_a_later_fault_is_named_and_the_camera_released(webcam, fault, said):
    frames = camera.read_camera("0")
    next(frames)
    vars(webcam).update(fault)
    with pytest.raises(CameraError, match=said):
        list(islice(frames, 100))
    assert webcam.released


def test_a_frozen_picture_never_reaches_vision(webcam):
    webcam.frozen = True
    with pytest.raises(CameraError, match="frozen"):
        next(camera.read_camera("0"))


CAMERAS = [
    Device(0, "Integrated Camera", "/dev/video0", 0, 0),
    Device(2, "C920 Pro", "/dev/video2", 0, 2),
    Device(4, "C920", "/dev/video4", 0, 4),
]


@pytest.mark.parametrize(
    ("named", "index"), [("2", 2), ("integrated", 0), ("c920", 4), ("pro", 2), ("/dev/video4", 4)]
)
def test_a_camera_is_found_by_index_name_or_path(named, index):
    assert find_camera(named, CAMERAS).index == index


def test_a_missing_camera_lists_the_others():
    with pytest.raises(CameraError, match=r"Camera 1 is missing.*2 \(C920 Pro\)"):
        find_camera("1", CAMERAS)


def test_twins_get_names_of_their_own(monkeypatch):
    twins = [SimpleNamespace(index=index, name="C920", path=f"p{index}") for index in (2, 0)]
    monkeypatch.setattr(devices, "enumerate_cameras", lambda api: twins)
    assert [device.name for device in devices.list_cameras()] == ["C920 #0", "C920 #2"]
