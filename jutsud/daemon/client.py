"""Talks to the running daemon. Light on purpose: the UI and `jutsud status` import this."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import connection
from typing import Self

from jutsud.daemon.address import address
from jutsud.daemon.protocol import Event, Message, Refusal, Status, decode
from jutsud.errors import JutsudError

_REPLY_TIMEOUT_S = 15.0
_FORBIDDEN = "jutsud was started as administrator, or by another user. Run this in the same way."


class NotRunningError(JutsudError):
    def __init__(self, text: str = "jutsud is not running. Start it with `jutsud start`.") -> None:
        super().__init__(text)


class Client:
    """One connection, for one thread. Every call raises `NotRunningError` once the daemon is gone.

    A command returns when it has taken effect, with the status after it.
    """

    def __init__(self) -> None:
        try:
            with address() as name:
                self._connection = connection.Client(name)
        except PermissionError:
            raise NotRunningError(_FORBIDDEN) from None
        except (OSError, ValueError):
            raise NotRunningError from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def status(self) -> Status:
        return self._ask("status")

    def pause(self) -> Status:
        return self._ask("pause")

    def resume(self) -> Status:
        return self._ask("resume")

    def choose_profile(self, name: str) -> Status:
        """`auto` goes back to following the focused window."""
        return self._ask("profile", name=name)

    def find_cameras(self) -> Status:
        """Look again at what is plugged in: the answer is `Status.cameras`."""
        return self._ask("cameras")

    def choose_camera(self, camera: str) -> Status:
        """By index, name or path. Holds until the daemon stops or the table names another."""
        return self._ask("camera", camera=camera)

    def reload(self) -> Status:
        """Pick up calibration and taught signs, and read the table again."""
        return self._ask("reload")

    def quit(self) -> Status:
        return self._ask("quit")

    def practise(self, drill: str | None = None, profile: str | None = None) -> Status:
        """Nothing is pressed until this connection closes. A pause stays a pause.

        `drill` names the one jutsu to watch for, and `profile` the profile that has it.
        """
        return self._ask("practise", drill=drill, profile=profile)

    def borrow_camera(self) -> Status:
        """The daemon lets go of the camera, `Status.camera`, until this connection closes."""
        return self._ask("borrow")

    def subscribe(self, preview: bool = False) -> Status:
        """From here on use `next_event` alone. First come `Status`, `Jutsus` and `Recent`."""
        return self._ask("subscribe", preview=preview)

    def next_event(self, timeout_s: float | None = None) -> Event | None:
        """None if the time passes first."""
        message = self._receive(timeout_s)
        if isinstance(message, Refusal):
            raise JutsudError(message.reason)
        return message

    def _ask(self, command: str, **arguments: object) -> Status:
        try:
            self._connection.send_bytes(json.dumps({"command": command, **arguments}).encode())
        except OSError:
            raise NotRunningError from None
        reply = self.next_event(_REPLY_TIMEOUT_S)
        if not isinstance(reply, Status):
            raise JutsudError("jutsud is running but does not answer. See `jutsud log`.")
        return reply

    def _receive(self, timeout_s: float | None) -> Message | None:
        try:
            if not self._connection.poll(timeout_s):
                return None
            return decode(self._connection.recv_bytes())
        except (OSError, EOFError):
            raise NotRunningError from None


@contextmanager
def borrowed_camera() -> Iterator[str | None]:
    """Yields the camera that the daemon let go of, or None if no daemon runs or it has none."""
    try:
        client = Client()
    except NotRunningError:
        yield None
        return
    with client:
        yield client.borrow_camera().camera or None


def reload_if_running() -> bool:
    """Have the daemon pick up calibration and taught signs. False if there is none."""
    try:
        with Client() as client:
            client.reload()
    except NotRunningError:
        return False
    return True
