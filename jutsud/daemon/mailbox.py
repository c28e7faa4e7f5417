"""How other threads, and signal handlers, get work done on the engine's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import TypeVar

from jutsud.errors import JutsudError

_Result = TypeVar("_Result")


class Mailbox:
    def __init__(self) -> None:
        # Unlike Queue, it may be written to from a signal handler.
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def post(self, job: Callable[[], object]) -> None:
        self._jobs.put(job)

    def wake(self) -> None:
        self.post(lambda: None)

    def call(self, job: Callable[[], _Result]) -> _Result:
        """Waits for the result. A `JutsudError` is the caller's; any other is the engine's."""
        result: Future[_Result] = Future()

        def work() -> None:
            try:
                result.set_result(job())
            except JutsudError as error:
                result.set_exception(error)

        self.post(work)
        return result.result()

    def take(self, timeout_s: float) -> Callable[[], object] | None:
        try:
            return self._jobs.get(timeout=timeout_s)
        except Empty:
            return None
