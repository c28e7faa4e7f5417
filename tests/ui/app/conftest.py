import sys

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from jutsud.ui import preferences
from jutsud.ui.app.daemon_link import DaemonLink
from jutsud.ui.app.window import MainWindow
from jutsud.ui.application import use_theme
from tests.ui.fake_daemon import until


@pytest.fixture
def open_window(daemon, monkeypatch):
    windows, errors = [], []
    # An error in a slot goes no further than this hook.
    monkeypatch.setattr(sys, "excepthook", lambda _, e, at: errors.append(e.with_traceback(at)))

    for timeout in ("window._TOAST_MS", "key_capture._TIMEOUT_MS"):  # a slow machine takes longer
        monkeypatch.setattr(f"jutsud.ui.app.{timeout}", 3_600_000)

    def open_window(request="raise"):
        use_theme()
        window = MainWindow(DaemonLink())
        windows.append(window)
        window.obey(request)
        window.daemon.follow()
        until(lambda: window.table.now.path and window.isActiveWindow())
        return window

    yield open_window
    for window in windows:
        window.page.leave()
        window.daemon.close()
        window.table.close()
        window.hide()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if errors:
        raise errors[0]


@pytest.fixture
def window(open_window):
    preferences.end_first_run()
    return open_window()


@pytest.fixture
def table(home, daemon):
    return home / "jutsus.yaml"
