import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil

from jutsud.daemon import launch
from jutsud.daemon.instance import Instance
from jutsud.daemon.server import serving
from tests.daemon.waiting import eventually


def ready():
    event = threading.Event()
    event.set()
    return event


def test_a_ui_that_keeps_crashing_is_given_up(monkeypatch, caplog):
    monkeypatch.setattr(launch, "_UI_RESTART_S", 0)
    with launch.running_ui([sys.executable, "-S", "-c", "raise SystemExit(3)"], ready()):
        eventually(lambda: "no tray" in caplog.text)
    assert caplog.text.count("code 3") == 4


def test_the_ui_ends_with_the_daemon():
    others = set(psutil.Process().children())
    with launch.running_ui([sys.executable, "-S", "-c", "import time; time.sleep(99)"], ready()):
        (ui,) = eventually(lambda: set(psutil.Process().children()) - others)
    eventually(lambda: not ui.is_running())


def test_a_start_waits_for_a_daemon_that_is_still_loading(rig, monkeypatch):
    monkeypatch.setattr(launch, "jutsud_command", lambda: [sys.executable, "-c", "exit(1)"])
    asked, ends_within = threading.Event(), launch.ends_within
    monkeypatch.setattr(launch, "ends_within", lambda s: asked.set() or ends_within(s))
    rig.show("-")
    with ThreadPoolExecutor(1) as pool, Instance() as instance:
        starting = pool.submit(launch.start_in_background, [])
        assert asked.wait(60)  # the process that it started has ended
        with serving(rig.engine, instance):
            eventually(lambda: rig.turn() or starting.done())
    assert starting.result().state == "watching"
