"""The real installer, in a Wine prefix that has never seen Python."""

import os
import re
import shutil
import subprocess
import sys
import time

import cv2
import psutil
import pytest

from jutsud import paths
from jutsud.capture.video import read_video
from tests.install.programs import IMPORT_EVERYTHING, ROOT, run
from tests.wine import windows_path, wine_env

pytestmark = pytest.mark.timeout(1200)

ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\jutsud"
READ_NOTEPAD = """
import ctypes
user32, text = ctypes.windll.user32, ctypes.create_unicode_buffer(99)
page = user32.FindWindowExW(user32.FindWindowW("Notepad", None), None, "Edit", None)
user32.SendMessageW(page, 0x000D, 99, text)  # WM_GETTEXT
print(text.value)
"""


class PC:
    def __init__(self, prefix):
        self.env = wine_env(prefix)
        del self.env["JUTSUD_HOME"]
        self.env["PYTHONHOME"] = r"C:\another python"  # which the installed one must ignore
        self.drive = prefix / "drive_c"
        (user,) = (self.drive / "users").glob("*/AppData/Local")
        self.program = user / "Programs" / "jutsud"
        self.runtime = self.program / "jutsud-runtime"
        self.own_files = user / "jutsud"

    def launch(self, *command):
        """Waits for this process, and not for those that it leaves running."""
        nowhere = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        subprocess.run(["wine", *command], env=self.env, timeout=600, check=True, **nowhere)

    def ask(self, *command):
        options = {"input": "", "capture_output": True, "text": True, "errors": "replace"}
        done = subprocess.run(["wine", *command], env=self.env, timeout=600, **options)
        return done.returncode, done.stdout + done.stderr

    def python(self, *arguments):
        return run("wine", self.runtime / "python.exe", *arguments, env=self.env)

    def jutsud(self, *arguments):
        return self.ask("cmd", "/c", windows_path(self.program / "jutsud.cmd"), *arguments)

    def shortcuts(self):
        return {link.parent.name.lower(): link for link in self.drive.glob("users/**/jutsud.lnk")}

    def processes(self, program):
        return {
            process.pid
            for process in psutil.process_iter(["name", "environ", "status"])
            if process.info["name"] == program
            and process.info["status"] != psutil.STATUS_ZOMBIE
            and (process.info["environ"] or {}).get("WINEPREFIX") == self.env["WINEPREFIX"]
        }


@pytest.fixture(scope="module")
def setup(need, uv, tmp_path_factory):
    need("makensis", "micromamba", "wine", "objdump", "xdotool")
    file = tmp_path_factory.mktemp("dist") / "jutsud-setup.exe"
    run(sys.executable, "-m", "installer", "--out", file, cwd=ROOT, env=os.environ | {"UV": uv})
    yield file
    file.unlink()


@pytest.fixture
def pc(xvfb, tmp_path):
    run(ROOT / ".ci" / "wine-prefix", tmp_path / "prefix")
    machine = PC(tmp_path / "prefix")
    yield machine
    subprocess.run(["wineserver", "--kill"], env=machine.env)
    subprocess.run(["wineserver", "--wait"], env=machine.env)
    shutil.rmtree(tmp_path / "prefix")  # a gigabyte


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return result


def windows(title):
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    return subprocess.run(search, capture_output=True, text=True).stdout.split()


def slow_clone(file):
    """The demo's ram, snake and tiger, each held long enough for a busy machine."""
    frames = [frame.image for frame in read_video(paths.DATA / "demo.mp4")]
    height, width, _ = frames[0].shape
    video = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"mp4v"), 10, (width, height))
    for index in (0, 0, 0, 9, 17, 26, 0):  # at rest until the tray has loaded
        for _ in range(50):
            video.write(frames[index])
    video.release()
    return file


def assert_self_contained(pc):
    """Wine has a C++ runtime of its own, which would hide one that we left out."""
    binaries = [f for f in pc.runtime.rglob("*") if f.suffix in (".exe", ".dll", ".pyd")]
    imported = re.findall(r"DLL Name: (\S+)", run("objdump", "-p", *binaries))
    carried = {file.name.lower() for file in binaries}
    system = {file.name.lower() for file in (pc.drive / "windows" / "system32").iterdir()}
    of_windows = {name for name in system if not re.match(r"(msvc[pr]\d|vc|concrt)", name)}
    needed = {name.lower() for name in imported if not name.startswith("api-ms-win-")}
    assert "vcruntime140_threads.dll" in needed
    assert needed - carried - of_windows == set()

    listed = (pc.runtime / "licences" / "README.txt").read_text(encoding="utf-8").lower()
    wheels = [folder.name.partition("-")[0] for folder in pc.runtime.rglob("*.dist-info")]
    for name in {"python", "vc14_runtime", *wheels} - {"jutsud"}:
        assert re.search(rf"^{name.lower().replace('_', '[-_.]')} ", listed, re.MULTILINE), name
    pc.python("-c", IMPORT_EVERYTHING)


def test_install_cast_open_upgrade_and_uninstall(setup, pc, tmp_path):
    assert setup.stat().st_size <= 150e6
    assert b'level="asInvoker"' in setup.read_bytes()[: 2**20]  # it asks for no administrator
    pc.launch(setup, "/S")
    assert "uninstall-jutsud.exe" in pc.ask("reg", "query", ENTRY)[1]
    assert_self_contained(pc)

    pc.launch("start", "notepad")
    wait_for(lambda: windows("Notepad"))
    status, said = pc.jutsud("run", "--source", windows_path(slow_clone(tmp_path / "clone.mp4")))
    assert status == 0, said
    assert pc.python("-c", READ_NOTEPAD).strip() == "2", said
    assert "tray stopped" not in said

    pc.launch("start", "/unix", pc.shortcuts()["programs"])
    wait_for(lambda: windows("^jutsud welcome$"))
    wait_for(lambda: pc.jutsud("status")[0] == 0)
    pc.python("-c", "from jutsud.daemon import service; service.set_start_at_login(True)")
    own = {pc.own_files / "jutsus.yaml": b"jutsus: {mine: {signs: [ox, dog], do: {key: m}}}\n"}
    own[pc.own_files / "notes.txt"] = b"mine too"
    for file, content in own.items():
        file.write_bytes(content)

    hung = ["-c", "import time; time.sleep(9999)"]
    pc.launch("start", "/unix", pc.runtime / "pythonw.exe", *hung)
    old = pc.processes("pythonw.exe")
    assert len(old) >= 3  # with the window and the daemon
    outdated = pc.runtime / "Lib" / "site-packages" / "jutsud" / "outdated.py"
    outdated.touch()
    pc.launch(setup, "/S")
    assert not outdated.exists()
    assert not old & pc.processes("pythonw.exe")
    wait_for(lambda: pc.jutsud("status")[0] == 0)
    assert pc.shortcuts().keys() == {"programs", "startup"}

    pc.launch(pc.program / "uninstall-jutsud.exe", "/S")  # which goes on in a copy of itself
    wait_for(lambda: pc.ask("reg", "query", ENTRY)[0])
    assert not pc.program.exists()
    assert not pc.shortcuts()
    assert not pc.processes("pythonw.exe")
    assert pc.processes("notepad.exe")
    assert {file: file.read_bytes() for file in own} == own
