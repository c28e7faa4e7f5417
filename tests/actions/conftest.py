import sys

import pytest

# These import python-xlib or evdev, which only Linux has.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_x11*.py", "test_wayland.py"]


@pytest.fixture(autouse=True)
def patient_watchdog(monkeypatch):
    """A busy machine may stall a test for as long as a hang. Those of hangs start a process."""
    monkeypatch.setattr("jutsud.actions.watchdog.client.TIMEOUT_S", 120.0)
