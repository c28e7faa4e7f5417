import wave
from array import array
from pathlib import Path
from typing import get_args

import pytest
from PySide6.QtWidgets import QSystemTrayIcon

from jutsud.daemon.protocol import JutsuCast, Notice, Progress, State
from jutsud.table.loading import load_table
from jutsud.ui import icons, link, preferences, single, sounds, tray
from jutsud.ui import tray_app as tray_app_module
from jutsud.ui.link import EventStream
from jutsud.ui.placement import Placement, load_placement
from jutsud.ui.tray_app import TrayApp
from tests.ui.fake_daemon import until

# As the first release wrote it, with both switches turned and the overlay at the bottom right.
OLD_TRAY_FILE = Path(__file__).with_name("tray-format-1.json")


@pytest.fixture
def notices(monkeypatch):
    shown = []
    monkeypatch.setattr(tray.Tray, "isSystemTrayAvailable", lambda: True)
    monkeypatch.setattr(tray.Tray, "showMessage", lambda _, title, text, *__: shown.append(text))
    monkeypatch.setattr(tray, "_notices_are_markup", lambda: False)
    return shown


@pytest.fixture
def opened(monkeypatch):
    requests = []
    monkeypatch.setattr(tray_app_module, "open_window", requests.append)
    return requests


@pytest.fixture
def start(daemon, notices, opened):
    started = []

    def start():
        app, feed = TrayApp(), EventStream()
        taken = []
        feed.received.connect(app.take)
        feed.received.connect(taken.append)
        feed.start()
        started.append((app, feed))
        until(lambda: len(taken) >= 2)
        return app

    yield start
    for app, feed in started:
        feed.close()
        app.overlay.close()
        QSystemTrayIcon.hide(app.tray)


def entries(app):
    actions = app.tray.contextMenu().actions()
    actions += [inner for action in actions if action.menu() for inner in action.menu().actions()]
    return {action.text(): action for action in actions if action.isVisible()}


def choose(app, text):
    until(lambda: entries(app).get(text)).trigger()


def test_each_state_has_an_icon_of_its_own():
    images = [icons.emblem(state, 16) for state in get_args(State)]
    assert len({bytes(image.constBits()) for image in images}) == len(images)


@pytest.mark.parametrize("state", ["paused", "paused_by_jutsu", "trouble"])
def test_the_icon_follows_the_daemon(daemon, start, state):
    app = start()
    assert app.tray.icon().cacheKey() == icons.icon("watching").cacheKey()
    daemon.change(state=state)
    until(lambda: app.tray.icon().cacheKey() == icons.icon(state).cacheKey())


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
    app = start()
    daemon.change(**status)
    choose(app, text)
    until(lambda: sent in daemon.requests)


def test_a_refusal_is_told_and_the_tick_stays(daemon, start, notices):
    daemon.change(profiles=["storm"])
    app = start()
    daemon.refusal = "No such profile."
    choose(app, "storm")
    until(lambda: "No such profile." in notices)
    assert entries(app)["Follow the focus"].isChecked()
    assert not entries(app)["storm"].isChecked()


def test_a_table_error_is_told_once_and_a_click_opens_the_table(
    daemon, start, notices, monkeypatch
):
    opened = []
    monkeypatch.setattr(link, "open_in_editor", opened.append)
    daemon.change(dry_run=True)
    app = start()
    error = "jutsus.yaml:3: unknown sign '<b>tigre'"
    daemon.publish(Notice("The table was refused", error, "error"))
    daemon.change(table_error=error)
    until(lambda: "The table has errors…" in entries(app))
    assert notices == [error]
    app.tray.messageClicked.emit()
    assert str(until(lambda: opened)[0]) == daemon.status.table


def test_trouble_from_before_the_tray_started_is_told(daemon, start, notices):
    daemon.change(state="trouble", trouble="Camera 0 is busy.")
    start()
    assert notices == ["Camera 0 is busy."]


def test_trouble_is_left_to_the_window_until_the_player_leaves_it(daemon, start, notices):
    daemon.change(state="trouble", trouble="Camera 0 is busy.", practice=True)
    start()
    assert not notices
    daemon.change(practice=False)
    until(lambda: notices == ["Camera 0 is busy."])


def test_a_desktop_that_reads_markup_gets_it_escaped(start, notices, monkeypatch):
    app = start()
    monkeypatch.setattr(tray, "_notices_are_markup", lambda: True)
    app.take(Notice("Title", "<a href='x'>R&D</a>"))
    assert notices[-1] == "&lt;a href='x'&gt;R&amp;D&lt;/a&gt;"


