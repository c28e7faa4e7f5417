"""A Windows Python under Wine, as .ci/wine-python builds it. Import the fixture to use it."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock

REPOSITORY = Path(__file__).parents[1]
BUILD = REPOSITORY / "build" / "wine"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def wine_env(prefix):
    overrides = [
        "mscoree,mshtml=",  # or Wine offers to download them
        "winemenubuilder.exe=",  # or it copies shortcuts into the developer's own menu
        "winedbg.exe=",  # or a crash waits in a dialog for ever
        "ucrtbase=n,b",  # NumPy calls functions that Wine 8's own lacks
    ]
    settings = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": ";".join(overrides)}
    return os.environ | settings | {"WINEPREFIX": str(prefix)}


@dataclass(frozen=True)
class Wine:
    env: dict

    def command(self, *arguments):
        words = [windows_path(a) if isinstance(a, Path) else a for a in arguments]
        return ["wine", str(BUILD / "python" / "python.exe"), *words]

    def run(self, *arguments):
        """Python's standard output. It must succeed."""
        done = subprocess.run(
            self.command(*arguments), env=self.env, input="", capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture
def wine(need, missing, xvfb, home):
    need("wine")
    if not (BUILD / "ready.txt").exists():
        missing("there is no Windows Python: run .ci/wine-python")
    env = wine_env(BUILD / "prefix") | {
        "PYTHONPATH": windows_path(REPOSITORY),
        "PYTHONUTF8": "1",
        "JUTSUD_HOME": windows_path(home),
    }
    with FileLock(BUILD / "in-use.lock"):  # one Wine server serves one display
        yield Wine(env)
        subprocess.run(["wineserver", "--kill"], env=env)
