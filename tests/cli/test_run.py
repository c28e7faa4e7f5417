"""The daemon as a process. Vision is scripted, except under `start`."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from jutsud.daemon.client import Client, NotRunningError
from jutsud.daemon.logs import log_file
from tests.daemon.scripted import write_signs
from tests.daemon.waiting import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="signals, X11 and no camera")

SCRIPTED = [sys.executable, "-m", "tests.daemon.scripted"]
REPOSITORY = Path(__file__).parents[2]
TABLE = """\
settings: {recognizer: mlp, camera: no such camera}
jutsus:
  guard: {signs: [fist], do: [{hold: q}]}
  login: {signs: [ram], do: [{wait: 500ms}, {type: hunter2}, {key: f5}]}
"""


@pytest.fixture(autouse=True)
def table(home):
    (home / "jutsus.yaml").write_text(TABLE)
    return home / "jutsus.yaml"


@pytest.fixture
def launch(tmp_path):
    daemons = []

    def start(script, *options):
        video = write_signs(tmp_path / f"{len(daemons)}.avi", script)
        command = [*SCRIPTED, "run", "--source", video, *options]
        daemons.append(subprocess.Popen(command, cwd=REPOSITORY, stderr=subprocess.PIPE, text=True))
        return daemons[-1]

    yield start
    for daemon in daemons:
        with daemon:
            daemon.kill()


@pytest.fixture
def game(xvfb):
    from tests.xlistener import XListener

    with XListener() as listener:
        yield listener


def jutsud(*arguments):
    return subprocess.run([*SCRIPTED, *arguments], cwd=REPOSITORY, capture_output=True, text=True)


def status():
    with suppress(NotRunningError), Client() as client:
        return client.status()


def watching():
    return eventually(lambda: (now := status()) and now.state == "watching" and now)


def test_a_dry_run_logs_its_macro_and_its_trace_replays(launch, tmp_path):
    daemon = launch("ram:60", "--dry-run", "--trace", tmp_path / "trace")
    said = daemon.communicate()[1]
    assert daemon.returncode == 0
    for text in (said, jutsud("log").stdout):
        assert "Cast login" in text and "Would release key f5" in text and "hunter2" not in text
    replayed = jutsud("replay", tmp_path / "trace", "--json").stdout.splitlines()
    assert json.loads(replayed[-1])["jutsu"] == "login"


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGTSTP"])
def test_a_signal_releases_a_held_key(launch, game, name):
    daemon = launch("fist:1200", "--no-ui")
    eventually(game.anything_down)
    daemon.send_signal(getattr(signal, name))
    if name == "SIGTSTP":
        eventually(lambda: psutil.Process(daemon.pid).status() == psutil.STATUS_STOPPED)
    else:
        assert "Traceback" not in daemon.communicate()[1] and daemon.returncode == 0
    assert game.story() == "down:q up:q"


def test_after_a_hard_kill_the_keys_come_up_and_no_process_stays(launch, game):
    daemon = launch("fist:1200")
    eventually(game.anything_down)
    children = psutil.Process(daemon.pid).children
    eventually(lambda: any("jutsud.ui" in child.cmdline() for child in children()))
    orphans = children()
    daemon.kill()
    eventually(lambda: not game.anything_down())
    for orphan in orphans:
        with suppress(psutil.NoSuchProcess):
            eventually(lambda orphan=orphan: orphan.status() == psutil.STATUS_ZOMBIE)


def test_a_pause_outlasts_a_hard_kill_and_a_file_still_ends(launch):
    daemon = launch("-:1200", "--dry-run")
    watching()
    jutsud("pause")
    daemon.kill()
    daemon.wait()
    said = launch("fist:10", "--dry-run").communicate()[1]
    assert "Still paused" in said and "Cast" not in said


def test_one_instance_is_controlled_and_reloads_a_saved_table(launch, table):
    daemon = launch("-:1200", "--dry-run")
    watching()
    second = jutsud("run", "--dry-run")
    assert (second.returncode, "already running" in second.stderr) == (1, True)
    jutsud("pause")
    assert json.loads(jutsud("status", "--json").stdout)["paused"] is True
    jutsud("resume")
    assert not status().paused
    table.write_text(TABLE.replace("{type: hunter2}", "hunter2"))
    assert "jutsus.yaml:4" in eventually(lambda: status().table_error)
    table.with_suffix(".new").write_text(TABLE + "profiles: {storm: {}}")
    table.with_suffix(".new").replace(table)
    eventually(lambda: status().profiles == ["storm"])
    assert "storm (chosen by hand)" in jutsud("profile", "storm").stdout
    assert jutsud("stop").returncode == 0 == daemon.wait()
    assert "line 4" in log_file().read_text() and "hunter2" not in log_file().read_text()


def test_the_daemon_gives_way_and_its_programs_do_not(launch, game, table, tmp_path):
    report = tmp_path / "report"
    script = "import os; print(os.nice(0), os.getenv('OMP_NUM_THREADS'), file=open(%r, 'w'))"
    action = json.dumps({"run": [sys.executable, "-c", script % str(report)]})
    table.write_text(TABLE.replace("{hold: q}", action))
    daemon = launch("fist:1200", "--no-ui")
    inherited = eventually(lambda: report.exists() and report.read_text().split())
    assert inherited == [str(os.nice(0)), str(os.getenv("OMP_NUM_THREADS"))]
    threads = psutil.Process(daemon.pid).threads()
    nice = [os.getpriority(os.PRIO_PROCESS, thread.id) for thread in threads]
    assert (nice[0], max(nice)) == (os.nice(0), max(5, os.nice(0)))  # the engine's; vision's


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["run", "--dry-run"], "camera"),
        (["run", "--source", "gone.mp4"], "gone.mp4: No such file"),
        (["run", "--source", __file__], "not a video"),
        (["replay", "."], "not a file"),
        (["run", "--config", "gone/t.yaml"], "cannot read the table"),
        (["run"], "--dry-run"),
        (["status"], "not running"),
    ],
)
def test_a_failure_is_one_line(arguments, said):
    done = jutsud(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert said in done.stderr


def test_start_waits_for_a_camera_in_the_background():
    try:
        assert "trying again" in jutsud("start", "--dry-run").stdout
        assert "already running" in jutsud("start").stderr
        assert status().state == "trouble" and "camera" in status().trouble.lower()
        passed_on = psutil.Process(status().pid).environ().get("OMP_NUM_THREADS")
        assert passed_on == os.getenv("OMP_NUM_THREADS")
    finally:
        jutsud("stop")
    assert status() is None


def test_start_passes_on_why_the_daemon_did_not():
    done = jutsud("start", "--source", "gone.mp4")
    assert (done.returncode, done.stderr.count("\n"), "gone.mp4" in done.stderr) == (1, 1, True)


def test_a_daemon_that_lost_its_folder_to_another_ends_and_leaves_it_be(launch, home, tmp_path):
    first = launch("-:1200", "--dry-run")
    watching()
    first.send_signal(signal.SIGSTOP)
    home.rename(tmp_path / "moved")
    second = launch("-:1200", "--dry-run")
    watching()
    first.send_signal(signal.SIGCONT)
    assert "state folder was replaced" in first.communicate()[1]
    assert status().pid == second.pid


def test_events_are_json_lines_until_the_daemon_ends(launch, table):
    table.write_text(TABLE.replace("{hold: q}]", "{hold: q}], cooldown: 9min"))
    daemon = launch("- - fist - " * 100, "--dry-run")
    watching()
    command = [*SCRIPTED, "events"]
    with subprocess.Popen(command, cwd=REPOSITORY, stdout=subprocess.PIPE) as events:
        heard = map(json.loads, events.stdout)
        assert next(event for event in heard if event["event"] == "sign")["sign"] == "fist"
        miss = next(event for event in heard if event["event"] == "miss")
        assert miss.keys() == {"event", "t", "jutsu", "reason", "cooldown_left_s"}
        daemon.terminate()
    assert events.returncode == 0


def test_no_name_reaches_the_terminal_or_the_log_with_its_control_codes(launch, table):
    table.write_text(TABLE.replace("guard", r'"a\e[2J\nforged"') + r'profiles: {"p\e[0m": {}}')
    daemon = launch("fist:1200", "--dry-run")
    eventually(lambda: log_file().exists() and "Cast" in log_file().read_text())
    said = jutsud("profile", "p\x1b[0m").stdout + jutsud("status").stdout + jutsud("log").stdout
    daemon.terminate()
    for text in (said, daemon.communicate()[1], log_file().read_text()):
        assert "\x1b" not in text and r"Cast a\x1b[2J\nforged" in text
