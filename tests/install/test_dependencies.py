"""What pyproject.toml declares can be had on every system, and is enough."""

import os
import platform
import re
import sys

import pytest

from tests.install.programs import DEMO_CASTS, IMPORT_EVERYTHING, ROOT, casts, run


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize(
    ("system", "opencv"),
    [
        ("x86_64-pc-windows-msvc", "opencv-python"),
        ("aarch64-apple-darwin", "opencv-python-headless"),  # macOS 13
        ("x86_64-manylinux_2_34", "opencv-python-headless"),
    ],
)
def test_wheels_alone_serve_and_bring_one_opencv(uv, system, opencv, python):
    target = ["--python-platform", system, "--python-version", python, "--only-binary", ":all:"]
    resolved = run(uv, "pip", "compile", "--no-config", *target, ROOT / "pyproject.toml")
    assert re.findall(r"^(opencv[\w-]*)==", resolved, re.MULTILINE) == [opencv]


def test_the_lowest_declared_versions_work(uv, clone, find_python, user_env, tmp_path):
    def outside(*command):
        return run(*command, cwd=tmp_path, env=user_env)

    outside(uv, "build", "--quiet", "--out-dir", tmp_path, clone)  # by way of the source archive
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    outside(uv, "venv", "--python", find_python("3.11"), scripts.parent)
    install = [uv, "pip", "install", "--no-config", "--python", scripts.parent]
    if sys.platform != "linux" or platform.machine() == "x86_64":
        install += ["--only-binary", ":all:"]
    outside(*install, "--resolution", "lowest-direct", "-r", clone / "pyproject.toml")
    outside(*install, "--no-deps", *tmp_path.glob("*.whl"))

    outside(scripts / "python", "-c", IMPORT_EVERYTHING)
    assert casts(outside(scripts / "jutsud", "demo", "--json")) == DEMO_CASTS
    outside(scripts / "jutsud", "check", clone / "examples" / "hot-bar.yaml")
