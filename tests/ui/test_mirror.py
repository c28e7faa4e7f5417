import pytest

from jutsud.ui import theme
from jutsud.ui.hints import SteadyHint, hint
from jutsud.ui.mirror import Mirror
from tests.ui.fake_daemon import frame


@pytest.mark.parametrize(
    ("seen", "words"),
    [
        ({}, ""),
        ({"box": (0.5, 0.8, 0.3, 0.4)}, ""),
        ({"brightness": 0.08, "box": None}, "Too dark"),
        ({"brightness": 0.95}, "Too bright"),
        ({"box": None}, "No hands in view"),
        ({"box": (0.5, 0.5, 0.06, 0.09)}, "Too far"),
        ({"box": (0.5, 0.5, 0.8, 0.95)}, "Too close"),
        ({"box": (0.9, 0.5, 0.3, 0.3)}, "At the edge"),
    ],
)
def test_hints(seen, words):
    assert hint(frame(**seen)).partition(":")[0] == words


def test_one_odd_frame_gives_no_hint():
    steady = SteadyHint()
    frames = [frame()] * 5 + [frame(box=None)] * 5
    assert [bool(steady.after(seen)) for seen in frames] == [False] * 9 + [True]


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
