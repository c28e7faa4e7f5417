import json
import sys
from queue import SimpleQueue

import psutil
import pytest

from jutsud.actions import programs
from jutsud.actions.programs import Programs
from tests.daemon.waiting import eventually


@pytest.fixture
def recorder(home):
    """A program that writes down its arguments, and prints."""
    if sys.platform != "linux":
        pytest.skip("it stands in for xdg-open")
    script = home / "xdg-open"
    script.write_text(
        f"#!{sys.executable}\nimport json, os, sys\nprint('noise')\n"
        f"open({str(home / 'seen')!r}, 'w').write(json.dumps([os.getpid(), *sys.argv[1:]]))"
    )
    script.chmod(0o755)
    return script


def seen(home):
    file = home / "seen"
    return json.loads(eventually(lambda: file.exists() and file.read_text()))


def test_arguments_arrive_as_typed_and_the_program_is_reaped(home, recorder, capfd):
    arguments = ["two words", "$HOME; *", "だ"]
    Programs().run([str(recorder), *arguments], pytest.fail)
    pid, *arrived = seen(home)
    assert arrived == arguments
    eventually(lambda: not psutil.pid_exists(pid))
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("path", ["./xdg-open", "~/xdg-open"])
def test_a_path_counts_from_the_home_folder(home, recorder, monkeypatch, path):
    monkeypatch.setenv("HOME", str(home))
    Programs().run([path, "found"], pytest.fail)
    assert seen(home)[1:] == ["found"]


@pytest.mark.parametrize(
    ("target", "passed"), [("https://example.org/?a&b", "https://example.org/?a&b"), ("-x", "./-x")]
)
def test_open_uses_the_desktops_opener(home, recorder, monkeypatch, target, passed):
    monkeypatch.setenv("PATH", str(home))
    Programs().open(target, pytest.fail)
    assert seen(home)[1:] == [passed]


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["no-such-program"], "no such program"),
        (["https://h/token"], "https://...: no such"),
        ([sys.executable, "-c", "exit(3)"], "status 3"),
    ],
)
def test_a_failure_is_reported(argv, cause):
    failures = SimpleQueue()
    Programs().run(argv, failures.put)
    assert cause in failures.get(timeout=20)


@pytest.mark.parametrize(
    "target",
    ["https://me:secret@example.org/secret?secret#secret", "app:secret", "http://[secret"],
)
def test_a_link_that_fails_to_open_shows_no_token(home, recorder, monkeypatch, target):
    recorder.write_text("#!/bin/sh\nexit 4", encoding="utf-8")
    monkeypatch.setenv("PATH", str(home))
    failures = SimpleQueue()
    Programs().open(target, failures.put)
    failure = failures.get(timeout=20)
    assert "status 4" in failure
    assert "secret" not in failure


def test_running_programs_block_nothing_and_are_bounded(home, monkeypatch):
    monkeypatch.setattr(programs, "MAX_RUNNING", 1)
    launcher, failures = Programs(), SimpleQueue()
    waiter = f"import os, time\nwhile not os.path.exists({str(home / 'go')!r}): time.sleep(0.02)"
    launcher.run([sys.executable, "-c", waiter], failures.put)
    launcher.run([sys.executable, "-V"], failures.put)
    (home / "go").touch()
    assert "still running" in failures.get_nowait()
