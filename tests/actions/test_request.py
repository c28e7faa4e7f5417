"""Against real servers on this machine."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue

import pytest

from jutsud import paths
from jutsud.actions import request
from jutsud.table.loading import parse_table
from jutsud.table.model import Request

PATIENCE_S = 30


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.put((self.command, self.path, self.headers, body))
        self.server.may_answer.wait(PATIENCE_S)
        with suppress(OSError):
            while "trickle" in self.path and not self.server.closing.wait(0.02):
                self.wfile.write(b"H")
            self.send_response(self.server.status, "SECRET")
            self.send_header("Location", f"{self.server.url}/elsewhere")
            self.end_headers()

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.status = SimpleQueue(), 200
        server.may_answer, server.closing = threading.Event(), threading.Event()
        server.may_answer.set()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.may_answer.set()
        server.closing.set()
        server.shutdown()


def wait_for_all():
    for thread in threading.enumerate():
        if thread.name == "request":
            thread.join(PATIENCE_S * 2)


def failures(url, **fields):
    found = []
    request.send(Request(url=url, **{"timeout_s": PATIENCE_S} | fields), found.append)
    wait_for_all()
    return found


def test_the_smart_home_example(server):
    source = (paths.EXAMPLES / "smart-home.yaml").read_text("utf-8")
    table, failed = parse_table(source.replace("http://127.0.0.1:8123", server.url)), []
    for name in ("fireball", "lights_out"):
        step = table.jutsus[name].do[-1].model_copy(update={"timeout_s": PATIENCE_S})
        request.send(step, failed.append)
    wait_for_all()
    method, path, headers, body = server.seen.get_nowait()
    assert (method, path) == ("POST", "/api/services/light/turn_on")
    assert headers["Authorization"] == "Bearer YOUR_TOKEN"
    assert headers["Content-Type"] == "application/json"
    assert json.loads(body) == {
        "entity_id": "light.desk", "rgb_color": [255, 80, 0], "brightness": 255,
    }  # fmt: skip
    assert server.seen.get_nowait()[1] == "/api/services/light/turn_off"
    assert failed == []


def test_a_link_as_people_paste_it(server):
    assert failures(server.url.replace("//", "//me:p%40ss@") + "/küche an?a=%20&b#c") == []
    method, path, headers, body = server.seen.get_nowait()
    assert (method, path, body) == ("GET", "/k%C3%BCche%20an?a=%20&b", b"")
    assert headers["Authorization"] == "Basic bWU6cEBzcw=="


def test_the_tables_method_and_headers_win(server):
    failures(server.url, method="PUT", body="{}", headers=(("content-type", "text/plain"),))
    method, path, headers, _ = server.seen.get_nowait()
    assert (method, path, headers.get_all("Content-Type")) == ("PUT", "/", ["text/plain"])


@pytest.mark.parametrize(
    ("status", "words"), [(401, "401 Unauthorized"), (302, "302 Found; redirects")]
)
def test_a_failure_names_the_status_and_no_secret(server, status, words):
    server.status = status
    [failure] = failures(f"{server.url}/SECRET", headers=(("X-Token", "SECRET"),))
    assert words in failure
    assert "SECRET" not in failure
    assert server.seen.qsize() == 1


def test_a_proxy_in_the_environment_is_not_asked(server, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        assert failures(server.url) == []
    assert server.seen.qsize() == 1


def test_a_server_that_is_down():
    with socket.create_server(("127.0.0.1", 0)) as gone:
        port = gone.getsockname()[1]
    assert failures(f"http://127.0.0.1:{port}/SECRET") == [
        "the request failed: the connection was refused"
    ]


def test_https_to_a_plain_server_sends_nothing(server):
    assert len(failures(server.url.replace("http", "https"), timeout_s=2)) == 1
    assert server.seen.empty()


@pytest.mark.parametrize("path", ["silent", "trickle"])
def test_the_timeout_is_for_the_whole_answer(server, path):
    if path == "silent":
        server.may_answer.clear()
    assert failures(f"{server.url}/{path}", timeout_s=0.3) == [
        "the request failed: no answer in 0.3 s"
    ]


def test_a_slow_server_holds_up_nobody_and_gets_a_bounded_number_in_order(server):
    server.may_answer.clear()
    failed = []
    for number in range(request.MAX_UNDER_WAY + 3):
        request.send(Request(url=f"{server.url}/{number}", timeout_s=60), failed.append)
    assert len(failed) == 3
    server.may_answer.set()
    wait_for_all()
    paths_seen = [server.seen.get_nowait()[1] for _ in range(server.seen.qsize())]
    assert paths_seen == [f"/{number}" for number in range(request.MAX_UNDER_WAY)]
