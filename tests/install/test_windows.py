"""jutsud as pip installs it on Windows, under Wine."""

import shutil
import subprocess

import pytest

from tests.install.programs import run
from tests.wine import BUILD, wine  # noqa: F401

SHORTCUTS = r"""
from jutsud.daemon import service

login, launcher = service.install()
print(login.parent.name.lower(), launcher.parent.name.lower(), service.starts_at_login())
for shortcut, words in [(login, " run --service"), (launcher, " app")]:
    print(all(text.encode("utf-16-le") in shortcut.read_bytes() for text in (words, 'my games"')))
print(service.uninstall() == [login, launcher], service.starts_at_login(), launcher.exists())
"""


def test_shortcuts_start_the_daemon_and_open_the_window(wine):  # noqa: F811
    wine.env["JUTSUD_HOME"] += r"\my games"
    said = wine.run("-c", SHORTCUTS).splitlines()
    assert said == ["startup programs True", "True", "True", "True False False"]


@pytest.fixture
def bare_python(wine, tmp_path):  # noqa: F811
    """As python.org makes it: of the C++ runtime, it has only the two DLLs that it needs itself."""
    for entry in (BUILD / "python").iterdir():
        if entry.suffix == ".exe":
            shutil.copy(entry, tmp_path)  # Wine would look for DLLs beside a link's target
        elif not entry.name.startswith(("msvcp", "vcruntime140_threads", "Library")):
            (tmp_path / entry.name).symlink_to(entry)
    for library in (BUILD / "python" / "Library" / "bin").glob("*.dll"):
        if not library.name.startswith(("msvcp", "vc")) and not (tmp_path / library.name).exists():
            (tmp_path / library.name).symlink_to(library)
    return tmp_path


def test_a_missing_cpp_runtime_is_named(wine, bare_python):  # noqa: F811
    command = ["wine", bare_python / "python.exe", "-m", "jutsud", "demo"]
    done = subprocess.run(command, env=wine.env, input="", capture_output=True, text=True)
    assert done.returncode == 1
    assert "Visual C++ runtime" in done.stderr
    assert "vc_redist.x64.exe" in done.stderr
    assert "Traceback" not in done.stderr


def test_with_no_console_it_is_named_in_a_box(wine, bare_python, need):  # noqa: F811
    need("xdotool")
    # `start` gives it no standard streams, as a shortcut does.
    start = ["wine", "start", "/wait", "/unix", bare_python / "pythonw.exe"]
    with subprocess.Popen([*start, "-m", "jutsud", "run", "--service"], env=wine.env) as login:
        try:
            run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^jutsud$", timeout=120)
            assert "Visual C++ runtime" in wine.run("-c", READ_AND_CLOSE_BOX)
            assert login.wait(120) == 1
        finally:
            login.kill()


READ_AND_CLOSE_BOX = """
import ctypes
user32, text = ctypes.windll.user32, ctypes.create_unicode_buffer(999)
box = user32.FindWindowW(None, "jutsud")
user32.SendMessageW(user32.GetDlgItem(box, 0xFFFF), 0x000D, 999, text)  # WM_GETTEXT
user32.PostMessageW(box, 0x0010, 0, 0)  # WM_CLOSE
print(text.value)
"""
