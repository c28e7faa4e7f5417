import wave
from array import array
from typing import get_args

import pytest
from PySide6.QtWidgets import QSystemTrayIcon

from jutsud.daemon.protocol import JutsuCast, Notice, Progress, State
from jutsud.ui import desktop as desktop_module
from jutsud.ui import icons, sounds, tray
from jutsud.ui.desktop import Desktop
from jutsud.ui.link import Feed
from tests.ui.fake_daemon import until


@pytest.fixture
def notices(monkeypatch):
    shown = []
    monkeypatch.setattr(tray.Tray, "isSystemTrayAvailable", lambda: True)
    monkeypatch.setattr(tray.Tray, "showMessage", lambda _, title, text, *__: shown.append(text))
    monkeypatch.setattr(tray, "_notices_are_markup", lambda: False)
    return shown


@pytest.fixture
def start(daemon, notices):
    started = []

    def start():
        desktop, feed = Desktop(), Feed()
        taken = []
        feed.received.connect(desktop.take)
        feed.received.connect(taken.append)
        feed.start()
        started.append((desktop, feed))
        until(lambda: len(taken) >= 2)
        return desktop

    yield start
    for desktop, feed in started:
        feed.close()
        for window in (*desktop.windows.values(), desktop.overlay):
            window.close()
        QSystemTrayIcon.hide(desktop.tray)


def entries(desktop):
    actions = desktop.tray.contextMenu().actions()
    actions += [inner for action in actions if action.menu() for inner in action.menu().actions()]
    return {action.text(): action for action in actions if action.isVisible()}


def choose(desktop, text):
    until(lambda: entries(desktop).get(text)).trigger()


def test_each_state_has_an_icon_of_its_own():
    images = [icons.emblem(state, 16) for state in get_args(State)]
    assert len({bytes(image.constBits()) for image in images}) == len(images)


@pytest.mark.parametrize("state", ["paused", "paused_by_jutsu", "trouble"])
def test_the_icon_follows_the_daemon(daemon, start, state):
    desktop = start()
    assert desktop.tray.icon().cacheKey() == icons.icon("watching").cacheKey()
    daemon.change(state=state)
    until(lambda: desktop.tray.icon().cacheKey() == icons.icon(state).cacheKey())


@pytest.mark.parametrize(
    ("status", "text", "sent"),
    [
        ({}, "Pause", {"command": "pause"}),
        ({"state": "paused_by_jutsu", "paused": True}, "Resume", {"command": "resume"}),
        ({"profiles": ["R&D\tx"]}, "R&&D x", {"command": "profile", "name": "R&D\tx"}),
        ({"profile": "a"}, "Follow the focus (a)", {"command": "profile", "name": "auto"}),
        ({"cameras": ["C920"]}, "C920", {"command": "camera", "camera": "C920"}),
        ({}, "Quit", {"command": "quit"}),
    ],
)
def test_the_menu_commands_the_daemon(daemon, start, status, text, sent):
    desktop = start()
    daemon.change(**status)
    choose(desktop, text)
    until(lambda: sent in daemon.requests)


def test_a_refusal_is_told_and_the_tick_stays(daemon, start, notices):
    daemon.change(profiles=["storm"])
    desktop = start()
    daemon.refusal = "No such profile."
    choose(desktop, "storm")
    until(lambda: "No such profile." in notices)
    assert entries(desktop)["Follow the focus"].isChecked()
    assert not entries(desktop)["storm"].isChecked()


def test_a_table_error_is_told_once_and_a_click_opens_the_table(
    daemon, start, notices, monkeypatch
):
    opened = []
    monkeypatch.setattr(desktop_module, "open_in_editor", opened.append)
    daemon.change(dry_run=True)
    desktop = start()
    error = "jutsus.yaml:3: unknown sign '<b>tigre'"
    daemon.publish(Notice("The table was refused", error, "error"))
    daemon.change(table_error=error)
    until(lambda: "The table has errors…" in entries(desktop))
    assert notices == [error]
    desktop.tray.messageClicked.emit()
    assert str(until(lambda: opened)[0]) == daemon.status.table


def test_trouble_from_before_the_tray_started_is_told(daemon, start, notices):
    daemon.change(state="trouble", trouble="Camera 0 is busy.")
    start()
    assert notices == ["Camera 0 is busy."]


def test_a_desktop_that_reads_markup_gets_it_escaped(start, notices, monkeypatch):
    desktop = start()
    monkeypatch.setattr(tray, "_notices_are_markup", lambda: True)
    desktop.take(Notice("Title", "<a href='x'>R&D</a>"))
    assert notices[-1] == "&lt;a href='x'&gt;R&amp;D&lt;/a&gt;"


def test_the_first_run_alone_offers_calibration_and_opens_no_window(start, notices):
    first = start()
    start()
    assert len(notices) == 1
    assert "calibration" in notices[0]
    assert not first.windows
    first.tray.messageClicked.emit()
    assert first.windows["dojo"].isVisible()


def test_a_switch_outlasts_a_restart_until_the_table_changes(daemon, start):
    choose(start(), "Overlay")
    desktop = start()
    assert not desktop.overlay.isVisible()
    daemon.change(overlay=False)
    daemon.change(overlay=True)
    until(desktop.overlay.isVisible)


def test_pictures_are_sent_only_while_the_preview_is_open(daemon, start):
    desktop = start()
    for _ in range(2):
        assert not any(daemon.subscribers.values())
        choose(desktop, "Preview")
        choose(desktop, "Preview")
        until(lambda: any(daemon.subscribers.values()))
        assert not daemon.practising
        desktop.windows["preview"].close()
        until(lambda: len(daemon.subscribers) == 1)


def test_sounds_are_off_until_asked_for_then_one_for_each_sign_and_cast(daemon, start, monkeypatch):
    played = []
    monkeypatch.setattr(sounds, "_play", played.append)
    desktop = start()
    cast = [Progress(["ram"]), Progress(["ram"], counting_down=True), Progress(["ram", "snake"])]
    cast += [JutsuCast(1, "clone"), Progress()]
    for event in cast:
        desktop.take(event)
    assert not played
    daemon.change(sounds=True)
    until(entries(desktop)["Sounds"].isChecked)
    for event in cast:
        desktop.take(event)
    assert len(played) == len(set(played)) == 3
    for path in played:
        with wave.open(str(path)) as file:
            samples = array("h", file.readframes(file.getnframes()))
        assert 5000 < max(map(abs, samples)) < 20_000
        assert max(abs(samples[0]), abs(samples[-1])) < 200  # or it would click


def test_a_missing_sound_player_is_told_once(daemon, start, notices, monkeypatch):
    daemon.change(sounds=True, dry_run=True)
    desktop = start()
    monkeypatch.setenv("PATH", "")
    desktop.take(JutsuCast(1, "clone"))
    desktop.take(JutsuCast(2, "clone"))
    assert len(notices) == 1
    assert "aplay" in notices[0]
