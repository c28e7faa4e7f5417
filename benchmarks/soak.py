"""Does a long day leak? Frames go through the daemon as fast as it takes them.

    python -m benchmarks.soak engine    # 8 hours of a video's observations, repeated
    python -m benchmarks.soak vision    # 30 minutes of video through the real vision stage

All else is real, with a dry run's actions. Every five minutes of frames, a client pauses,
resumes, borrows the camera and reloads, and the camera fails once. Exits 1 if anything grows.
"""

import argparse
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import count, cycle
from pathlib import Path

from jutsud import native

native.configure()

# ruff: noqa: E402
import numpy as np
import psutil

from jutsud import paths
from jutsud.actions.desktop import open_desktop
from jutsud.actions.performer import Performer
from jutsud.capture.errors import CameraError
from jutsud.capture.feed import Feed, Frames
from jutsud.capture.frame import FPS, Frame, Image
from jutsud.capture.video import read_video
from jutsud.daemon.client import Client, borrowed_camera
from jutsud.daemon.engine import Dependencies, Engine, Options
from jutsud.daemon.instance import Instance
from jutsud.daemon.logs import logging_to_file
from jutsud.daemon.protocol import JutsuCast
from jutsud.daemon.server import serving
from jutsud.daemon.setup import Setup
from jutsud.learn.personal import load_vision
from jutsud.vision.observation import Observation
from jutsud.vision.pipeline import Vision

CLIP = paths.DATA / "demo.mp4"
_MINUTES = {"engine": 480, "vision": 30}
_SAMPLES = 6
_UPSET_EVERY_FRAMES = 5 * 60 * FPS
_MOST_GROWTH_MB = 5


@dataclass(frozen=True)
class Sample:
    frames: int
    casts: int
    memory_mb: float
    threads: int
    handles: int


class Remembering(Vision):
    """Reads the video once, and then repeats what it saw, with a rest between."""

    def __init__(self, models: Path, video: Path = CLIP) -> None:
        super().__init__(models)
        seen = list(map(super().observe, read_video(video)))
        self._script = cycle(seen + [Observation(0)] * 20 * FPS)

    def observe(self, frame: Frame) -> Observation:
        return replace(next(self._script), t=frame.t)


class Camera:
    """Gives the next frame as soon as the last is handled."""

    def __init__(self, images: Iterator[Image]) -> None:
        self.handled = 0
        self.fails_next = False
        self._images = images
        self._numbers = count()
        self._lock = threading.Lock()  # a feed that is closing may overlap the next
        self._taken = threading.Semaphore(0)

    def frames(self) -> Frames:
        while not self.fails_next:
            with self._lock:
                frame = Frame(next(self._numbers) / FPS, next(self._images))
            yield frame
            self._taken.acquire(timeout=1 / FPS)
        self.fails_next = False
        raise CameraError("The soak test unplugged the camera.")

    def count(self, seen: Observation) -> None:
        self.handled += 1
        self._taken.release()


def _upset(camera: Camera) -> None:
    with Client() as client:
        client.pause()
        client.resume()
        with borrowed_camera():
            client.reload()
    camera.fails_next = True


def _sample(frames: int, casts: int) -> Sample:
    me = psutil.Process()
    time.sleep(0.5)  # for the threads of clients that have left
    if sys.platform == "win32":
        handles = me.num_handles()
    else:
        handles = me.num_fds()
    return Sample(frames, casts, me.memory_info().rss / 1e6, me.num_threads(), handles)


def _attend(engine: Engine, camera: Camera, frames: int) -> list[Sample]:
    samples, casts, upsets = [], 0, 0
    print("minutes   casts  memory MB  threads  handles")
    try:
        for part in range(1, _SAMPLES + 1):
            with Client() as ui:
                ui.subscribe(preview=True)
                while camera.handled < frames * part / _SAMPLES:
                    casts += isinstance(ui.next_event(1), JutsuCast)
                    if camera.handled > (upsets + 0.5) * _UPSET_EVERY_FRAMES:
                        upsets += 1
                        _upset(camera)
            with borrowed_camera():  # at rest, so that no passing thread or file is counted
                samples.append(now := _sample(camera.handled, casts))
            minutes = now.frames / FPS / 60
            print(f"{minutes:7.0f} {casts:7} {now.memory_mb:10.1f} {now.threads:8} {now.handles:8}")
    finally:
        engine.stop()
    return samples


def soak(minutes: float, images: Iterator[Image], vision: Callable[[Path], Vision]) -> list[Sample]:
    camera = Camera(images)
    setup = Setup(paths.STARTER_TABLE, vision)
    setup.load()
    dependencies = Dependencies(
        open_feed=lambda source, wake, rate: Feed(camera.frames, wake),
        names_a_file=lambda source: False,
        list_cameras=list,
        make_performer=lambda table, hooks: Performer(open_desktop(dry_run=True), table, hooks),
        vision_executor=ThreadPoolExecutor(1),
        record=camera.count,
    )
    engine = Engine(setup, dependencies, Options(dry_run=True))
    print(f"recognizer: {engine.status().recognizer}")
    with (
        ThreadPoolExecutor(1) as pool,
        Instance() as instance,
        serving(engine, instance),
        engine.performer,
    ):
        samples = pool.submit(_attend, engine, camera, round(minutes * 60 * FPS))
        engine.run()
        return samples.result()


def growth(samples: Sequence[Sample]) -> list[str]:
    """What is larger at the end than after the first part, in which everything warms up."""
    first, last = samples[0], samples[-1]
    grown = {
        "memory": last.memory_mb - first.memory_mb > _MOST_GROWTH_MB,
        "threads": last.threads > first.threads,
        "handles": last.handles > first.handles,
    }
    return [name for name, grew in grown.items() if grew]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("stage", choices=_MINUTES)
    parser.add_argument("--minutes", type=float, help="of frames, at 10 a second")
    parser.add_argument("--video", type=Path, default=CLIP, help="is looped")
    options = parser.parse_args()
    minutes = options.minutes or _MINUTES[options.stage]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["JUTSUD_HOME"] = home
        with logging_to_file(terminal=False):
            if options.stage == "engine":
                blank = cycle([np.zeros((48, 64, 3), np.uint8)])
                samples = soak(minutes, blank, lambda models: Remembering(models, options.video))
            else:
                looped = (frame.image for _ in count() for frame in read_video(options.video))
                samples = soak(minutes, looped, load_vision)
    if grown := growth(samples):
        sys.exit(f"Grew: {', '.join(grown)}.")
    print("Flat.")


if __name__ == "__main__":
    main()
