from unittest.mock import Mock

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QLabel, QScrollArea, QWidget

from jutsud import paths
from jutsud.daemon.protocol import JutsuMissed, Notice
from jutsud.errors import JutsudError
from jutsud.ui import single
from jutsud.ui.app import daemon_link
from jutsud.ui.app.bar import TABS
from jutsud.ui.app.draft import Draft
from jutsud.ui.app.steps import KINDS
from tests.ui.app.player import (
    click,
    controls,
    in_next_dialog,
    name_of,
    press,
    settle,
    shows,
    text_of,
)
from tests.ui.fake_daemon import frame, until

VIEWS = [*TABS, "library", "editor", "welcome 0", "welcome 1", "welcome 2"]


def show(window, daemon, view):
    page, _, step = view.partition(" ")
    daemon.publish(JutsuMissed(1, "<b>R&D</b>", "wrong_sign", "wanted ox", "ox", "rat"))
    until(lambda: window.history.attempts)
    if page == "editor":
        steps = [{kind: value} for kind, (_, value) in KINDS.items()]
        fields = {"signs": ["like"], "do": steps, "sound": "none.wav", "picture": "none.png"}
        window.edit(Draft("<i>x</i>", None, fields))
        shows(window, "by accident")  # the third of its warnings
    else:
        window.go(page)
    for _ in range(int(step or 0)):
        click(window, "Next")
    settle(window)


@pytest.mark.parametrize("view", VIEWS)
def test_every_control_has_a_name_and_is_reached_by_tab(window, daemon, view):
    show(window, daemon, view)
    everything = controls(window)
    assert [each for each in everything if not any(map(str.isalpha, name_of(each)))] == []
    reached = set()
    for _ in range(len(everything) + 1):
        press("Tab")
        reached.add(QApplication.focusWidget())
    assert [name_of(each) for each in everything if each not in reached] == []


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.skipif("sys.platform != 'linux'", reason="off screen, Qt finds no fonts elsewhere")
def test_every_page_is_plain_text_and_fits_1080p_at_200_percent(window, daemon, view):
    window.resize(944, 470)  # less the task bar and the window's frame
    daemon.change(practice=True)
    until(lambda: window.daemon.status.practice)
    show(window, daemon, view)
    assert {label.textFormat() for label in window.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }
    assert "`" not in text_of(window)
    assert window.size() == QSize(944, 470)
    for area in filter(QWidget.isVisible, window.findChildren(QScrollArea)):
        assert area.horizontalScrollBar().maximum() == 0
    assert window.bar.isHidden() or "No key is pressed" in window.bar.state.text()
    is_whole = window.page.visibleRegion().boundingRect() == window.page.rect()
    assert is_whole or view == "settings"


def test_nothing_is_pressed_while_it_has_the_focus_and_only_then(window, daemon):
    press("Ctrl+2")
    until(lambda: list(daemon.practising.values()) == [(None, "clone")])
    until(lambda: any(daemon.subscribers.values()))
    window.showMinimized()  # as near to a game's taking the focus as one process comes
    until(lambda: not daemon.practising and not any(daemon.subscribers.values()))
    window.obey(single.RAISE)
    until(lambda: daemon.practising)
    assert window.page_name == "dojo"


def test_the_dojo_command_presses_nothing_even_when_minimised(open_window, daemon):
    window = open_window(single.PRACTISE)
    assert window.windowTitle() == "jutsud dojo"
    until(lambda: daemon.practising)
    window.showMinimized()
    until(lambda: not any(daemon.subscribers.values()))
    assert daemon.practising
    daemon.close()
    until(window.isHidden)


def test_pictures_are_sent_only_for_a_page_that_shows_them(window, daemon):
    assert not any(daemon.subscribers.values())
    press("Ctrl+5")
    until(lambda: any(daemon.subscribers.values()))
    press("Ctrl+1")
    until(lambda: not any(daemon.subscribers.values()))


def test_a_pause_takes_the_last_picture_away(window, daemon):
    def is_picture_shown():
        image = window.page.mirror.grab().toImage()
        return image.pixelColor(image.width() // 3, image.height() // 4).blue() > 200

    press("Ctrl+5")
    until(lambda: any(daemon.subscribers.values()))
    daemon.publish(frame())
    until(is_picture_shown)
    daemon.change(state="paused", paused=True)
    until(lambda: not is_picture_shown())


def test_play_resumes_and_closes(window, daemon):
    daemon.change(state="paused", paused=True)
    click(window, "Play")
    assert window.isHidden()
    assert {"command": "resume"} in daemon.requests
    until(lambda: not daemon.practising)


def test_the_daemons_messages_come_without_their_commands(window, daemon):
    daemon.change(state="trouble", trouble="No camera found. Plug one in, or try `jutsud demo`.")
    shows(window.alert, "No camera found. Plug one in.")
    daemon.publish(Notice("An action failed", "No such program. See `jutsud log`.", "error"))
    shows(window.toast, "An action failed: No such program.")
    assert "jutsud " not in text_of(window)


def test_where_no_key_may_be_pressed_it_says_why_and_still_practises(window, daemon, monkeypatch):
    def refuse(_):
        raise JutsudError("uinput is closed; run `sudo modprobe uinput`")

    monkeypatch.setattr(daemon_link, "is_daemon_running", lambda: False)
    monkeypatch.setattr(daemon_link, "start_in_background", refuse)
    monkeypatch.setattr(daemon_link, "PracticeDaemon", lambda options: Mock())
    daemon.change(dry_run=True)
    window.daemon.start()
    shows(window.alert, "You can practise, but no key is pressed yet. Uinput is closed.")
    first = window.daemon.own
    click(window, "Play")
    until(lambda: window.daemon.own not in (None, first))
    first.stop.assert_called_once()
    assert window.isVisible()


def test_it_stays_open_and_says_so_when_the_daemon_ends(window, daemon):
    daemon.close()
    shows(window.alert, "jutsud has stopped.")


@pytest.mark.parametrize("broken", [b"jutsus: [", b"", None], ids=["mistake", "empty", "gone"])
def test_a_broken_file_is_replaced_by_the_last_that_worked_and_kept(window, table, broken):
    sound = table.read_bytes()
    table.unlink()
    if broken is not None:
        table.write_bytes(broken)
    in_next_dialog(lambda dialog: click(dialog, "Replace it"))
    click(window.alert, "Replace it")
    until(window.alert.isHidden)
    assert table.read_bytes() == sound
    kept = [file.read_bytes() for file in table.parent.glob("*.damaged-*")]
    assert kept == ([] if broken is None else [broken])


def test_a_file_that_was_broken_from_the_start_gives_way_to_the_starter(open_window, daemon, table):
    table.write_text("jutsus: [", "utf-8")
    window = open_window("jutsus")
    window.daemon.received.emit(Notice("The table was refused", "not valid YAML", "error"))
    settle(window)
    assert window.toast.isHidden()  # the banner has said so
    in_next_dialog(lambda dialog: click(dialog, "Replace it"))
    click(window.alert, "Replace it")
    until(lambda: window.page.list.entries)
    assert table.read_bytes() == paths.STARTER_TABLE.read_bytes()
