"""The control channel: what each request of a client does."""

import json
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty

from jutsud.daemon.broadcast import Subscriber
from jutsud.daemon.engine import Engine
from jutsud.daemon.instance import Instance
from jutsud.daemon.listener import Connection, Listener
from jutsud.daemon.logs import reopen_log
from jutsud.daemon.modes import DrillTarget
from jutsud.daemon.protocol import Refusal, Status, encode
from jutsud.errors import JutsudError

log = logging.getLogger(__name__)

_LONGEST_REQUEST_BYTES = 4096
_HANG_UP_CHECK_S = 0.25
_FOLDER_CHECK_S = 0.25


@contextmanager
def serving(engine: Engine, instance: Instance) -> Iterator[None]:
    """Stays within reach if the state folder is moved or replaced, or else stops the engine."""

    def listen() -> Listener:
        return Listener(lambda connection: _Session(connection, engine).serve())

    listener, closing = listen(), threading.Event()

    def keep_within_reach() -> None:
        nonlocal listener
        while not closing.wait(_FOLDER_CHECK_S):
            if instance.is_in_place and listener.is_in_place:
                continue
            listener.close()
            try:
                instance.renew()
                listener = listen()
            except (JutsudError, OSError) as error:
                log.error("The state folder was replaced, and cannot be had back: %s", error)
                engine.stop()
                return
            reopen_log()
            log.warning("The state folder was moved or replaced. Going on in the new one.")
            engine.mailbox.post(engine.store_pauses)

    keeper = threading.Thread(target=keep_within_reach, name="state-folder", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        closing.set()
        keeper.join()
        listener.close()


class _Session:
    def __init__(self, connection: Connection, engine: Engine) -> None:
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
        """The job for the engine's thread. What is slow, or cannot wait, is done on this one."""
        engine = self._engine
        match request:
            case {"command": "status"}:
                return engine.status
            case {"command": "pause"}:
                engine.performer.silence()
                return engine.pause
            case {"command": "resume"}:
                return engine.resume
            case {"command": "profile", "name": str(name)}:
                return lambda: engine.choose_profile(name)
            case {"command": "cameras"}:
                cameras = engine.dependencies.list_cameras()
                return lambda: engine.know_cameras(cameras)
            case {"command": "camera", "camera": str(camera)} if camera.isprintable():
                return lambda: engine.choose_camera(camera)
            case {"command": "reload"}:
                engine.reload(relearn=True)
                return engine.status
            case {"command": "practise", **options}:
                match options.get("drill"), options.get("profile"):
                    case (str() | None) as jutsu, (str() | None) as profile:
                        return lambda: engine.practise(self, DrillTarget(jutsu, profile))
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
