"""Against a fake of AVFoundation, as Apple documents it: the answer comes later, on any thread."""

import sys
import threading
from contextlib import closing, suppress
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from jutsud import paths
from jutsud.capture import macos, sources
from jutsud.capture.errors import CameraBusyError, CameraError
from jutsud.capture.frame import Frame, FrameRate

NOT_ASKED, RESTRICTED, DENIED, ALLOWED = range(4)


class Mac:
    def __init__(self):
        self.status, self.asked_on, self.dialogs, self.devices = NOT_ASKED, [], SimpleQueue(), {}

    def authorizationStatusForMediaType_(self, media):
        return self.status

    def requestAccessForMediaType_completionHandler_(self, media, handler):
        self.asked_on.append(threading.current_thread())
        self.dialogs.put(handler)

    def deviceWithUniqueID_(self, unique_id):
        return self.devices.get(unique_id)

    def answer(self, granted):
        handler = self.dialogs.get(timeout=30)
        self.status = ALLOWED if granted else DENIED
        assert handler(granted) is None  # PyObjC refuses a result from a void block

    def read_camera(self, wanted, rate):
        assert self.status == ALLOWED, "OpenCV would fail"
        yield Frame(7, None)


@pytest.fixture
def mac(monkeypatch):
    fake = Mac()
    run_loop = SimpleNamespace(runUntilDate_=lambda date: None)
    library = SimpleNamespace(
        AVCaptureDevice=fake,
        AVMediaTypeVideo="vide",
        NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
        NSRunLoop=SimpleNamespace(currentRunLoop=lambda: run_loop),
    )
    monkeypatch.setitem(sys.modules, "AVFoundation", library)
    monkeypatch.setattr(sources, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(sources, "read_camera", fake.read_camera)
    return fake


def first_frame(source=None):
    with closing(sources.read_source(source)) as frames:
        return next(frames)


def test_a_command_asks_on_the_main_thread_and_waits_for_the_answer(mac):
    threading.Timer(0.2, mac.answer, [True]).start()
    assert first_frame().t == 7
    assert first_frame().t == 7
    assert mac.asked_on == [threading.main_thread()]


def test_the_daemon_is_not_held_up_by_the_question(mac):
    news = threading.Semaphore(0)
    with closing(sources.open_feed(None, news.release, FrameRate())) as feed:
        assert news.acquire(timeout=30)
        with pytest.raises(CameraBusyError, match="macOS is asking"):
            feed.take()
        mac.answer(True)
        frame = None
        while frame is None:
            assert news.acquire(timeout=30)
            with suppress(CameraBusyError):
                frame = feed.take()
    assert mac.asked_on == [threading.main_thread()]


def test_a_refusal_says_where_to_change_it(mac):
    threading.Timer(0.1, mac.answer, [False]).start()
    with pytest.raises(CameraError, match="Privacy & Security > Camera"):
        first_frame()
    mac.status = RESTRICTED
    with pytest.raises(CameraError, match="Screen Time"):
        first_frame()


def test_a_file_needs_no_consent(mac):
    assert first_frame(str(paths.DATA / "demo.mp4")).image is not None
    assert not mac.asked_on


def test_phones_and_programs_are_not_webcams(mac):
    def device(transport, **methods):
        return SimpleNamespace(transportType=lambda: int.from_bytes(transport), **methods)

    mac.devices = {
        "obs": device(b"virt"),
        "phone": device(b"ccwl", isContinuityCamera=lambda: True),
        "built in": device(b"bltn", isContinuityCamera=lambda: False),
        "on macOS 12": device(b"usb "),
    }
    assert list(filter(macos.is_webcam, [*mac.devices, "gone"])) == ["built in", "on macOS 12"]
