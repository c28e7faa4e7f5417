from dataclasses import replace

import pytest

from jutsud.ui import theme
from jutsud.ui.mirror import Mirror
from tests.ui.fake_daemon import frame


@pytest.fixture
def mirror():
    mirror = Mirror()
    mirror.resize(400, 300)
    return mirror


def test_picture_box_and_landmarks_are_all_mirrored(mirror):
    mirror.take(frame(box=(0.25, 0.5, 0.3, 0.4), landmarks=[[[0.25, 0.5]] * 21]))
    image = mirror.grab().toImage()
    assert image.pixelColor(380, 20).red() > 200
    assert image.pixelColor(20, 20).blue() > 200
    assert image.pixelColor(300, 150) == theme.PAPER
    assert image.pixelColor(360, 95) == theme.GOLD


def test_the_gravest_hint_shows_in_a_players_words(mirror):
    mirror.take(replace(frame(box=None), hints=["Sideways: set `rotate` to 90", "Too dark"]))
    assert mirror.hint == "Sideways: set rotate to 90"


def test_one_odd_frame_gives_no_hint(mirror):
    shown = []
    for seen in [frame()] * 5 + [frame(box=None)] * 5:
        mirror.take(seen)
        shown.append(mirror.hint.partition(":")[0])
    assert shown == [""] * 9 + ["No hands in view"]