def test_a_notice_holds_no_command(daemon, start, notices):
    daemon.change(state="trouble", trouble="No camera found. Plug one in, or try `jutsud demo`.")
    start()
    assert notices == ["No camera found. Plug one in."]


def test_the_first_run_alone_offers_the_window_and_opens_none_unasked(start, notices, opened):
    first = start()
    start()
    assert len(notices) == 1
    assert "calibration" in notices[0]
    assert not opened
    first.tray.messageClicked.emit()
    assert opened == [single.RAISE]


@pytest.mark.parametrize(
    ("text", "page"), [("Open jutsud", single.RAISE), ("Preview", "camera"), ("Dojo", "dojo")]
)
def test_the_menu_opens_the_window(start, opened, text, page):
    choose(start(), text)
    assert opened == [page]


def test_quit_closes_the_window_too(daemon, start):
    with single.only_window(single.RAISE):
        choose(start(), "Quit")
        assert single.take_request() == single.CLOSE


def test_the_camera_and_the_switches_are_saved_in_the_table(daemon, start):
    table = Path(daemon.status.table)
    before = table.read_text("utf-8")
    daemon.change(cameras=["C920"])
    app = start()
    for text in ("Overlay", "Sounds", "C920"):
        choose(app, text)
    until(lambda: load_table(table).settings.camera == "C920")
    assert (load_table(table).settings.overlay, load_table(table).settings.sounds) == (False, True)
    assert before.strip() in table.read_text("utf-8")
    assert app.overlay.isVisible()  # until the daemon has read the table
    daemon.change(overlay=False)
    until(app.overlay.isHidden)


def test_the_first_releases_tray_json_is_migrated(daemon, start, home, notices):
    (home / "tray.json").write_bytes(OLD_TRAY_FILE.read_bytes())
    app = start()
    assert not app.overlay.isVisible()
    until(lambda: not (home / "tray.json").exists())
    settings = load_table(Path(daemon.status.table)).settings
    assert (settings.overlay, settings.sounds) == (False, True)
    assert load_placement(pytest.fail) == Placement(x=1.0, y=1.0)
    assert not preferences.is_first_run()
    assert not notices


def test_tray_json_holds_while_the_table_cannot_take_it(daemon, start, home, notices):
    (home / "tray.json").write_bytes(OLD_TRAY_FILE.read_bytes())
    Path(daemon.status.table).write_text("jutsus: [", "utf-8")
    app = start()
    until(lambda: notices)
    assert (home / "tray.json").read_bytes() == OLD_TRAY_FILE.read_bytes()
    assert entries(app)["Sounds"].isChecked()
    assert not app.overlay.isVisible()


def test_a_jutsus_own_sound_plays_with_sounds_off(start, monkeypatch):
    played = []
    monkeypatch.setattr(sounds.Sounds, "play_file", lambda _, file: played.append(file))
    start().take(JutsuCast(1, "clone", sound="boom.wav"))
    assert played == ["boom.wav"]


def test_sounds_are_off_until_asked_for_then_one_for_each_sign_and_cast(daemon, start, monkeypatch):
    played = []
    monkeypatch.setattr(sounds, "_play", played.append)
    app = start()
    cast = [Progress(["ram"]), Progress(["ram"], counting_down=True), Progress(["ram", "snake"])]
    cast += [JutsuCast(1, "clone"), Progress()]
    for event in cast:
        app.take(event)
    assert not played
    daemon.change(sounds=True)
    until(entries(app)["Sounds"].isChecked)
    played.clear()  # turning them on plays one
    for event in cast:
        app.take(event)
    assert len(played) == len(set(played)) == 3
    for path in played:
        with wave.open(str(path)) as file:
            samples = array("h", file.readframes(file.getnframes()))
        assert 5000 < max(map(abs, samples)) < 20_000
        assert max(abs(samples[0]), abs(samples[-1])) < 200  # or it would click


def test_a_missing_sound_player_is_told_once(daemon, start, notices, monkeypatch):
    daemon.change(sounds=True, dry_run=True)
    app = start()
    monkeypatch.setenv("PATH", "")
    app.take(JutsuCast(1, "clone"))
    app.take(JutsuCast(2, "clone"))
    assert len(notices) == 1
    assert "aplay" in notices[0]
