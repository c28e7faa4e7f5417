"""The running daemon: delay to key down, idle load, memory and start-up.

Run it as `xvfb-run python -m benchmarks.live`: it presses the starter table's keys.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.queues import SimpleQueue
from pathlib import Path
from typing import Any

import psutil
from Xlib import X
from Xlib.display import Display

from jutsud import native


def _daemon(video: Path, began: "SimpleQueue[float]") -> None:
    """`jutsud run`, telling when the video's clock starts."""
    native.configure()
    from jutsud.capture import sources
    from jutsud.cli import app

    pace = sources.in_real_time

    def paced(frames: Any) -> Any:
        for index, frame in enumerate(pace(frames)):
            if not index:
                began.put(time.monotonic())
            yield frame

    sources.in_real_time = paced
    app(["run", "--no-ui", "--service", "--source", str(video)])


@contextmanager
def _running(video: Path) -> Iterator[tuple[psutil.Process, float]]:
    context = get_context("spawn")
    began: SimpleQueue[float] = context.SimpleQueue()
    process, asked = context.Process(target=_daemon, args=(video, began)), time.monotonic()
    process.start()
    try:
        origin = began.get()
        print(f"{video.stem}: start to first frame {origin - asked:.2f} s")
        yield psutil.Process(process.pid), origin
    finally:
        process.terminate()
        process.join()


def _load(video: Path, seconds: float) -> None:
    with _running(video) as (daemon, _):
        time.sleep(1)
        share = daemon.cpu_percent(seconds)
        print(f"{video.stem}: {share:.1f}% of a core, {daemon.memory_info().rss / 1e6:.0f} MB")


def _delays(video: Path, last_signs_s: list[float]) -> None:
    display, pressed = Display(), []
    display.screen().root.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
    with _running(video) as (_, origin):
        while (now_s := time.monotonic() - origin) < last_signs_s[-1] + 1:
            while display.pending_events():
                if display.next_event().type == X.KeyPress:
                    pressed.append(now_s)
            time.sleep(0.001)
    display.close()
    delays = [1000 * (t - began) for began in last_signs_s for t in pressed if 0 <= t - began < 1.5]
    print(
        f"last sign's first frame to key down, {len(delays)} of {len(last_signs_s)} spliced casts: "
        f"median {statistics.median(delays):.0f} ms, "
        f"95th percentile {statistics.quantiles(delays, n=20)[-1]:.0f} ms"
    )


def main() -> None:
    from benchmarks import videos

    with tempfile.TemporaryDirectory() as home:
        os.environ["JUTSUD_HOME"] = home
        _load(videos.typing(), 85)
        _load(videos.rooms(), 55)
        _load(videos.signing(), 40)
        _load(videos.casts("1920:1080"), 20)
        _delays(*videos.timed_casts(rounds=3))


if __name__ == "__main__":
    main()
