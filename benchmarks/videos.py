"""The videos that the benchmarks play, made from the corpus as H.264 at 30 FPS. Needs ffmpeg."""

import subprocess
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from jutsud import paths
from jutsud.capture.frame import FPS, Image
from jutsud.signs import GESTURES, SEALS
from jutsud.table.loading import load_table
from training import corpus, splice
from training.images.sprites import TEST_SEEDS
from training.render import render_clip, render_play

FOLDER = corpus.BUILD / "videos"
_FPS = 30


def encoded(name: str, sources: Sequence[Path], size: str = "640:480", seconds: int = 0) -> Path:
    """The sources one after another; with `seconds`, looped or cut to that length."""
    path = FOLDER / f"{name}.mp4"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        fit = f"fps=30,scale={size}:force_original_aspect_ratio=decrease,pad={size}:-1:-1,setsar=1"
        count = range(len(sources))
        graph = "".join(f"[{n}:v]{fit}[v{n}];" for n in count) + "".join(f"[v{n}]" for n in count)
        inputs = [word for source in sources for word in ("-i", str(source))]
        if seconds:
            inputs = ["-stream_loop", "-1", *inputs, "-t", str(seconds)]
        command = ["ffmpeg", "-v", "error", *inputs, "-filter_complex"]
        command += [f"{graph}concat={len(sources)}", "-preset", "veryfast", "-pix_fmt", "yuv420p"]
        subprocess.run([*command, str(path)], check=True)
    return path


def _clips(prefix: str) -> list[Path]:
    return [clip.path for clip in corpus.clips() if clip.path.name.startswith(prefix)]


def rooms() -> Path:
    """People who sit, stand and walk about, making no sign."""
    return encoded("rooms", _clips("room_"), "640:360")


def signing() -> Path:
    return encoded("signing", _clips("asl_"))


def _written(path: Path, images: Iterable[Image], fps: int = _FPS) -> Path:
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        splice.write_video(path, images, fps)
    return path


def typing() -> Path:
    """Three rendered players for 30 s each, whose hands are in view on keyboard and mouse."""
    images = (scene.image for seed in range(3) for scene in render_play(30, TEST_SEEDS + seed))
    return encoded("typing", [_written(FOLDER / "typing-raw.mp4", images, FPS)])


def webcams() -> Path:
    """People at their webcams, who point, swipe and rest."""
    return encoded("webcams", _clips("ipn_"))


def rendered_casts() -> Path:
    """Three rendered people who go from seal to seal without a rest, for about 15 s each."""
    rng = np.random.default_rng(0)
    steps = [[(str(s), rng.uniform(0.4, 0.8)) for s in rng.choice(SEALS, 17)] for _ in range(3)]
    clips = (render_clip(own, TEST_SEEDS + seed) for seed, own in enumerate(steps))
    images = (scene.image for clip in clips for scene, _ in clip)
    return encoded("rendered-casts", [_written(FOLDER / "rendered-raw.mp4", images, FPS)])


def timed_casts(rounds: int = 1) -> tuple[Path, list[float]]:
    """Each jutsu of the starter table after a second's rest, and when each last sign begins.

    Signs last 0.7 s and a frame or two, so they begin anywhere between two of the daemon's looks.
    """
    rng = np.random.default_rng(0)
    takes = splice.photo_takes(
        p for p in corpus.photos() if p.person == "p1" or p.label in GESTURES
    )
    frames: list[corpus.Photo | None] = []
    last_signs_s = []
    for jutsu in list(load_table(paths.STARTER_TABLE).jutsus.values()) * rounds:
        frames += [None] * _FPS
        for sign in jutsu.signs:
            began_s, held = len(frames) / _FPS, takes.hold(sign, 7, rng)
            frames += [photo for photo in held for _ in range(3)] + held[-1:] * int(rng.integers(3))
        last_signs_s.append(began_s)
    pictures = map(lru_cache(2)(splice.picture), frames + [None] * 2 * _FPS)
    return _written(FOLDER / f"spliced-{rounds}.mp4", pictures), last_signs_s


def casts(size: str = "640:480") -> Path:
    return encoded(f"casts-{size.replace(':', 'x')}", [timed_casts()[0]], size)
