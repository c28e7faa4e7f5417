import pytest
from PySide6.QtCore import QTimer

from jutsud.daemon.protocol import JutsuCast, Jutsus, Progress, Status
from jutsud.ui import scroll, theme
from jutsud.ui.overlay import PLACES, Overlay

RAM = Progress(["ram"], {"clone": "snake"}, 2.0, 2.0, counting_down=True)


class Watched:
    def __init__(self):
        self.now = 0.0
        self.overlay = Overlay(lambda: self.now)
        self.overlay.show()

    def after(self, seconds, *events):
        for event in events:
            self.overlay.take(event)
        for _ in range(round(seconds / 0.05)):
            self.now += 0.05
            self.overlay.advance()
        return self.overlay.grab().toImage()

    @property
    def is_asleep(self):
        covered = self.overlay.mask().intersected(self.overlay.rect())
        timers = self.overlay.findChildren(QTimer)
        return covered.isEmpty() and not any(timer.isActive() for timer in timers)


@pytest.fixture
def watched():
    watched = Watched()
    yield watched
    watched.overlay.close()


def time_bar_px(image):
    y = int(scroll.TIME_BAR.center().y()) - 1
    inks = (theme.DEEP_CHAKRA, theme.VERMILION)
    return sum(image.pixelColor(x, y) in inks for x in range(int(scroll.TIME_BAR.right())))


@pytest.mark.parametrize(
    "events",
    [[RAM], [RAM, Progress()], [RAM, JutsuCast(0, "clone"), Progress()], [JutsuCast(0, "x")]],
)
def test_after_any_cast_nothing_shows_and_no_timer_runs(watched, events):
    assert watched.is_asleep
    watched.overlay.take(events[0])
    assert not watched.is_asleep
    image = watched.after(3, *events[1:])
    assert watched.is_asleep
    assert image.pixelColor(image.rect().center()).alpha() == 0
    assert watched.overlay.isVisible()  # or OBS would lose the window


def test_time_runs_down_only_once_the_sign_is_let_go(watched):
    held = Progress(["ram"], {"clone": "snake"}, 2.0, 2.0)
    full = time_bar_px(watched.after(0.5, held))
    assert time_bar_px(watched.after(5)) == full > 200
    assert time_bar_px(watched.after(1, RAM)) == pytest.approx(full / 2, rel=0.15)


def test_the_flash_outlasts_the_progress_that_ends_with_it(watched):
    watched.after(0.5, Jutsus({"clone": ["ram", "snake", "tiger"]}), RAM)
    image = watched.after(0.7, JutsuCast(0, "clone"), Progress())
    colour = image.pixelColor(320, 24)
    assert colour.alpha() == 255
    assert colour.blue() > 2 * colour.red()


def test_everything_inside_the_mask_is_opaque(watched):
    """Without a compositor, anything else would show as black."""
    image = watched.after(0.5, RAM)
    for rect in watched.overlay.mask():
        for x in range(rect.left(), rect.right() + 1, 3):
            for y in range(rect.top(), rect.bottom() + 1, 3):
                assert image.pixelColor(x, y).alpha() == 255


def test_each_part_of_a_cast_changes_the_picture(watched):
    casts = [
        Progress(["ram"], {"clone": "snake"}),
        Progress(["ox"], {"clone": "snake"}),
        Progress(["ox"], {"clone": "dog"}),
        Progress(["ox"], {"other": "dog"}),
        Progress(["my_own"], {"other": "dog"}),
        Progress(["my_other"], {"other": "swipe_left"}),
        Progress(["ox"] * 43, {"<b>水" * 99: "dog", "b": "ox", "c": "ox", "d": "ox"}),
        Progress(["ox"] * 44, {"<b>水" * 99: "dog", "b": "ox", "c": "ox", "d": "ox"}),
    ]
    images = [watched.after(0.5, cast) for cast in casts]
    assert len({bytes(image.constBits()) for image in images}) == len(casts)


def test_a_hidden_overlay_does_no_work(watched):
    watched.overlay.hide()
    watched.overlay.take(RAM)
    assert watched.is_asleep


def test_in_practice_only_the_cast_shows(watched):
    watched.after(0.5, Status("watching", practice=True), RAM)
    assert watched.is_asleep
    watched.after(0.5, JutsuCast(0, "clone", performed=False))
    assert not watched.is_asleep


def test_every_place_is_on_the_screen(watched):
    corners = set()
    for place in PLACES:
        watched.overlay.move_to(place)
        assert watched.overlay.screen().geometry().contains(watched.overlay.geometry())
        corners.add(watched.overlay.pos().toTuple())
    assert len(corners) == len(PLACES)
