import json
import sys
from pathlib import Path

import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from jutsud.daemon.protocol import Jutsus, SignSeen
from jutsud.learn import steps
from jutsud.ui.dojo import window
from tests.ui.fake_daemon import frame, until


@pytest.fixture
def dojo(daemon):
    dojo = window.DojoWindow()
    dojo.present()
    until(dojo.side.list.count)
    yield dojo
    dojo.close()


@pytest.fixture
def lesson_says(monkeypatch):
    """Puts a script in place of `jutsud calibrate`. Returns the arguments it was started with."""

    def script(*told, then=""):
        started = []
        lines = "\n".join(json.dumps(steps.as_record(step)) for step in told)
        code = f"import sys, time\nif {lines!r}: print({lines!r}, flush=True)\n{then}"

        def command(*arguments):
            started.extend(arguments)
            return [sys.executable, "-c", code]

        monkeypatch.setattr(window, "lesson_command", command)
        return started

    return script


def says(dojo, words):
    until(lambda: words in dojo.stage.message.text())


def test_nothing_is_pressed_for_as_long_as_it_is_open(daemon, dojo):
    assert daemon.practising
    dojo.close()
    until(lambda: not daemon.practising)


def test_a_run_with_a_misread_sign_and_then_a_best_time(daemon, dojo):
    assert dojo.stage.card.face.sign == "ram"
    daemon.publish(SignSeen(1, "ram"), SignSeen(2, "dog"))
    says(dojo, "That read as Dog, not Snake.")
    assert dojo.stage.card.face.sign == "snake"
    daemon.publish(SignSeen(2.3, "snake"), SignSeen(2.6, "tiger"))
    says(dojo, "Dog came before Snake")
    assert dojo.stage.best.text() == "No best time yet"
    daemon.publish(SignSeen(10, "ram"), frame(10.5))
    until(lambda: dojo.stage.clock.text() == "0.5 s")
    daemon.publish(SignSeen(11, "snake"), SignSeen(12.4, "tiger"))
    says(dojo, "Clone in 2.4 s")
    assert dojo.stage.card.face.name == "New best!"
    assert dojo.stage.best.text() == "Best 2.4 s"


def test_a_profiles_jutsu_can_be_practised_with_its_own_gap(daemon, dojo):
    dojo.side.list.setCurrentRow(2)
    assert dojo.side.list.currentItem().text() == "Taunt (storm)"
    daemon.publish(SignSeen(1, "bird"), SignSeen(5, "dog"))
    says(dojo, "Taunt in 4.0 s")


def test_a_name_stays_plain_text(dojo):
    dojo.side.list.setCurrentRow(1)
    assert dojo.stage.title.text() == "<b>R&D</b>"
    assert {label.textFormat() for label in dojo.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_a_saved_table_shows_and_the_choice_stays(daemon, dojo):
    dojo.side.list.setCurrentRow(2)
    table = Path(daemon.status.table)
    table.write_text(table.read_text().replace("  clone:", "  #"))
    daemon.publish(Jutsus({}))
    until(lambda: dojo.side.list.count() == 2)
    assert dojo.stage.title.text() == "Taunt"


def test_a_broken_table_is_told_until_it_is_mended(daemon, dojo):
    table = Path(daemon.status.table)
    sound = table.read_text()
    table.write_text(sound.replace("tiger", "tigre"))
    daemon.change(table_error="refused")
    daemon.publish(Jutsus({}))
    until(lambda: "tigre" in dojo.note.text())
    assert dojo.stage.title.text() == "Clone"
    table.write_text(sound)
    daemon.change(table_error=None)
    until(lambda: not dojo.note.text())


def test_a_paused_daemon_can_be_resumed_from_here(daemon, dojo):
    assert not dojo.resume.isVisible()
    daemon.change(state="paused", paused=True)
    until(dojo.resume.isVisible)
    dojo.resume.click()
    until(lambda: {"command": "resume"} in daemon.requests)


def test_it_closes_when_the_daemon_ends(daemon, dojo):
    daemon.close()
    until(dojo.isHidden)


def test_a_lesson_shows_its_steps_and_stop_ends_its_process(daemon, dojo, lesson_says, home):
    assert "Calibrate" in dojo.note.text()
    started = lesson_says(
        steps.Plan(["none", "ox"], "Crops are kept in a folder."),
        steps.Sign("ox", 2, 2, "Like so."),
        steps.Picture(frame().jpeg_base64),
        steps.Progress("ox", 5, 20, 3, "Too dark."),
        then=f"import os; open({str(home / 'pid')!r}, 'w').write(str(os.getpid())); time.sleep(99)",
    )
    dojo.side.calibrate.click()
    says(dojo, "Too dark.")
    assert started == ["calibrate", [], daemon.status.table]
    assert dojo.note.text() == "Crops are kept in a folder."
    assert (dojo.stage.card.face.sign, dojo.stage.card.face.filled) == ("ox", 0.25)
    dojo.take(window.Status("lent"))
    picture = dojo.stage.mirror.grab().toImage()
    assert picture.pixelColor(picture.width() // 4, picture.height() // 2).blue() > 200
    pid = int(until(lambda: (home / "pid").exists() and (home / "pid").read_text()))
    dojo.leave.click()
    assert not psutil.pid_exists(pid)
    assert dojo.stage.title.text() == "Clone"
    assert dojo.side.isEnabled()


def test_a_result_stays_until_the_player_goes_on(daemon, dojo, lesson_says):
    started = lesson_says(steps.Fitting(), steps.Result(True, "Saved.", 0.9, 0.99))
    dojo.side.name.setText("Clone Cross")
    dojo.side.name.returnPressed.emit()
    until(dojo.side.isEnabled)
    dojo.take(SignSeen(1, "ram"))
    assert started[:2] == ["teach", ["clone_cross"]]
    assert dojo.stage.message.text() == "Saved."
    assert dojo.stage.card.face.text == "99% read right, 90% before."


def test_a_failed_lesson_shows_its_cause(dojo, lesson_says):
    started = lesson_says(then="sys.exit('Camera 0 is busy.')")
    dojo.side.calibrate_sign.click()
    says(dojo, "Camera 0 is busy.")
    assert started[:2] == ["calibrate", ["ram"]]
    assert dojo.side.isEnabled()


@pytest.mark.parametrize(("name", "words"), [("", "Type a name"), ("Tiger", "already knows")])
def test_a_bad_name_starts_no_lesson(dojo, name, words):
    dojo.side.teach_asked.emit(name)
    assert words in dojo.note.text()
    assert dojo.lesson is None
