import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from jutsud import native

native.configure()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

CORPUS = Path(os.environ.get("JUTSUD_CORPUS", Path(__file__).parents[2] / "shared" / "corpus"))


def _missing(reason):
    """Skip on a user's machine; fail in CI, where everything must be there."""
    (pytest.fail if os.environ.get("JUTSUD_TEST_ALL") else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A JUTSUD_HOME of the test's own, and no way to reach the developer's desktop."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("JUTSUD_HOME", str(folder))
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
    for bus in ("DBUS_SYSTEM_BUS_ADDRESS", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.setenv(bus, "unix:path=/nonexistent")
    logging.getLogger("jutsud.recognizers").setLevel(logging.NOTSET)  # `doctor` turns it down
    return folder


@pytest.fixture(scope="session")
def missing():
    return _missing


@pytest.fixture(scope="session")
def need():
    def check(*programs):
        if sys.platform != "linux":
            pytest.skip(f"{programs[0]} is tested on Linux")
        for program in programs:
            if not shutil.which(program):
                _missing(f"{program} is not installed")

    return check


@pytest.fixture(scope="session")
def corpus():
    if not (CORPUS / "frames.csv").exists():
        _missing("the corpus is missing: set JUTSUD_CORPUS to its folder")
    return CORPUS


@pytest.fixture
def xvfb(need, home, monkeypatch):
    """A fresh X server, named in DISPLAY."""
    need("Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        display = f":{int(server.stdout.readline())}"
        monkeypatch.setenv("DISPLAY", display)
        yield display
        server.terminate()


@pytest.fixture(scope="session")
def mesh():
    """The renderer's hand."""
    from training.render import assets

    if not assets.HAND_FILE.exists() and not shutil.which("npm"):
        _missing("npm is not installed, and the hand mesh has not been fetched")
