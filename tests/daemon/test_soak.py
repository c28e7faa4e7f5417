import threading
from dataclasses import replace
from itertools import repeat

import numpy as np

from benchmarks import soak
from tests.daemon.waiting import eventually


def test_the_soak_casts_through_its_upsets_and_leaks_no_thread_or_handle(monkeypatch):
    others, sample = set(threading.enumerate()), soak._sample

    def passing_threads():
        names = [thread.name for thread in set(threading.enumerate()) - others]
        return [name for name in names if name in ("client", "feed")]

    def sample_at_rest(*counts):
        eventually(lambda: passing_threads() == ["client"])  # the one that has the camera
        return sample(*counts)

    monkeypatch.setattr(soak, "_sample", sample_at_rest)
    monkeypatch.setattr(soak, "_SAMPLES", 2)
    monkeypatch.setattr(soak, "_UPSET_EVERY_FRAMES", 400)
    first, last = soak.soak(80 / 60, repeat(np.zeros((48, 64, 3), np.uint8)), soak.Remembering)
    assert last.frames >= 800 and last.casts > first.casts > 0
    assert last.threads <= first.threads and last.handles <= first.handles


def test_growth_is_noticed():
    flat = soak.Sample(frames=10, casts=1, memory_mb=100, threads=5, handles=9)
    assert soak.growth([flat, replace(flat, memory_mb=101)]) == []
    leaky = replace(flat, memory_mb=110, threads=6, handles=10)
    assert soak.growth([flat, leaky]) == ["memory", "threads", "handles"]
