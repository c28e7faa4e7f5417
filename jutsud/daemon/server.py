"""The control channel: a thread per client, so that none can hold up another, or a frame."""

import json
import os
import secrets
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Client, Listener
from queue import Empty
from typing import Protocol

from jutsud.daemon.address import address, control_file
from jutsud.daemon.broadcast import Subscriber
from jutsud.daemon.engine import Engine
from jutsud.daemon.protocol import Refusal, Status, encode
from jutsud.errors import JutsudError

_LONGEST_REQUEST_BYTES = 4096
_HANG_UP_CHECK_S = 0.25


class _Connection(Protocol):
    """A socket or a named pipe. Only bytes cross it: `recv` would unpickle."""

    def recv_bytes(self, maxlength: int) -> bytes: ...
    def send_bytes(self, buf: bytes) -> None: ...
    def poll(self) -> bool: ...
    def close(self) -> None: ...


@contextmanager
def serving(engine: Engine) -> Iterator[None]:
    """Needs the instance lock, which makes any socket found here a stale one."""
    listener = _listen()
    closing = threading.Event()

    def accept() -> None:
        while not closing.is_set():
            try:
                session = _Session(listener.accept(), engine)
            except OSError:  # out of descriptors, or the client has left already
                time.sleep(_HANG_UP_CHECK_S)
            else:
                threading.Thread(target=session.serve, name="client", daemon=True).start()

    acceptor = threading.Thread(target=accept, name="control", daemon=True)
    acceptor.start()
    try:
        yield
    finally:
        closing.set()
        with suppress(OSError), address() as name:
            Client(name).close()  # the one way to end an accept on every system
        acceptor.join(1)
        with suppress(FileNotFoundError):  # it unlinks by the name it was bound to
            listener.close()
        control_file().unlink(missing_ok=True)


def _listen() -> Listener:
    control_file().unlink(missing_ok=True)
    if sys.platform == "win32":
        # Only its creator may write to a pipe. A random name cannot be taken by another first.
        control_file().write_text(rf"\\.\pipe\jutsud-{secrets.token_hex(16)}", encoding="ascii")
    with address() as name:
        usual = os.umask(0o177)
        try:
            return Listener(name, backlog=128)
        finally:
            os.umask(usual)


class _Session:
    def __init__(self, connection: _Connection, engine: Engine) -> None:
        self._connection = connection
        self._engine = engine
        self._subscriber: Subscriber | None = None

    def serve(self) -> None:
        try:
            while self._subscriber is None:
                request = self._connection.recv_bytes(_LONGEST_REQUEST_BYTES)
                self._connection.send_bytes(encode(self._answer(request)))
            self._stream(self._subscriber)
        except (OSError, EOFError):
            pass  # it hung up, or sent more than any request holds
        finally:
            self._engine.mailbox.post(lambda: self._engine.forget(self, self._subscriber))
            self._connection.close()

    def _answer(self, request: bytes) -> Status | Refusal:
        try:
            command = self._command(json.loads(request))
        except (ValueError, RecursionError):
            return Refusal("Not a request that jutsud knows.")

        def obey() -> Status:
            command()
            return self._engine.status()

        try:
            return self._engine.mailbox.call(obey)
        except JutsudError as error:
            return Refusal(str(error))

    def _command(self, request: object) -> Callable[[], object]:
        engine = self._engine
        match request:
            case {"command": "status"}:
                return engine.status
            case {"command": "pause"}:
                return engine.pause
            case {"command": "resume"}:
                return engine.resume
            case {"command": "profile", "name": str(name)}:
                return lambda: engine.choose_profile(name)
            case {"command": "cameras"}:
                cameras = engine.outside.list_cameras()  # slow on Windows, so on this thread
                return lambda: engine.know_cameras(cameras)
            case {"command": "camera", "camera": str(camera)} if camera.isprintable():
                return lambda: engine.choose_camera(camera)
            case {"command": "reload"}:
                return engine.relearn
            case {"command": "practise"}:
                return lambda: engine.practise(self)
            case {"command": "borrow"}:
                return lambda: engine.lend(self)
            case {"command": "subscribe", **options}:
                subscriber = self._subscriber = Subscriber(preview=bool(options.get("preview")))
                return lambda: engine.subscribe(subscriber)
            case {"command": "quit"}:
                return engine.stop
        raise ValueError(request)

    def _stream(self, subscriber: Subscriber) -> None:
        # A subscriber has nothing more to say, so anything to read means that it has left.
        while not self._connection.poll():
            with suppress(Empty):
                if (data := subscriber.outbox.get(timeout=_HANG_UP_CHECK_S)) is None:
                    return
                self._connection.send_bytes(data)
