"""Reading a V4L2 camera, with no daemon."""

import os
import time
from contextlib import closing
from itertools import islice

import numpy as np
import pytest

from jutsud.capture.camera import read_camera
from jutsud.capture.devices import list_cameras
from jutsud.capture.errors import CameraError
from jutsud.capture.frame import FrameRate
from jutsud.capture.sources import read_source
from tests.guest.inside import vivid
from tests.guest.inside.waiting import eventually

NOBODY = 65534


def plug_in_webcams(*indexes):
    """They show a test picture with a clock in it."""
    vivid.unload()
    vivid.load(
        n_devs=len(indexes),
        node_types="1,1",
        num_inputs="1,1",
        input_types="0,0",
        vid_cap_nr=",".join(map(str, indexes)),
    )
    for index in indexes:
        vivid.v4l2_ctl(index, "--set-ctrl=horizontal_movement=5")


def first_frame(source, **options):
    with closing(read_source(source, **options)) as frames:
        return next(frames)


def test_the_camera_is_asked_for_no_more_frames_than_are_needed():
    def period_s():
        frames = list(islice(filter(None, stream), 16))
        return np.mean(np.diff([frame.t for frame in frames[4:]]))  # of 25, ten come unevenly

    def camera_fps():
        return float(vivid.v4l2_ctl(2, "--get-parm").split("per second:")[1].split()[0])

    plug_in_webcams(2)
    rate = FrameRate(fps=10, camera_fps=10)
    with closing(read_camera(None, rate)) as stream:
        assert period_s() > 0.08
        assert camera_fps() == 10
        rate.camera_fps = 30
        assert period_s() > 0.08
        assert camera_fps() == 25  # the most that vivid gives at this size
        running = vivid.streams()
        rate.fps = 30
        eventually(lambda: period_s() < 0.06)
        assert vivid.streams() == running


def test_a_camera_is_chosen_by_index_name_path_or_link(tmp_path):
    plug_in_webcams(2, 5)
    first, second = list_cameras()
    (tmp_path / "by-id").symlink_to("/dev/video5")
    assert first.real and first_frame(None).camera == first.name
    for source in ("5", "VIVID-001", "/dev/video5", str(tmp_path / "by-id")):
        assert first_frame(source).camera == second.name
    assert not vivid.streams()
    with pytest.raises(CameraError, match=r"Camera 0 is missing.* 2 \(vivid-000.* 5 \(vivid-001"):
        first_frame("0")


def test_a_chosen_camera_is_followed_to_its_new_number_and_its_old_one_is_left_alone():
    plug_in_webcams(2, 5)
    chosen = first_frame("5").camera
    plug_in_webcams(5)  # the other one
    with pytest.raises(CameraError, match=f"{chosen} was unplugged"):
        first_frame("5")
    plug_in_webcams(5, 7)
    assert first_frame("5").camera == chosen


def test_frames_are_turned_upright():
    plug_in_webcams(2)
    height, width, _ = first_frame(None).image.shape
    assert first_frame(None, rotate=90).image.shape == (width, height, 3)


def test_a_camera_that_is_closed_to_the_user_says_so():
    plug_in_webcams(2)
    os.seteuid(NOBODY)
    try:
        with pytest.raises(CameraError, match=r"No permission to use /dev/video2"):
            first_frame(None)
    finally:
        os.seteuid(0)


def test_a_camera_that_never_starts_gets_ten_seconds_and_is_not_called_busy():
    plug_in_webcams(2)
    vivid.v4l2_ctl(2, "--set-ctrl=percentage_of_dropped_buffers=100")
    began = time.monotonic()
    with pytest.raises(CameraError, match="sends no frames"):
        first_frame(None)
    assert time.monotonic() - began >= 10
