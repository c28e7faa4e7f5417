"""Top-1 on whole frames. A frame with no hand found counts as wrong."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from matplotlib.figure import Figure
from rich.progress import track

from jutsud.capture.frame import Image
from jutsud.capture.pictures import read_picture
from jutsud.signs import GESTURES, SEALS
from jutsud.vision.pipeline import Vision
from training import corpus
from training.splice import fitted

Confusion = Counter[tuple[str, str | None]]  # by the true sign and the one read


def _far(image: Image) -> Image:
    height, width = image.shape[:2]
    small = fitted(image, (width // 2, height // 2))
    return np.pad(small, ((height // 4,) * 2, (width // 4,) * 2, (0, 0)), mode="edge")


def _dark(image: Image) -> Image:
    noise = np.random.default_rng(0).normal(0, 3, image.shape)
    return (image * 0.3 + noise).clip(0, 255).astype(np.uint8)


CONDITIONS: dict[str, Callable[[Image], Any]] = {
    "as taken": lambda image: image,
    "half the pixels": lambda image: cv2.resize(
        image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA
    ),
    "twice as far": _far,
    "darkened": _dark,
    "mirrored": lambda image: cv2.flip(image, 1),
}


def _share(confusion: Confusion, signs: Sequence[str]) -> float:
    rows = [(true == read, count) for (true, read), count in confusion.items() if true in signs]
    return sum(count for right, count in rows if right) / sum(count for _, count in rows)


def _draw(confusions: dict[str, Confusion], path: Path) -> None:
    figure = Figure(figsize=(4.4 * len(confusions), 4.6), layout="constrained")
    for index, (name, confusion) in enumerate(confusions.items(), 1):
        signs = GESTURES if name == "gestures" else SEALS
        counts = np.zeros((len(signs), len(signs) + 1))
        for (true, read), count in confusion.items():
            counts[signs.index(true), signs.index(read) if read in signs else -1] += count
        shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
        axes = figure.add_subplot(1, len(confusions), index, title=f"{name}, left out (%)")
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        axes.set_xticks(range(len(signs) + 1), [*signs, "other"], rotation=90)
        axes.set_yticks(range(len(signs)), signs)
        axes.set(xlabel="read as", ylabel="shown")
        for row, column in np.argwhere(shares >= 0.005):
            share = shares[row, column]
            colour = "white" if share > 0.5 else "black"
            axes.text(
                column, row, f"{100 * share:.0f}", ha="center", va="center", color=colour, size=7
            )
    figure.savefig(path, dpi=90)


def measure(picture: Path, every: int = 1) -> dict[str, str]:
    results: dict[str, dict[str, Confusion]] = {name: {} for name in CONDITIONS}
    for fold in corpus.FOLDS:
        vision = Vision(corpus.fold_models(fold))
        own = [p for p in corpus.photos() if p.fold == fold]
        seals = [p for p in own if p.label in SEALS][::every]
        for photo in track(seals + [p for p in own if p.label in GESTURES], f"Frames, {fold}"):
            image = read_picture(photo.path)
            group = photo.person if photo.label in SEALS else "gestures"
            for name, change in CONDITIONS.items():
                best = vision.observe_picture(change(image)).best
                results[name].setdefault(group, Counter())[photo.label, best] += 1
    plain = results["as taken"]
    _draw({group: plain[group] for group in (*corpus.FOLDS, "gestures")}, picture)
    figures = {
        f"top-1, {name}": ", ".join(
            f"{group} {_share(groups[group], SEALS + GESTURES):.1%}" for group in sorted(groups)
        )
        for name, groups in results.items()
    }
    for seal in SEALS:
        people = [one for one in plain.values() if any(true == seal for true, _ in one)]
        figures[f"{seal}, mean over people"] = f"{np.mean([_share(p, [seal]) for p in people]):.1%}"
    return figures
