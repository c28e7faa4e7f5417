"""Keys come up however their owner dies or hangs. benchmarks/input.py measures how soon."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from jutsud.actions.watchdog.down_note import DownNote
from tests.actions.x11_rig import perform, performing, running
from tests.daemon.waiting import eventually
from tests.xlistener import XListener

OWNER = """
import signal, sys, time
from jutsud.actions.desktop import open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.table.loading import parse_table
signal.signal(signal.SIGINT, signal.default_int_handler)
table = parse_table("jutsus: {a: {signs: [ox], do: [{toggle: shift+w}, {click: left, for: 60s}]}}")
desktop = open_desktop()
with Performer(desktop, table, Hooks()) as performer:
    for order in sys.stdin:
        if order == "cast\\n":
            performer.cast(table.jutsus["a"])
        else:
            desktop.focus.current = lambda: time.sleep(600)
"""


@pytest.fixture
def game(xvfb):
    with XListener() as listener:
        listener.take_pointer()
        yield listener


@pytest.fixture
def owner(game, home):
    """A process that holds two keys and a button."""
    options = {"stdin": subprocess.PIPE, "stderr": subprocess.DEVNULL, "bufsize": 0}
    with running(sys.executable, "-c", OWNER, start_new_session=True, **options) as process:
        process.stdin.write(b"cast\n")
        eventually(lambda: len(DownNote(home / "keys-down-x11.json").read()) == 3)
        eventually(lambda: "button1" in game.presses())
        (process.watchdog,) = psutil.Process(process.pid).children()
        yield process
    eventually(lambda: is_gone(process.watchdog))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


ENDS = {
    "Ctrl+C": lambda owner: os.killpg(owner.pid, signal.SIGINT),
    "its group is killed": lambda owner: os.killpg(owner.pid, signal.SIGKILL),
    "both are told to end": lambda owner: (owner.watchdog.terminate(), owner.terminate()),
    "the key thread hangs": lambda owner: owner.stdin.write(b"hang\n"),
    "the watchdog is killed": lambda owner: owner.watchdog.kill(),
}


@pytest.mark.parametrize("end", ENDS)
def test_keys_come_up(game, owner, end):
    ENDS[end](owner)
    eventually(lambda: not game.anything_down(), 30)


def test_a_frozen_daemon_knows_afterwards_that_its_toggle_is_up(game, owner):
    os.killpg(owner.pid, signal.SIGSTOP)
    eventually(lambda: not game.anything_down(), 30)
    os.killpg(owner.pid, signal.SIGCONT)
    owner.stdin.write(b"cast\n")
    eventually(lambda: game.presses().count("w") == 2)


def test_if_both_are_killed_the_next_start_releases(game, owner):
    owner.watchdog.suspend()
    owner.kill()
    owner.wait()
    owner.watchdog.kill()
    perform("{wait: 1ms}")
    eventually(lambda: not game.anything_down())


def test_the_watchdog_loads_no_large_library():
    modules = "jutsud.actions.watchdog.process, jutsud.actions.x11.sender"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "pydantic", "yaml", "psutil", "evdev"}.isdisjoint(loaded)


@pytest.mark.skipif(os.access("/dev/uinput", os.W_OK), reason="it would make a real pad")
def test_a_pad_that_cannot_be_made_is_reported_and_spoils_only_its_jutsu(game):
    troubles = []
    with performing("{key: a}, {key: pad_a}", on_trouble=troubles.append) as (_, cast):
        cast()
    assert [trouble.partition(" needs /dev/uinput")[0] for trouble in troubles] == [
        "the virtual pad",
        "test: the virtual pad",
    ]
    assert game.presses() == []


@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00", b"[]", b'{"version": 1, "down": [3]}', b'{"version": 99}']
)
def test_a_damaged_note_is_ignored(home, content):
    (home / "down.json").write_bytes(content)
    assert DownNote(home / "down.json").read() == []
