import os
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QGuiApplication, QImage

from jutsud.daemon.protocol import JutsuCast, JutsuMissed, Jutsus, Progress, Status
from jutsud.ui import jutsu_picture, scroll, theme
from jutsud.ui.overlay import Overlay
from jutsud.ui.placement import Placement, save_placement

RAM = Progress(["ram"], {"clone": "snake"}, 2.0, 2.0, counting_down=True)
MISS = JutsuMissed(0, "clone", "wrong_sign", "clone: wanted snake, read dog", "snake", "dog")


class Watched:
    def __init__(self):
        self.now = 0.0
        self.overlay = Overlay(lambda: self.now)
        self.complaints = []
        self.overlay.complained.connect(self.complaints.append)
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
    [
        [RAM],
        [RAM, Progress()],
        [RAM, JutsuCast(0, "clone"), Progress()],
        [JutsuCast(0, "x")],
        [MISS],
    ],
)
def test_after_any_cast_nothing_shows_and_no_timer_runs(watched, events):
    assert watched.is_asleep
    watched.overlay.take(events[0])
    assert not watched.is_asleep
    image = watched.after(4, *events[1:])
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
    watched.after(0.5, Status("watching", practice=True), RAM, MISS)
    assert watched.is_asleep
    watched.after(0.5, JutsuCast(0, "clone", performed=False))
    assert not watched.is_asleep


def test_a_miss_shows_its_reason_and_its_signs(watched):
    misses = [
        MISS,
        replace(MISS, wanted="ox"),
        replace(MISS, read="ox"),
        replace(MISS, text="clone: cooling down, 2.0 s left"),
        replace(MISS, jutsu="<b>水" * 99, text="word " * 999, wanted=None, read=None),
    ]
    assert len({bytes(watched.after(0.5, miss).constBits()) for miss in misses}) == len(misses)


def test_a_miss_outlasts_a_stray_sign_but_not_a_new_try(watched):
    shown = watched.after(0.5, RAM, MISS, Progress())
    assert watched.after(1, RAM, Progress()) == shown
    assert watched.after(0.1, Progress(["ram", "snake"], {"clone": "tiger"}, 2, 2)) != shown


def test_what_is_latched_shows_with_no_timer_until_it_is_released(watched):
    def tag(image):
        return image.copy(300, 0, 40, 22)

    alone = watched.after(9, Status("watching", latched=["auto_run"]))
    assert alone.pixelColor(320, 2).alpha() == 255
    assert watched.overlay.mask().boundingRect().height() == 22
    assert not any(timer.isActive() for timer in watched.overlay.findChildren(QTimer))
    assert tag(watched.after(0.5, RAM)) == tag(alone)
    assert tag(watched.after(4, Status("watching", latched=["crouch"]))) != tag(alone)
    watched.overlay.take(Status("paused"))
    assert watched.is_asleep


def picture_file(path, side=64):
    image = QImage(side, side, QImage.Format.Format_Mono)
    image.setColorTable([QColor("lime").rgb()] * 2)
    image.fill(0)
    assert image.save(str(path), "png")


def test_a_jutsus_picture_shows_whatever_its_files_suffix(watched, tmp_path):
    picture_file(tmp_path / "fire.jpg")
    image = watched.after(0.5, JutsuCast(0, "clone", picture=str(tmp_path / "fire.jpg")))
    assert image.pixelColor(118, 74) == QColor("lime")
    assert watched.complaints == []


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "fire.png"),
        (lambda path: path.mkdir(), "not a file"),
        (lambda path: path.write_bytes(b"<svg/>"), "use a PNG"),
        (lambda path: (picture_file(path), os.truncate(path, 70)), "Cannot show"),
        (lambda path: picture_file(path, 4001), "megapixels"),
        (lambda path: (path.touch(), os.truncate(path, jutsu_picture.MOST_MB * 2**20 + 1)), "MB"),
    ],
)
def test_a_bad_picture_costs_one_notice(watched, tmp_path, make, cause):
    make(tmp_path / "fire.png")
    plain = watched.after(0.5, JutsuCast(0, "clone"))
    for t in (1, 2):
        watched.after(3)
        cast = JutsuCast(t, "clone", picture=str(tmp_path / "fire.png"))
        assert watched.after(0.5, cast) == plain
    (complaint,) = watched.complaints
    assert cause in complaint


def test_it_starts_at_the_top_and_takes_a_new_place_when_it_next_opens(watched):
    screen = QGuiApplication.primaryScreen().geometry()
    assert watched.overlay.geometry().top() < screen.top() + 20
    assert watched.overlay.geometry().center().x() == screen.center().x()
    save_placement(Placement("unplugged", 1, 1, 0.5), pytest.fail)
    image = watched.after(0.5, RAM)
    assert image.size() == watched.overlay.mask().boundingRect().size() == scroll.SIZE / 2
    assert 0 < screen.bottom() - watched.overlay.geometry().bottom() < 20
    assert 0 < screen.right() - watched.overlay.geometry().right() < 20


@pytest.mark.parametrize(("platform", "raises"), [("cocoa", False), ("windows", True)])
def test_on_macos_it_is_never_raised_as_that_activates(watched, monkeypatch, platform, raises):
    raised = []
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: platform)
    monkeypatch.setattr(Overlay, "raise_", lambda _: raised.append(True))
    watched.after(4, Status("watching", latched=["run"]), RAM, MISS)
    assert bool(raised) == raises
