import configparser
import json
import plistlib
import signal
import subprocess
import sys
import time

import pytest

from jutsud.daemon import launch, service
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


@pytest.fixture(params=[linux, macos])
def system(request, monkeypatch):
    monkeypatch.setattr(service, "_system", request.param)


@pytest.fixture
def launch_services(tmp_path, monkeypatch):
    """Stands in for macOS's `open`: runs a bundle's program with what follows --args."""
    program = tmp_path / "open"
    program.write_text(
        "#!/bin/sh\n"
        'while [ "$2" != --args ]; do shift; done\n'
        'bundle=$1; shift 2; exec "$bundle/Contents/MacOS/jutsud" "$@"\n'
    )
    program.chmod(0o755)
    monkeypatch.setattr(macos, "_OPEN", str(program))


def test_uninstall_removes_all_that_install_wrote(system, user):
    service.install()
    written = service.install()
    assert all(file.exists() and file.is_relative_to(user) for file in written)
    assert sorted(service.uninstall()) == sorted(written)
    assert not [file for file in user.rglob("*") if not file.is_dir()]
    assert service.uninstall() == []


def test_starting_at_login_is_a_switch_apart_from_the_launcher(system):
    launcher = service.add_launcher()
    assert not service.starts_at_login()
    service.set_start_at_login(True)
    assert service.starts_at_login()
    service.set_start_at_login(False)
    assert not service.starts_at_login()
    assert all(file.exists() for file in launcher)


def test_the_unit_quotes_as_systemd_reads():
    unit, link, _ = linux.add_login(["/opt/my tools/python", "50%", "$x", 'a"b\\c'])
    read = configparser.ConfigParser(interpolation=None)
    read.read(link)
    assert link.resolve() == unit.resolve()
    expected = r'/usr/bin/env "/opt/my tools/python" "50%%" "$$x" "a\"b\\c" "run" "--service"'
    assert read["Service"]["ExecStart"] == expected


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux launches desktop entries")
def test_the_launcher_opens_the_window_and_passes_its_arguments_unchanged(need, echo):
    need("gio")
    command, arguments = echo
    subprocess.run(["gio", "launch", *linux.add_launcher(command)], check=True)
    assert arguments() == [*AWKWARD, "app"]


@pytest.mark.parametrize(("systemd", "starts"), [(True, '"systemctl"'), (False, '"python"')])
def test_autostart_goes_through_systemd_where_it_runs(monkeypatch, tmp_path, systemd, starts):
    monkeypatch.setattr(linux, "_SYSTEMD_RUNS", tmp_path if systemd else tmp_path / "none")
    told = []
    monkeypatch.setattr(subprocess, "run", lambda command, **_: told.append(command[-1]))
    assert f"Exec={starts}" in linux.add_login(["python"])[2].read_text(encoding="utf-8")
    assert told == ["daemon-reload"] * systemd


def run_agent(agent):
    return subprocess.run(plistlib.loads(agent.read_bytes())["ProgramArguments"]).returncode


def test_a_mac_logs_in_through_a_bundle_that_may_use_the_camera(echo, launch_services):
    command, arguments = echo
    agent, host = macos.add_login(command)
    assert run_agent(agent) == 0
    assert arguments() == [*AWKWARD, "run", "--service"]
    about = plistlib.loads((host / "Contents" / "Info.plist").read_bytes())
    assert about["NSCameraUsageDescription"]
    assert about["LSArchitecturePriority"] == ["arm64"]
    assert str(host) in plistlib.loads(agent.read_bytes())["ProgramArguments"]


@pytest.mark.parametrize(("status", "calls"), [(0, "status app"), (1, "status app events")])
def test_the_mac_host_outlives_a_daemon_that_its_window_started(
    tmp_path, launch_services, status, calls
):
    log = tmp_path / "calls"
    launcher, _ = macos.add_launcher(["sh", "-c", f'echo "$1" >>"$0"; exit {status}', str(log)])
    subprocess.run([launcher / "Contents" / "MacOS" / "jutsud"])
    assert log.read_text().split() == calls.split()


@pytest.mark.parametrize(("ending", "starts"), [("SIGSEGV", 2), ("SIGTERM", 1), ("SIGKILL", 1)])
def test_the_mac_host_starts_again_after_a_crash_alone(tmp_path, launch_services, ending, starts):
    log = tmp_path / "starts"
    once = f'echo >>"$0"; [ $(wc -l <"$0") -gt 1 ] || exit {128 + signal.Signals[ending]}'
    run_agent(macos.add_login(["sh", "-c", once, str(log)])[0])
    assert log.read_text() == "\n" * starts


def test_a_shortcut_keeps_jutsud_home(home, monkeypatch):
    command = launch.jutsud_command()
    monkeypatch.delenv("JUTSUD_HOME")
    said = subprocess.run([*command, "log"], capture_output=True, text=True, check=True).stdout
    assert str(home) in said
