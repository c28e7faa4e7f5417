"""Calls webhooks, without ever making the caller wait.

It connects to the host in the link and to no other: `http.client` follows no redirect and
knows no proxy. Links and headers hold secrets, so no message repeats any part of them.
"""

import atexit
import socket
import ssl
import threading
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection, responses
from string import punctuation
from urllib.parse import quote, unquote_to_bytes, urlsplit

from jutsud.errors import JutsudError
from jutsud.table.model import Request

MAX_UNDER_WAY = 16
_WAIT_AT_EXIT_S = 1.0

_places = threading.BoundedSemaphore(MAX_UNDER_WAY)
_latest_by_host: dict[str, threading.Thread] = {}


def send(step: Request, on_failure: Callable[[str], None]) -> None:
    """Requests to one host go in order. The timeout counts from now, so that none comes late."""
    if not _places.acquire(blocking=False):
        on_failure(f"the request was not sent, as {MAX_UNDER_WAY} others still await an answer")
        return
    deadline = time.monotonic() + step.timeout_s
    host = urlsplit(step.url).netloc

    def attend(earlier: threading.Thread | None) -> None:
        try:
            if earlier:
                earlier.join(step.timeout_s)
            _call(step, deadline)
        except JutsudError as error:
            on_failure(f"the request failed: {error}")
        finally:
            _places.release()

    thread = threading.Thread(
        target=attend, args=[_latest_by_host.get(host)], name="request", daemon=True
    )
    thread.start()
    _latest_by_host[host] = thread


@atexit.register
def _finish() -> None:
    """A cast in a clip's last frame still gets its request."""
    deadline = time.monotonic() + _WAIT_AT_EXIT_S
    for thread in list(_latest_by_host.values()):
        thread.join(max(0, deadline - time.monotonic()))


def _call(step: Request, deadline: float) -> None:
    try:
        status = _status(step, deadline)
    except (OSError, HTTPException, ValueError) as error:
        late = isinstance(error, TimeoutError) or time.monotonic() >= deadline
        raise JutsudError(f"no answer in {step.timeout_s:g} s" if late else _cause(error)) from None
    if status // 100 != 2:
        advice = "; redirects are not followed, so write the final link" if status < 400 else ""
        raise JutsudError(f"status {status} {responses.get(status, '')}".strip() + advice)


def _status(step: Request, deadline: float) -> int:
    """The answer's body is never read."""
    link = urlsplit(step.url)
    host, timeout_s = link.hostname or "", _left_s(deadline)
    connection = (
        HTTPSConnection(host, link.port or 443, timeout=timeout_s, context=_tls())
        if link.scheme == "https"
        else HTTPConnection(host, link.port or 80, timeout=timeout_s)
    )
    target = quote((link.path or "/") + (f"?{link.query}" if link.query else ""), punctuation)
    with closing(connection):
        connection.connect()
        # A socket's timeout is for each read, and a server may trickle its answer for ever.
        timer = threading.Timer(_left_s(deadline), _hang_up, [connection.sock])
        timer.start()
        try:
            connection.request(step.http_method, target, step.body, _headers(step))
            with connection.getresponse() as answer:
                _left_s(deadline)
                return answer.status
        finally:
            timer.cancel()


def _left_s(deadline: float) -> float:
    if (left_s := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return left_s


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _headers(step: Request) -> dict[str, bytes]:
    link = urlsplit(step.url)
    usual = {"User-Agent": b"jutsud"}
    if step.body is not None:
        usual["Content-Type"] = b"application/json"
    if link.username or link.password:
        login = unquote_to_bytes(f"{link.username}:{link.password or ''}")
        usual["Authorization"] = b"Basic " + b64encode(login)
    given = {name.casefold() for name, _ in step.headers}
    kept = {name: value for name, value in usual.items() if name.casefold() not in given}
    return kept | {name: value.encode() for name, value in step.headers}


def _cause(error: Exception) -> str:
    """In our own words, as a library's may quote the link."""
    match error:
        case socket.gaierror() | ValueError() if not isinstance(error, ssl.SSLError):
            return "the host was not found"
        case ssl.SSLCertVerificationError():
            return "the server's certificate is not trusted"
        case ssl.SSLError():
            return "the server does not speak https"
        case ConnectionRefusedError():
            return "the connection was refused"
        case OSError(strerror=str(text)):
            return text
    return "the server gave no proper answer"
