import json
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from jutsud import paths
from jutsud.ui.arranger import Arranger
from jutsud.ui.placement import LEAST_SCALE, Placement, adopt_place, load_placement


@pytest.fixture
def arranger():
    arranger = Arranger()
    arranger.present()
    yield arranger
    arranger.close()


def stored():
    return load_placement(pytest.fail)


def drag(arranger, start, travel):
    end = arranger.mapToGlobal(start + travel)
    QTest.mousePress(arranger, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(arranger, start + travel)
    QTest.mouseRelease(arranger, Qt.MouseButton.LeftButton, pos=arranger.mapFromGlobal(end))


def test_dragging_the_paper_moves_it(arranger):
    before = arranger.geometry()
    drag(arranger, QPoint(300, 40), QPoint(40, 200))
    assert stored().geometry() == arranger.geometry() == before.translated(40, 200)


def test_dragging_an_end_resizes_it_from_the_other(arranger):
    before = arranger.geometry()
    drag(arranger, QPoint(10, 70), QPoint(160, 0))
    assert stored().geometry().topRight() == before.topRight()
    assert stored().scale == 0.75


def test_it_cannot_be_lost_off_the_screen(arranger):
    drag(arranger, QPoint(300, 40), QPoint(-5000, 5000))
    for _ in range(30):
        arranger.buttons["Larger"].click()
    assert arranger.screen().geometry().contains(stored().geometry())
    for _ in range(30):
        arranger.buttons["Smaller"].click()
    assert stored().scale == LEAST_SCALE
    arranger.buttons["Reset"].click()
    assert stored() == Placement()


def test_the_keyboard_alone_moves_and_closes_it(arranger):
    assert QTest.qWaitForWindowActive(arranger)
    before = arranger.geometry()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Escape):
        QTest.keyClick(arranger.focusWidget(), key)
    assert stored().geometry() == before.translated(-16, 16)
    assert arranger.isHidden()


def test_another_screen_is_remembered_across_runs(tmp_path):
    screens = [
        {"name": name, "x": x, "width": 1280, "height": 720} for name, x in [("a", 0), ("b", 1280)]
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}), encoding="utf-8")

    def run(code):
        start = (
            "from PySide6.QtWidgets import QApplication\n"
            "from jutsud.ui.arranger import Arranger\n"
            "from jutsud.ui.overlay import Overlay\n"
            "app = QApplication(['test', '-platform', 'offscreen:configfile=screens.json'])\n"
        )
        return subprocess.check_output([sys.executable, "-c", start + code], cwd=tmp_path)

    run("window = Arranger(); window.present(); window.buttons['Next screen'].click()")
    assert int(run("window = Overlay(); window.show(); print(window.x())")) == 1280 + 320


@pytest.mark.parametrize(
    ("name", "x", "y"), [("top", 0.5, 0), ("top_left", 0, 0), ("bottom_right", 1, 1)]
)
def test_a_place_chosen_in_the_old_tray_menu_is_kept(name, x, y):
    adopt_place(name)
    adopt_place("bottom")
    assert stored() == Placement(x=x, y=y)


@pytest.mark.parametrize("change", [{"x": float("nan")}, {"scale": 1e9}, {"y": "top"}, {"z": 1}])
def test_a_damaged_placement_gives_the_default_and_a_complaint(change):
    placement = {"screen": "", "x": 0, "y": 0, "scale": 1} | change
    record = {"format": 1, "entries": {"placement": placement}}
    (paths.data_dir() / "overlay.json").write_text(json.dumps(record), encoding="utf-8")
    complaints = []
    assert load_placement(complaints.append) == Placement()
    assert len(complaints) == 1
