"""Swipes through the real vision stage."""

import pytest

from jutsud.capture.video import read_video
from jutsud.signs import SWIPES
from jutsud.vision.pipeline import Vision
from training.watching import swipes_in


def swipes(frames):
    return swipes_in(Vision(), (frame.image for frame in frames))


@pytest.mark.parametrize("sign", ["swipe_left", "swipe_right"])
def test_real_swipes_go_the_players_way(corpus, sign):
    found = [swipes(read_video(clip)) for clip in (corpus / "clips").glob(f"ipn_{sign}_*")]
    assert len(found) == 3
    assert all(one in ([sign], []) for one in found)
    assert found.count([sign]) >= 2


def test_idle_hands_and_people_in_rooms_never_swipe(corpus):
    clips = [*(corpus / "clips").glob("ipn_no_gesture_*"), *(corpus / "clips").glob("room_*")]
    assert len(clips) == 12
    assert {clip.name: found for clip in clips if (found := swipes(read_video(clip)))} == {}


@pytest.mark.parametrize("sign", SWIPES[2:])
def test_rendered_swipes_up_and_down(sign, mesh):
    from training.render import render_clip

    found = []
    for seed in range(4):
        clip = render_clip([(sign, 1.3)], seed, (320, 240))
        found.append(swipes(scene for scene, _ in clip))
    assert all(one in ([sign], []) for one in found)
    assert found.count([sign]) >= 3
