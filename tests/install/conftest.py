import os
import shutil
import subprocess

import pytest

from tests.install.programs import ROOT, run


@pytest.fixture(scope="session")
def uv(missing):
    return os.environ.get("UV") or shutil.which("uv") or missing("uv is not on the PATH")


@pytest.fixture
def clone(tmp_path, missing):
    """What a user would clone, with this checkout's changes: nothing that git ignores."""
    if not shutil.which("git") or not (ROOT / ".git").exists():
        missing("this is not a git checkout")
    folder = tmp_path / "my games" / "jutsud"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


@pytest.fixture
def user_env():
    """The environment of someone who has never had jutsud."""
    env = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VIRTUAL_ENV")}
    folders = env["PATH"].split(os.pathsep)
    env["PATH"] = os.pathsep.join(f for f in folders if not shutil.which("jutsud", path=f))
    return env


@pytest.fixture(scope="session")
def find_python(uv, missing):
    def find(version):
        command = [uv, "python", "find", "--no-project", "--no-config", "--system", version]
        found = subprocess.run(command, capture_output=True, text=True).stdout.strip()
        return found or missing(f"Python {version} is not installed")

    return find
