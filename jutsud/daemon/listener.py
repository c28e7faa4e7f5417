"""The daemon's end of the control channel: a socket, or on Windows a named pipe."""

import secrets
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import connection
from typing import Protocol

from jutsud.daemon.address import address, control_file
from jutsud.daemon.instance import is_same_file

_BACKLOG = 128
_RETRY_S = 0.25


class Connection(Protocol):
    """Only bytes cross it: `recv` would unpickle."""

    def recv_bytes(self, maxlength: int) -> bytes: ...
    def send_bytes(self, buf: bytes) -> None: ...
    def poll(self) -> bool: ...
    def close(self) -> None: ...


if sys.platform == "win32":

    class _Endpoint:
        def __init__(self) -> None:
            # Only its creator may write to a pipe. A random name cannot be taken by another first.
            self._name = rf"\\.\pipe\jutsud-{secrets.token_hex(16)}"
            self._pipe = connection.Listener(self._name, backlog=_BACKLOG)
            control_file().write_text(self._name, encoding="ascii")

        def accept(self) -> Connection:
            return self._pipe.accept()

        def interrupt(self) -> None:
            connection.Client(self._name).close()

        def close(self) -> None:
            self._pipe.close()

else:

    class _Endpoint:
        """Not `connection.Listener`, which deletes whatever has its name by the time it closes."""

        def __init__(self) -> None:
            self._socket = socket.socket(socket.AF_UNIX)
            with address() as name:
                self._socket.bind(name)
            control_file().chmod(0o600)  # nobody can connect before `listen`
            self._socket.listen(_BACKLOG)

        def accept(self) -> Connection:
            return connection.Connection(self._socket.accept()[0].detach())

        def interrupt(self) -> None:
            with self._socket:  # Linux ends an accept at the shutdown, macOS at the close
                self._socket.shutdown(socket.SHUT_RDWR)

        def close(self) -> None:
            self._socket.close()


class Listener:
    """Needs the instance lock, which makes any control file found here a stale one."""

    def __init__(self, serve: Callable[[Connection], None]) -> None:
        """`serve` gets a thread for each client, so that none can hold up another."""
        control_file().unlink(missing_ok=True)
        self._serve = serve
        self._endpoint = _Endpoint()
        self._file = control_file().stat()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._accept, name="control", daemon=True)
        self._thread.start()

    @property
    def is_in_place(self) -> bool:
        return is_same_file(control_file(), self._file)

    def close(self) -> None:
        """Leaves alone a control file that has become another daemon's."""
        if self._closing.is_set():
            return
        if self.is_in_place:
            control_file().unlink(missing_ok=True)
        self._closing.set()
        with suppress(OSError):
            self._endpoint.interrupt()
        self._thread.join(_RETRY_S)
        self._endpoint.close()

    def _accept(self) -> None:
        while not self._closing.is_set():
            try:
                client = self._endpoint.accept()
            except OSError:  # out of descriptors, or the client has left already
                self._closing.wait(_RETRY_S)
            else:
                threading.Thread(
                    target=self._serve, args=[client], name="client", daemon=True
                ).start()
