import socket
import subprocess
import sys
import threading

import pytest

from jutsud.daemon.logout import call_at_logout

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="others end it themselves")


def test_the_end_of_the_x_server_is_noticed(need, monkeypatch):
    from jutsud.actions.x11 import connection

    need("Xvfb")
    connected, ended, connect = threading.Event(), threading.Event(), connection.connect
    monkeypatch.setattr(connection, "connect", lambda: (connect(), connected.set())[0])
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
            call_at_logout(ended.set)
            assert connected.wait(30) and not ended.wait(0.1)
        finally:
            server.terminate()
    assert ended.wait(30)


def test_the_end_of_the_compositor_is_noticed(home, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", str(home / "wayland"))
    ended = threading.Event()
    with socket.socket(socket.AF_UNIX) as compositor:
        compositor.bind(str(home / "wayland"))
        compositor.listen()
        call_at_logout(ended.set)
        with compositor.accept()[0]:
            assert not ended.wait(0.1)
    assert ended.wait(30)
