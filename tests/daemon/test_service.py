import configparser
import json
import plistlib
import subprocess
import sys
import time

import pytest

from jutsud.daemon.launch import service_command
from jutsud.daemon.service import linux, macos

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these write POSIX files")

AWKWARD = ["two words", "100%f %h", "$HOME `id`", 'it\'s "so"', "back\\slash", "忍術"]


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "a user"))
    monkeypatch.setattr(linux, "_SYSTEMD_RUNS", tmp_path / "none")  # leave the real one alone
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "a user"


@pytest.fixture
def echo(tmp_path):
    """A command with awkward arguments, and a wait for those it was really given."""
    heard = tmp_path / "heard.json"
    script = f"import json, os, sys; json.dump(sys.argv[1:], open({str(heard)!r}, 'w'))"

    def arguments():
        deadline = time.monotonic() + 30
        while not (heard.exists() and heard.stat().st_size) and time.monotonic() < deadline:
            time.sleep(0.02)
        return json.loads(heard.read_text())

    return [sys.executable, "-c", script, *AWKWARD], arguments


@pytest.mark.parametrize("system", [linux, macos])
def test_uninstall_removes_all_that_install_wrote(system, user):
    system.install(["old"])
    written = system.install(["/opt/my tools/python"])
    assert all(file.exists() and file.is_relative_to(user) for file in written)
    assert system.uninstall() == written
    assert not [file for file in user.rglob("*") if not file.is_dir()]
    assert system.uninstall() == []


def test_the_unit_quotes_as_systemd_reads():
    unit, link, *_ = linux.install(["/opt/my tools/python", "50%", "$x", 'a"b\\c'])
    read = configparser.ConfigParser(interpolation=None)
    read.read(link)
    assert link.resolve() == unit
    expected = r'/usr/bin/env "/opt/my tools/python" "50%%" "$$x" "a\"b\\c"'
    assert read["Service"]["ExecStart"] == expected


def test_the_launcher_passes_its_arguments_unchanged(need, echo):
    need("gio")
    command, arguments = echo
    subprocess.run(["gio", "launch", linux.install(command)[-1]], check=True)
    assert arguments() == AWKWARD


@pytest.mark.parametrize(("systemd", "starts"), [(True, '"systemctl"'), (False, '"python"')])
def test_autostart_goes_through_systemd_where_it_runs(monkeypatch, tmp_path, systemd, starts):
    monkeypatch.setattr(linux, "_SYSTEMD_RUNS", tmp_path if systemd else tmp_path / "none")
    told = []
    monkeypatch.setattr(subprocess, "run", lambda command, **_: told.append(command[-1]))
    assert f"Exec={starts}" in linux.install(["python"])[2].read_text()
    assert told == ["daemon-reload"] * systemd


def test_the_mac_agent_and_bundle_pass_their_arguments_unchanged(echo):
    command, arguments = echo
    agent, bundle = macos.install(command)
    assert plistlib.loads(agent.read_bytes())["ProgramArguments"] == command
    subprocess.run([bundle / "Contents" / "MacOS" / "jutsud"], check=True)
    assert arguments() == AWKWARD


def test_the_service_keeps_jutsud_home(home):
    assert service_command()[-2:] == ["--home", str(home)]
