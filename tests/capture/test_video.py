import os
import subprocess
import sys

import numpy as np
import pytest

from jutsud import paths
from jutsud.capture.frame import FrameRate
from jutsud.capture.video import read_video
from jutsud.errors import JutsudError
from tests.capture.clips import shown_time, write_clip


@pytest.fixture
def convert(need, tmp_path):
    need("ffmpeg")

    def run(source, name, *options, reading=()):
        command = ["ffmpeg", "-v", "error", *reading, "-i", source, *options, tmp_path / name]
        subprocess.run(command, check=True, stdin=subprocess.DEVNULL)
        return tmp_path / name

    return run


def assert_follows_the_clock(frames, stale_s=0.0):
    assert [int((frame.t + 0.004) * 10) for frame in frames] == list(range(len(frames)))
    for frame in frames:
        assert frame.t - stale_s - 0.06 <= shown_time(frame) <= frame.t + 0.06


@pytest.mark.parametrize("fps", [10, 15, 24, 25, 29.97, 60, 120])
def test_any_rate_gives_ten_frames_a_second(tmp_path, fps):
    frames = list(read_video(write_clip(tmp_path / "clip.avi", fps)))
    assert len(frames) == 20
    assert_follows_the_clock(frames)


def test_a_slow_video_repeats_frames(tmp_path):
    frames = list(read_video(write_clip(tmp_path / "clip.avi", fps=4)))
    assert len(frames) == 18
    assert_follows_the_clock(frames, stale_s=0.25)


def test_a_varying_rate_follows_the_timestamps(tmp_path, convert):
    thin_out = ["-vf", "select='lt(t,1)+not(mod(n,6))'", "-vsync", "vfr"]
    frames = list(read_video(convert(write_clip(tmp_path / "a.avi", 60, 3), "b.mp4", *thin_out)))
    assert len(frames) == 30
    assert_follows_the_clock(frames)


@pytest.mark.parametrize("name", ["b.ts", "b.h264", "b.mkv"])
def test_time_starts_at_zero_in_any_container(tmp_path, convert, name, caplog):
    frames = list(read_video(convert(write_clip(tmp_path / "a.avi", 25), name)))
    assert len(frames) == 20
    assert_follows_the_clock(frames)
    assert not caplog.text


def test_a_rotated_phone_video_is_upright(tmp_path, convert):
    flat = convert(
        write_clip(tmp_path / "a.avi"), "flat.mp4", "-vf", "drawbox=0:0:32:48:white:fill"
    )
    rotated = convert(flat, "rotated.mp4", "-c", "copy", "-metadata:s:v", "rotate=90")
    as_players_show_it = convert(rotated, "upright.mp4")
    ours, theirs = (next(read_video(path)).image for path in (rotated, as_players_show_it))
    assert ours.shape == theirs.shape
    assert np.abs(ours.astype(int) - theirs).mean() < 5


@pytest.mark.parametrize("name", ["忍術 é.avi", "take%03d.avi", "http:x.avi", "\udcff.avi"])
def test_a_name_is_only_a_name(tmp_path, name):
    if sys.platform != "linux" and ("\udcff" in name or ":" in name):
        pytest.skip("not a file name on this system")
    assert len(list(read_video(write_clip(tmp_path / "a.avi").rename(tmp_path / name)))) == 20


def test_a_truncated_video_plays_what_it_has_and_says_so(tmp_path, caplog):
    clip = write_clip(tmp_path / "cut.avi", seconds=5, size=(320, 240))
    os.truncate(clip, clip.stat().st_size // 2)
    assert 15 < len(list(read_video(clip))) < 30
    assert "cut short" in caplog.text


def test_a_damaged_frame_does_not_end_the_video(tmp_path):
    clip = write_clip(tmp_path / "glitch.avi")
    data = bytearray(clip.read_bytes())
    start = data.index(b"\xff\xd8", len(data) * 3 // 4)
    end = data.index(b"\xff\xd9", start)
    data[start:end] = bytes(end - start)
    clip.write_bytes(data)
    assert shown_time(list(read_video(clip))[-1]) == pytest.approx(1.9, abs=0.06)


@pytest.mark.parametrize("content", [b"", b"jutsus: {}\n" * 500, bytes(range(256)) * 99])
@pytest.mark.parametrize("name", ["bad.mp4", "bad.txt"])
def test_what_is_no_video_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(JutsudError, match=f"{name}: not a video"):
        list(read_video(tmp_path / name))


@pytest.mark.parametrize(("file_fps", "expected"), [(60, 60), (30, 60), (20, 40), (5, 19)])
def test_more_frames_come_on_request_but_none_is_repeated_for_that(tmp_path, file_fps, expected):
    clip = write_clip(tmp_path / "a.avi", file_fps)
    assert len(list(read_video(clip, fps=30))) == expected


def test_the_rate_can_change_as_it_plays(tmp_path):
    rate, times = FrameRate(), []
    for frame in read_video(write_clip(tmp_path / "a.avi", 30, seconds=0.5), rate):
        times.append(frame.t)
        rate.fps = 30 if 0.1 <= frame.t < 0.2 else 10
    assert times == [0, 0.1, 0.133, 0.167, 0.2, 0.3, 0.4]


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_rotate_turns_clockwise(degrees):
    demo = paths.DATA / "demo.mp4"
    plain, turned = next(read_video(demo)), next(read_video(demo, rotate=degrees))
    assert np.array_equal(turned.image, np.rot90(plain.image, -degrees // 90))
