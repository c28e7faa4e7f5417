import threading
import time
from itertools import count
from types import SimpleNamespace

import pytest

from jutsud.capture import feed as feed_module
from jutsud.capture.errors import CameraError
from jutsud.capture.feed import Feed
from jutsud.capture.frame import Frame
from jutsud.capture.sources import names_a_file, read_source
from tests.capture.clips import write_clip


def test_only_the_newest_frame_is_kept_and_a_slow_reader_is_woken_once():
    wakes = []
    feed = Feed(lambda: (Frame(t, None) for t in range(1000)), lambda: wakes.append(1))
    feed._thread.join(30)
    assert len(wakes) == 1
    assert feed.take().t == 999
    assert len(wakes) == 2  # for the end
    with pytest.raises(EOFError):
        feed.take()


def test_closing_does_not_wait_for_a_driver_that_hangs():
    opening, unstuck, released = threading.Event(), threading.Event(), threading.Event()

    def hanging():
        try:
            opening.set()
            unstuck.wait(60)
            while True:
                yield None
        finally:
            released.set()

    feed = Feed(hanging, lambda: None)
    assert opening.wait(30)
    feed.close()
    assert not released.is_set()
    unstuck.set()
    assert released.wait(30)


def test_retries_back_off_and_start_over_after_a_frame(monkeypatch):
    waits, attempts, ended = [], count(), threading.Event()

    def flaky():
        attempt = next(attempts)
        if attempt == 7:
            ended.set()
            return
        if attempt == 6:
            yield Frame(0, None)
        raise CameraError("busy")

    never_set = SimpleNamespace(is_set=lambda: False, wait=waits.append, set=lambda: None)
    fake = SimpleNamespace(Event=lambda: never_set, Thread=threading.Thread, Lock=threading.Lock)
    monkeypatch.setattr(feed_module, "threading", fake)
    Feed(flaky, lambda: None)
    assert ended.wait(30)
    assert waits == [0.5, 1, 2, 4, 5, 5, 0.5]


def test_a_file_plays_in_real_time(tmp_path):
    began = time.monotonic()
    frames = list(read_source(str(write_clip(tmp_path / "a.avi", seconds=0.5))))
    assert time.monotonic() - began >= frames[-1].t == 0.4


@pytest.mark.parametrize(
    ("source", "is_file"),
    [("0", False), ("C920", False), ("/dev/facecam", False), ("gone.MP4", True), (__file__, True)],
)
def test_files_are_told_from_cameras(source, is_file):
    assert names_a_file(source) == is_file


def test_a_folder_does_not_hide_the_camera_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "OBS").mkdir()
    (tmp_path / "take").touch()
    assert (names_a_file("OBS"), names_a_file("take")) == (False, True)
