"""Makes the traces: each fold's vision watches the people and clips that it never learned from."""

import lzma
import math
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from rich.progress import track

from jutsud.capture.frame import FPS, Frame, Image
from jutsud.capture.pictures import read_picture
from jutsud.capture.video import read_video
from jutsud.daemon.trace import read_trace
from jutsud.signs import GESTURES, SEALS
from jutsud.vision.pipeline import Vision
from training import corpus, splice
from training.decoder.traces import Kind, Trace
from training.images.camera import degrade
from training.images.sprites import HELD_BACK_SEEDS
from training.render import NEGATIVES, render_clip
from training.watching import watch

_TAKE_FRAMES = 20  # each so many get another poor camera
_RENDERED_CLIPS, _QUICK_CLIPS, _SIGNS_A_CLIP = 40, 14, 8
_RENDERED_SIZE = 256, 192
_SPEED_UP = 2  # of a quick clip, whose movements then take 75 to 200 ms


def _degraded(images: Iterable[Image], seed: int) -> list[Image]:
    """Through one poor camera."""
    small = (splice.fitted(image, (256, 192)) for image in images)
    return [degrade(image, np.random.default_rng(seed), least_scale=0.6) for image in small]


def _takes(vision: Vision, fold: str, rng: np.random.Generator) -> Iterator[Trace]:
    for take in track(splice.takes(p for p in corpus.photos() if p.fold == fold), "Takes"):
        for start in range(0, len(take), _TAKE_FRAMES):
            images = [read_picture(photo.path) for photo in take[start : start + _TAKE_FRAMES]]
            if take[0].label in GESTURES:
                images *= 3  # vision reads a picture more closely once it has lasted
            labels = [take[0].label] * len(images)
            yield Trace("take", watch(vision, map(splice.fitted, images)), labels)
            worse = _degraded(images, int(rng.integers(2**32)))
            yield Trace("degraded take", watch(vision, worse), labels)


def _clips(vision: Vision, fold: str) -> Iterator[Trace]:
    for clip in track([clip for clip in corpus.clips() if clip.fold == fold], "Clips"):
        seen = watch(vision, (frame.image for frame in read_video(clip.path)))
        yield Trace("background", seen, [""] * len(seen))


def _film(seed: int, quick: bool) -> tuple[list[Image], list[str]]:
    """At 30 FPS if quick, else at 10 FPS with some poses that are no sign."""
    rng = np.random.default_rng(seed)
    signs: Sequence[str] = GESTURES if seed % 5 == 0 else SEALS
    order = rng.integers(1, len(signs), _SIGNS_A_CLIP).cumsum() % len(signs)
    labels = [signs[index] for index in order]
    if quick:
        steps = [(label, _SPEED_UP * rng.uniform(0.17, 0.23)) for label in labels]
    else:
        labels.insert(rng.integers(2) * len(labels), str(rng.choice(NEGATIVES)))
        steps = [(label, rng.uniform(0.3, 0.7)) for label in labels]
    fps = 3 * FPS / _SPEED_UP if quick else FPS
    frames = list(render_clip([(None, 0.1), *steps, (None, 0.1)], seed, _RENDERED_SIZE, fps))
    images = [scene.image for scene, _ in frames]
    return _degraded(images, seed) if seed % 2 else images, [label or "" for _, label in frames]


def _rendered(vision: Vision, fold: str, effort: float) -> Iterator[Trace]:
    first = HELD_BACK_SEEDS + 1000 * corpus.FOLDS.index(fold)
    usual, quick_ones = (math.ceil(effort * clips) for clips in (_RENDERED_CLIPS, _QUICK_CLIPS))
    for index in track(range(usual + quick_ones), "Rendered clips"):
        quick = index >= usual
        images, labels = _film(first + index, quick)
        kind: Kind = "rendered quick" if quick else "rendered"
        every = 3 if quick else 1
        yield Trace(kind, watch(vision, images[::every]), labels[::every])
        if quick:
            vision.reset()
            seen = [vision.observe(Frame(n / (3 * FPS), image)) for n, image in enumerate(images)]
            yield Trace("rendered quick at 30", seen, labels)


def observe(fold: str, models: Path, effort: float) -> list[Trace]:
    vision, rng = Vision(models), np.random.default_rng(0)
    return [*_takes(vision, fold, rng), *_clips(vision, fold), *_rendered(vision, fold, effort)]


def signing() -> list[Trace]:
    """The corpus has this one as a trace already."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "signing.jsonl"
        path.write_bytes(lzma.decompress((corpus.CORPUS / "traces/signing.jsonl.xz").read_bytes()))
        frames = list(read_trace(path))
    return [Trace("background", frames, [""] * len(frames))]
