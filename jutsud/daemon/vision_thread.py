"""Vision's own thread. However long a frame takes, the engine goes on answering."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from functools import lru_cache
from typing import NamedTuple

from jutsud.capture.frame import Frame
from jutsud.daemon.preview import pack_preview
from jutsud.daemon.protocol import Preview
from jutsud.vision.hints import Adviser
from jutsud.vision.observation import Observation
from jutsud.vision.pipeline import Vision


class Seen(NamedTuple):
    observation: Observation
    preview: Preview | None


class VisionThread:
    """Takes one frame at a time, so none can wait in line and grow old."""

    def __init__(self, executor: Executor, wake: Callable[[], None]) -> None:
        """`executor` has one thread, as the networks serve one at a time."""
        self._executor = executor
        self._wake = wake
        self._work: Future[Seen] | None = None
        self._starting_over = False
        self._make_adviser = lru_cache(1)(Adviser)  # it loads a network that only previews need

    @property
    def busy(self) -> bool:
        return self._work is not None

    def observe(
        self, vision: Vision, frame: Frame, steering: bool, preview: bool, rotate: int
    ) -> None:
        """The frame has been turned by `rotate`, which a preview's hints need to know."""
        starting_over, self._starting_over = self._starting_over, False

        def work() -> Seen:
            if starting_over:
                vision.reset()
            vision.steering = steering
            observation = vision.observe(frame)
            if not preview:
                return Seen(observation, None)
            hints = self._make_adviser(vision).hints(frame, observation, rotate)
            return Seen(observation, pack_preview(frame, observation, hints))

        self._work = self._executor.submit(work)
        self._work.add_done_callback(lambda _: self._wake())

    def take(self) -> Seen | None:
        """What was seen in the last frame, once it is ready."""
        if self._work is None or not self._work.done():
            return None
        seen, self._work = self._work.result(), None
        return None if self._starting_over else seen

    def start_over(self) -> None:
        """Drops the frame in hand, and all that vision remembers."""
        self._starting_over = True

    def run(self, job: Callable[[], None]) -> Future[None]:
        """Does the job between two frames, and returns when it is done. For other threads."""
        done = self._executor.submit(job)
        wait([done])
        return done
