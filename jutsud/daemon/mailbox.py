"""How other threads, and signal handlers, get work done on the engine's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from jutsud.errors import JutsudError

_Result = TypeVar("_Result")


class Mailbox:
    def __init__(self) -> None:
        # Unlike Queue, it may be written to from a signal handler.
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def __len__(self) -> int:
        return self._jobs.qsize()

    def post(self, job: Callable[[], object]) -> None:
        self._jobs.put(job)

    def wake(self) -> None:
        """Any job that already waits does that, so wakes never pile up."""
        if self._jobs.empty():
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

    def run_jobs(self, wait_s: float) -> None:
        """Waits so long for a job, and then does it and all that came with it."""
        with suppress(Empty):
            self._jobs.get(timeout=wait_s)()
        for _ in range(len(self)):
            self._jobs.get()()
