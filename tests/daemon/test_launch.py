import sys
import threading

import psutil

from jutsud.daemon import launch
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
