"""The README's lines, taken from it and typed into the system's own shell."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.install.programs import DEMO_CASTS, ROOT, casts, run

README = (ROOT / "README.md").read_text(encoding="utf-8")
SHELL = {"win32": "powershell", "darwin": "zsh"}.get(sys.platform, "bash")
LANGUAGE = "powershell" if sys.platform == "win32" else "sh"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has the installer")


def lines(language):
    blocks = re.findall(rf"^```{language}\n(.*?)^```", README, re.DOTALL | re.MULTILINE)
    return [line for block in blocks for line in block.splitlines()]


def line_with(words, language=LANGUAGE):
    (line,) = (line for line in lines(language) if words in line)
    return line


def with_python3(env, python, folder):
    folder.mkdir()
    (folder / "python3").symlink_to(python)
    return env | {"PATH": f"{folder}{os.pathsep}{env['PATH']}"}


def test_the_demo_line_casts_and_leaves_jutsud_on_the_path(clone, user_env):
    later = [line.partition("#")[0].strip() for line in lines("sh") if line.startswith("jutsud ")]
    assert "jutsud run" in later
    script = "\n".join([line_with("jutsud demo"), *(f"{line} --help" for line in later)])
    said = run(SHELL, "-c", script, cwd=clone, env=user_env)
    assert all(jutsu in said for jutsu in DEMO_CASTS)
    assert said.count("Usage: jutsud") == len(later)
    assert not [*clone.glob(".venv/**/tensorflow"), *clone.glob(".venv/**/keras")]


@posix_only
def test_one_line_installs_a_tool_and_its_launcher(clone, user_env, uv, find_python, tmp_path):
    user = tmp_path / "a user"
    user.mkdir()
    env = {k: v for k, v in user_env.items() if not k.startswith("XDG_")}
    env |= {"HOME": str(user), "SHELL": f"/bin/{SHELL}"}
    env["UV_CACHE_DIR"] = run(uv, "cache", "dir").strip()
    env = with_python3(env, find_python("3.14"), tmp_path / "bin")
    run(SHELL, "-c", line_with("install.sh"), cwd=clone, env=env)

    clone.rename(clone.with_name("moved"))
    in_a_new_terminal = run(
        SHELL, "-ic", "jutsud demo --json", cwd=user, env=env, start_new_session=True
    )
    assert casts(in_a_new_terminal) == DEMO_CASTS
    assert list(user.glob(".local/share/uv/tools/jutsud/lib/python3.14/*/jutsud/data/examples/*"))
    launchers = [".local/share/applications/jutsud.desktop", "Applications/jutsud.app"]
    assert any((user / launcher).exists() for launcher in launchers)
    assert not (user / ".config" / "autostart").exists()


@posix_only
def test_a_newer_python_is_told_what_to_do(clone, user_env, find_python, tmp_path):
    env = with_python3(user_env, find_python("3.15"), tmp_path / "bin")
    command = [SHELL, "-c", line_with("jutsud demo")]
    done = subprocess.run(command, cwd=clone, env=env, capture_output=True, text=True)
    assert done.returncode
    assert "Install 3.14 beside it" in done.stderr


def test_an_intel_mac_is_told_what_to_do(monkeypatch):
    import hatch_build

    assert hatch_build.obstacle() is None
    monkeypatch.setattr(hatch_build.platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert "does not run on an Intel Mac" in hatch_build.obstacle()


def test_the_windows_lines_suit_powershell_5():
    assert len(lines("powershell")) >= 2
    for line in lines("powershell"):
        assert "&&" not in line
        assert "activate" not in line.lower()  # a script, which the default policy forbids


@pytest.mark.parametrize(
    ("language", "file"),
    [
        ("sh", ".ci/run"),
        ("sh", ".github/workflows/ci.yml"),
        ("powershell", ".github/workflows/ci.yml"),
    ],
)
def test_ci_runs_the_test_line(language, file):
    assert line_with("pytest", language) in (ROOT / file).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/install.md"])
def test_links_lead_somewhere(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    targets = re.findall(r"\]\(([^)#]+)[^)]*\)", text)
    assert targets
    assert [t for t in targets if not Path(ROOT / page).parent.joinpath(t).exists()] == []
