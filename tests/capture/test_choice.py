"""What takes two cameras or more, or a system that is not here. tests/guest has the rest."""

from types import SimpleNamespace

import cv2
import pytest

from jutsud.capture import choice as choice_module
from jutsud.capture import devices
from jutsud.capture.choice import USB_RESET_S, CameraChoice
from jutsud.capture.devices import Device
from jutsud.capture.errors import CameraError


def device(index, model, port=None, real=True):
    return Device(index, model, model, f"/dev/video{index}", port or model, real, ())


LAPTOP, C920, OBS = device(2, "Integrated"), device(0, "C920"), device(0, "OBS", real=False)


@pytest.mark.parametrize(
    ("wanted", "index"), [(None, 2), ("0", 0), ("04", 4), ("c920", 4), ("pro", 2), ("obs", 0)]
)
def test_a_whole_name_beats_a_part_and_the_default_is_real(wanted, index):
    cameras = [OBS, device(2, "C920 Pro"), device(4, "C920")]
    assert CameraChoice(wanted).find(cameras).index == index


def test_a_virtual_camera_is_the_default_until_a_webcam_comes():
    choice = CameraChoice(None)
    assert choice.find([OBS]) == OBS
    assert choice.find([OBS, LAPTOP]) == LAPTOP


def test_the_default_waits_out_a_usb_reset_and_then_takes_another(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(choice_module, "time", clock)
    default, named = CameraChoice(None), CameraChoice("0")
    for choice in (default, named):
        assert choice.find([C920, LAPTOP]) == C920
        with pytest.raises(CameraError, match="C920 was unplugged"):
            choice.find([LAPTOP])
    clock.now += USB_RESET_S + 1
    assert default.find([LAPTOP]) == LAPTOP
    with pytest.raises(CameraError, match="C920 was unplugged"):
        named.find([device(0, "Integrated")])
    for choice in (default, named):
        assert choice.find([LAPTOP, device(3, "C920")]).index == 3


def test_a_twin_is_not_taken_for_the_chosen_one():
    choice, twin = CameraChoice("0"), device(2, "C920", "rear port")
    choice.find([device(0, "C920", "front port"), twin])
    with pytest.raises(CameraError, match="unplugged"):
        choice.find([twin])
    assert choice.find([twin, device(4, "C920", "hub")]).index == 4


def test_camera_0_means_the_only_one_unless_another_has_had_that_number():
    assert CameraChoice("0").find([LAPTOP, device(9, "OBS", real=False)]) == LAPTOP
    assert CameraChoice("0").find([C920, LAPTOP]) == C920
    with pytest.raises(CameraError, match="Camera 0 is missing"):
        CameraChoice("0").find([LAPTOP])
    assert CameraChoice("0").find([device(2, "C920")]).index == 2
    with pytest.raises(CameraError, match="Camera 1 is missing"):
        CameraChoice("1").find([device(2, "C920")])


@pytest.mark.parametrize("has_media_foundation", [True, False])
def test_the_two_lists_of_windows_become_one(monkeypatch, has_media_foundation):
    def usb(port, interface):
        return rf"\\?\usb#vid_046d&pid_082d&mi_00#7&{port}&0&0000#{{{interface}}}\global"

    phone = ("Pixel 8", r"\\?\swd#vcamdevapi#1f#{e5323777}\{fceb}")
    lists = {
        cv2.CAP_MSMF: [phone, ("C920", usb("1A", "e5323777")), ("C920", usb("2b", "e5323777"))],
        cv2.CAP_DSHOW: [
            ("C920", usb("2b", "65e8773d")),
            ("Unknown Filter", None),
            ("C920", usb("1a", "65e8773d")),
        ],
    }

    def enumerate_cameras(backend):
        return [
            SimpleNamespace(index=index, name=name, path=path)
            for index, (name, path) in enumerate(lists[backend])
        ]

    monkeypatch.setattr(devices, "enumerate_cameras", enumerate_cameras)
    monkeypatch.setattr(devices, "BACKENDS", list(lists))
    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(
        cv2.videoio_registry, "hasBackend", lambda api: has_media_foundation or api != cv2.CAP_MSMF
    )
    listed = [(one.name, one.real, dict(one.backends)) for one in devices.list_cameras()]
    if has_media_foundation:
        assert listed == [
            ("Pixel 8", False, {cv2.CAP_MSMF: 0}),
            ("C920 #1", True, {cv2.CAP_MSMF: 1, cv2.CAP_DSHOW: 2}),
            ("C920 #2", True, {cv2.CAP_MSMF: 2, cv2.CAP_DSHOW: 0}),
            ("Unknown Filter", False, {cv2.CAP_DSHOW: 1}),
        ]
    else:
        assert [name for name, _, _ in listed] == ["C920 #0", "Unknown Filter", "C920 #2"]
        assert all(list(backends) == [cv2.CAP_DSHOW] for _, _, backends in listed)
