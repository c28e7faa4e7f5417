import json
import sys

import psutil
import pytest

from jutsud.learn import steps
from jutsud.ui.dojo import lesson
from tests.ui.fake_daemon import frame, until

SAVED = steps.Result(True, "Saved.", 0.9, 0.99, learned=["ox"], retry=["ram"])


@pytest.fixture
def page():
    page = lesson.LessonView()
    page.heard = []
    page.ended.connect(lambda saved: page.heard.append(("ended", saved)))
    page.left.connect(lambda saved: page.heard.append(("left", saved)))
    page.undone.connect(lambda: page.heard.append("undone"))
    page.show()
    yield page
    page.stop()
    page.close()


@pytest.fixture
def command_says(monkeypatch):
    """Puts a script in place of the command. Returns the arguments it was started with."""

    def script(*told, then=""):
        started = []
        lines = "\n".join(json.dumps(steps.as_record(step)) for step in told)
        code = f"import sys, time\nif {lines!r}: print({lines!r}, flush=True)\n{then}"

        def command(*arguments):
            started.extend(arguments)
            return [sys.executable, "-c", code]

        monkeypatch.setattr(lesson, "lesson_command", command)
        return started

    return script


def says(page, words):
    until(lambda: words in page.stage.message.text())


def test_it_shows_the_steps_and_stop_ends_the_process(page, command_says):
    before = set(psutil.Process().children())
    started = command_says(
        steps.Plan(["none", "ox"], "Crops are kept in a folder."),
        steps.Sign("ox", 2, 2, "Like so."),
        steps.Picture(frame().jpeg_base64),
        steps.Progress("ox", 5, 20, 3, "Too dark."),
        then="time.sleep(99)",
    )
    page.calibrate("table.yaml")
    says(page, "Too dark.")
    assert started == ["calibrate", (), "table.yaml", []]
    assert page.note.text() == "Crops are kept in a folder."
    assert (page.stage.card.face.sign, page.stage.card.face.filled) == ("ox", 0.25)
    assert not page.undo_button.isVisible()
    (process,) = set(psutil.Process().children()) - before
    page.leave_button.click()
    assert not process.is_running()
    assert page.heard == [("left", False)]


def test_undo_takes_back_a_saved_lesson_once(page, command_says):
    command_says(steps.Fitting(), SAVED)
    page.teach("table.yaml", "clap")
    until(page.undo_button.isVisible)
    started = command_says(steps.Result(True, "Undone."))
    page.undo_button.click()
    until(lambda: "undone" in page.heard)
    assert started == ["teach", [], "table.yaml", ["--undo"]]
    assert not page.undo_button.isVisible()
    page.leave_button.click()
    assert page.heard == [("ended", True), "undone", ("left", False)]


def test_try_again_asks_for_the_signs_that_were_left_out(page, command_says):
    started = command_says(SAVED)
    page.calibrate("table.yaml")
    until(page.retry_button.isVisible)
    page.retry_button.click()
    assert started[4:6] == ["calibrate", ["ram"]]


def test_a_fit_that_has_begun_is_seen_through(page, command_says, home):
    command_says(steps.Fitting(), then=f"time.sleep(1); open({str(home / 'saved')!r}, 'w')")
    page.calibrate("table.yaml")
    until(lambda: not page.leave_button.isEnabled() or page.heard)
    page.stop()
    assert (home / "saved").exists()


def test_a_failure_shows_its_cause_with_no_advice_for_a_terminal(page, command_says):
    command_says(then="sys.exit('The camera is busy. Run `jutsud doctor`.')")
    page.calibrate("table.yaml", ["ram"])
    until(page.retry_button.isVisible)
    assert page.stage.message.text() == "The camera is busy."
    assert page.heard == [("ended", False)]
    assert not page.undo_button.isVisible()
