import os
import socket
import stat
import struct
import sys
import threading
from contextlib import contextmanager, suppress

import pytest

from jutsud.daemon import protocol
from jutsud.daemon.address import control_file
from jutsud.daemon.client import Client, NotRunningError, borrowed_camera, reload_if_running
from jutsud.daemon.instance import Instance, ends_within
from jutsud.daemon.server import serving
from jutsud.errors import JutsudError
from tests.daemon.waiting import eventually

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has a pipe, not a socket")


@contextmanager
def running(rig):
    thread = threading.Thread(target=rig.engine.run)
    rig.threaded = True
    with Instance() as instance, serving(rig.engine, instance):
        thread.start()
        try:
            yield rig
        finally:
            rig.engine.stop()
            thread.join()


@pytest.fixture
def daemon(rig):
    with running(rig):
        yield rig


def status():
    with Client() as client:
        return client.status()


def status_if_any():
    with suppress(NotRunningError):
        return status()


@contextmanager
def raw():
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(control_file()))
        yield connection


def framed(data):
    return struct.pack("!i", len(data)) + data


def test_a_command_has_taken_effect_when_it_returns(daemon):
    with Client() as client:
        assert client.pause().paused and not daemon.camera.open
        assert not client.resume().paused
        assert client.choose_profile("storm").profile == "storm"
        with pytest.raises(JutsudError, match="strom"):
            client.choose_profile("strom")
        assert client.find_cameras().cameras == ["Byakugan"]
        assert client.choose_camera("Byakugan").camera == daemon.camera.source == "Byakugan"


def test_a_subscriber_gets_the_state_and_then_its_changes(daemon):
    with Client() as listener, Client() as client:
        listener.subscribe()
        assert not listener.next_event(30).paused
        assert listener.next_event(30).signs["clone"] == ["ram", "snake", "tiger"]
        client.pause()
        eventually(lambda: getattr(listener.next_event(30), "paused", False))


def test_hanging_up_gives_back_the_camera_and_ends_practice(daemon):
    with borrowed_camera() as camera, Client() as dojo:
        assert (camera, daemon.camera.open) == (None, False)
        dojo.practise()
        assert dojo.subscribe().practice
    eventually(lambda: daemon.camera.open and not status().practice)


def test_with_no_daemon_there_is_nothing_to_borrow_or_reload():
    with borrowed_camera() as camera:
        assert camera is None
    assert not reload_if_running()


@posix
def test_only_this_user_may_connect(daemon):
    assert stat.S_IMODE(control_file().stat().st_mode) == 0o600
    assert control_file().is_socket()


@posix
@pytest.mark.parametrize(
    "request_",
    [b"", b"\xff\xfe\x00", b"[]", b"[" * 4000, b'{"command": 3}', b'{"command": "profile"}'],
    ids=range(6),
)
def test_a_request_that_makes_no_sense_is_refused(daemon, request_):
    with raw() as connection, connection.makefile("rb") as replies:
        connection.sendall(framed(request_))
        (size,) = struct.unpack("!i", replies.read(4))
        assert isinstance(protocol.decode(replies.read(size)), protocol.Refusal)
    assert status().pid == os.getpid()


@posix
@pytest.mark.parametrize("garbage", [b"status\n", b"\xff" * 64, b"\x80\0\0\0abc", b"\0\0\0\x09{"])
def test_garbage_and_half_a_message_hold_nobody_up(daemon, garbage):
    with raw() as connection:
        connection.sendall(garbage)
        assert status().pid == os.getpid()
    eventually(lambda: "client" not in [thread.name for thread in threading.enumerate()])


@posix
def test_a_subscriber_that_stalls_holds_up_no_frame(daemon):
    with raw() as stalled:
        stalled.sendall(framed(b'{"command": "subscribe", "preview": true}'))
        daemon.show("ram snake tiger - -", frames=200)
        assert daemon.pressed() == ["2"]
        assert status().state == "watching"


@posix
def test_a_stale_socket_is_not_a_daemon_and_is_replaced(rig):
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind(str(control_file()))
    with pytest.raises(NotRunningError):
        status()
    with running(rig):
        assert status().pid == os.getpid()
    assert not control_file().exists()


def test_a_long_home_works(rig, home, monkeypatch):
    deep = home / ("忍" * 60) / ("long " * 10).strip()
    deep.mkdir(parents=True)
    monkeypatch.setenv("JUTSUD_HOME", str(deep))
    with running(rig):
        assert status().pid == os.getpid()
        assert control_file().parent == deep
    assert not control_file().exists()


@posix
@pytest.mark.parametrize("mishap", ["moved", "copied", "no lock", "no socket"])
def test_the_daemon_stays_within_reach_whatever_befalls_its_folder(daemon, home, tmp_path, mishap):
    with Client() as client:
        client.pause()
    if mishap.startswith("no"):
        (control_file() if mishap == "no socket" else home / "daemon.lock").unlink()
    else:
        home.rename(tmp_path / "old")
    if mishap == "copied":
        home.mkdir(exist_ok=True)
        (home / "daemon.lock").touch()
    eventually(lambda: (home / "daemon.lock").exists() and (home / "paused").exists())
    assert eventually(status_if_any).paused
    assert not ends_within(0)


def test_an_administrators_daemon_is_not_said_to_be_stopped(daemon, monkeypatch):
    def refuse(name):
        raise PermissionError

    monkeypatch.setattr("multiprocessing.connection.Client", refuse)
    with pytest.raises(JutsudError, match="administrator"):
        Client()
