"""Batches of examples, made by forked workers. A batch depends on its seed alone."""

import copy
import itertools
import mmap
import multiprocessing
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import DTypeLike, NDArray
from rich.progress import track

from training.images.example import MakeExample
from training.images.library import Library, Shot
from training.images.sprites import Sprites

Batch = tuple[NDArray[Any], tuple[NDArray[Any], ...]]

_workers: "BatchWorkers"  # how a worker finds what it inherited


def _shared(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.frombuffer(mmap.mmap(-1, size), dtype).reshape(shape)


@cache
def _library(stage: str) -> Library:
    return Library(_workers.shots, stage)


def _render(index: int) -> None:
    _workers.sprites.render(index)


def _fill(stage: str, seed: tuple[int, ...], slot: int) -> int:
    rng = np.random.default_rng(seed)
    for row in range(_workers.batch_size):
        made = _workers.example(_library(stage), _workers.sprites, rng)
        for buffer, part in zip(_workers.buffers, (made.picture, *made.labels), strict=True):
            buffer[slot, row] = part
    return slot


class BatchWorkers:
    """Make it before Keras computes anything: a GPU's threads do not survive a fork."""

    def __init__(
        self,
        example: MakeExample,
        shots: Sequence[Shot],
        sprites: Sprites,
        batch: int,
        workers: int,
    ) -> None:
        global _workers
        _workers = self
        cv2.setNumThreads(0)
        _library.cache_clear()
        self.example, self.shots, self.sprites, self.batch_size = example, shots, sprites, batch
        sprites.render(0)  # compiles the renderer once for all workers
        first = copy.copy(sprites)
        first.count = 1
        made = example(Library(shots, ""), first, np.random.default_rng(0))
        sample: list[NDArray[Any]] = [made.picture, *made.labels]
        self._slots = 2 * workers
        self.buffers = [_shared((self._slots, batch, *part.shape), part.dtype) for part in sample]
        self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"))
        self._pool.submit(int).result()  # forks them all now
        self._rendering = self._pool.map(_render, range(1, sprites.count), chunksize=50)
        self._pending: deque[Future[int]] = deque()

    def blank(self) -> Batch:
        """A batch to compile the model on while the hands render."""
        image, *labels = (np.zeros_like(buffer[0]) for buffer in self.buffers)
        return image, tuple(labels)

    def wait_for_sprites(self) -> None:
        for _ in track(self._rendering, "Rendering hands", total=self.sprites.count - 1):
            pass

    def batches(self, stage: str, seed: int) -> Iterator[Batch]:
        """Endless. Starting another stream ends this one."""
        wait(self._pending)
        self._pending.clear()
        seeds = ((seed, *stage.encode(), step) for step in itertools.count())
        for slot in range(self._slots):
            self._pending.append(self._pool.submit(_fill, stage, next(seeds), slot))
        while True:
            slot = self._pending.popleft().result()
            image, *labels = (buffer[slot].copy() for buffer in self.buffers)
            self._pending.append(self._pool.submit(_fill, stage, next(seeds), slot))
            yield image, tuple(labels)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
