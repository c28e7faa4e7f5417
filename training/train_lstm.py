"""Train the LSTM on what vision makes of people it never saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import keras
import numpy as np
from rich.progress import track

from jutsud.capture.frame import Image
from jutsud.capture.pictures import read_picture
from jutsud.capture.video import read_video
from jutsud.sequence import lstm
from jutsud.signs import HELD_SIGNS, SEALS
from jutsud.vision.observation import Box, Floats, Observation
from jutsud.vision.pipeline import Vision
from training import corpus, splice
from training.export import export
from training.images.camera import degrade
from training.images.sprites import HELD_BACK_SEEDS
from training.nets import small
from training.render import NEGATIVES, render_clip
from training.watching import watch

Labelled = list[tuple[Observation, str | None]]  # each frame with the sign held in it
_UNSURE = "?"  # a frame that may show any gesture
# Timing cannot tell a steady misreading from a right one. Trying teaches distrust of both.
_IGNORED, _MISREAD = "!", 0.1
_NOTHING = Observation(0)
_WINDOWS = 6000


@dataclass(frozen=True, slots=True)
class Footage:
    """All that one fold's models observed of what they were not trained on."""

    takes: list[tuple[str, list[Observation]]]
    clips: list[Labelled]  # real, with no seal in them
    rendered: list[Labelled]


def _worse(images: Sequence[Image], rng: np.random.Generator) -> Iterator[Image]:
    """Through one poor camera."""
    seed = rng.integers(2**32)
    for image in images:
        small_image = splice.fitted(image, (256, 192))
        yield degrade(small_image, np.random.default_rng(seed), least_scale=0.6)


def _rendered(vision: Vision, seed: int) -> Labelled:
    rng = np.random.default_rng(seed)
    labels = [*HELD_SIGNS, *HELD_SIGNS, *set(NEGATIVES) - {"transition"}]
    steps = [(str(rng.choice(sorted(labels))), rng.uniform(0.35, 0.9)) for _ in range(7)]
    frames = list(render_clip([(None, 0.2), *steps, (None, 0.2)], seed, (320, 240)))
    seen = watch(vision, (scene.image for scene, _ in frames))
    return [(one, label) for one, (_, label) in zip(seen, frames, strict=True)]


def observe(fold: str, models: Path, rendered_clips: int, seed: int) -> Footage:
    vision, rng = Vision(models), np.random.default_rng(seed)
    footage = Footage([], [], [])
    for take in track(splice.takes(p for p in corpus.photos() if p.fold == fold), "Watching takes"):
        for start in range(0, len(take), 20):
            images = [read_picture(photo.path) for photo in take[start : start + 20]]
            for version in (images, _worse(images, rng)):
                footage.takes.append((take[0].label, watch(vision, version)))
    for clip in track([c for c in corpus.clips() if c.fold == fold], "Watching clips"):
        images = [frame.image for frame in read_video(clip.path)]
        for version in (images, _worse(images, rng)):
            footage.clips.append([(one, _UNSURE) for one in watch(vision, version)])
    first = HELD_BACK_SEEDS + 1000 * corpus.FOLDS.index(fold)
    for index in track(range(rendered_clips), "Rendering transitions"):
        footage.rendered.append(_rendered(vision, first + index))
    return footage


def _shaky(one: Observation, reach: float, rng: np.random.Generator) -> Observation:
    if (box := one.box) is None:
        return one
    dx, dy, dw, dh = rng.normal(0, reach, 4).clip(-0.7, 0.7)
    moved = Box(box.cx + dx * box.w, box.cy + dy * box.h, box.w * (1 + dw), box.h * (1 + dh))
    return replace(one, box=moved)


class _Splicer:
    def __init__(self, footage: Sequence[Footage], rng: np.random.Generator) -> None:
        self._rng = rng
        self._people = [splice.Takes(one.takes) for one in footage]
        self._clips = [clip for one in footage for clip in one.clips]
        self._rendered = [clip for one in footage for clip in one.rendered]

    def window(self) -> Labelled:
        rng = self._rng
        frames: Labelled = []
        person = self._people[rng.integers(len(self._people))]
        # A splice jumps from take to take. A real player's hands stay in about one place.
        place = Box(0.5, 0.6, *rng.uniform(0.1, 0.4, 2)) if rng.random() < 0.5 else None
        while len(frames) < lstm.QUEUE_SLOTS:
            chance = rng.random()
            if chance < 0.08:
                frames += self._rendered[rng.integers(len(self._rendered))]
            elif chance < 0.16:
                frames += self._clips[rng.integers(len(self._clips))]
            else:
                frames += self._between(person) + self._hold(person, place)
        return frames[-lstm.QUEUE_SLOTS :]

    def _any(self, person: splice.Takes[Observation], frames: int) -> list[Observation]:
        return person.hold(str(self._rng.choice(person.signs)), frames, self._rng)

    def _between(self, person: splice.Takes[Observation]) -> Labelled:
        """A cut, a pause, or poses in passing."""
        rng, chance = self._rng, self._rng.random()
        if chance < 0.4:
            return []
        if chance < 0.6:
            return [(_NOTHING, None)] * int(rng.choice([1, 2, 2, 3, 4, 12]))
        if chance < 0.68:  # hands that look a little like a sign, and are none
            faint = rng.uniform(0.05, 0.14)
            return [
                (replace(one, scores={s: faint * p for s, p in one.scores.items()}), None)
                for one in self._any(person, int(rng.integers(2, 9)))
            ]
        if chance < 0.73:  # fidgeting
            fidgets = [self._any(person, 1)[0] for _ in range(5)]
            return [(replace(one, box=one.box and fidgets[0].box), None) for one in fidgets]
        poses = self._any(person, 2 if rng.random() < 0.15 else 1)
        return [(_shaky(one, 0.25, rng), None) for one in poses]

    def _hold(self, person: splice.Takes[Observation], place: Box | None) -> Labelled:
        rng = self._rng
        sign, tremor = str(rng.choice(person.signs)), rng.choice([0, 0, 0.02, 0.06, 0.2])
        frames = person.hold(sign, int(rng.choice([3, 4, 4, 5, 6, 7, 8, 12, 25])), rng)
        if np.mean([one.scores.get(sign, 0) for one in frames]) < _MISREAD:
            return [(one, _IGNORED) for one in frames]
        if place:
            frames = [replace(one, box=one.box and place) for one in frames]
        if rng.random() < 0.25:
            frames = [replace(one, hands=()) for one in frames]
        if rng.random() < 0.2:  # a dropped hand, or a flicker
            wrong = _NOTHING if rng.random() < 0.6 else self._any(person, 1)[0]
            frames[rng.integers(1, len(frames))] = wrong
        return [(_shaky(one, tremor, rng), sign) for one in frames]


def _rows(window: Labelled, rng: np.random.Generator) -> Iterator[tuple[Floats, Floats, Floats]]:
    """For a few signs: inputs, whether it is held, and 1 where the daemon would be asking."""
    seen, labels = [one for one, _ in window], np.array([label or "" for _, label in window])
    scores = [lstm.leading(one.scores) for one in seen]
    shared = np.stack(
        [lstm.shared_inputs(*pair) for pair in zip(seen, [None, *seen], strict=False)]
    )
    asked = [lstm.contenders(scores[: end + 1]) for end in range(len(scores))]
    for sign in rng.permutation(sorted(set().union(*asked)))[:5]:
        weight = np.array([sign in signs for signs in asked], np.float32)
        weight[labels == _IGNORED] = 0
        if sign not in SEALS:
            weight[labels == _UNSURE] *= 0.1
        inputs = np.hstack([lstm.own_inputs(scores, sign), shared])
        yield inputs, (labels == sign).astype(np.float32)[:, None], weight


def train(
    footage: Sequence[Footage], folder: Path, seed: int, windows: int = _WINDOWS
) -> keras.Model:
    """Exports the model, and returns it as shipped."""
    keras.utils.set_random_seed(seed)
    rng = np.random.default_rng(seed)
    splicer = _Splicer(footage, rng)
    rows = [row for _ in track(range(windows), "Splicing") for row in _rows(splicer.window(), rng)]
    inputs, held, weights = (np.stack(column) for column in zip(*rows, strict=True))
    model, epochs, batch = small.lstm(), 6, 128
    rate = keras.optimizers.schedules.CosineDecay(1e-2, epochs * len(rows) // batch)
    model.compile(keras.optimizers.AdamW(rate, 0.02), "binary_crossentropy")
    model.fit(inputs, held, batch, epochs, sample_weight=weights, verbose=2)
    shipped = small.lstm(to_ship=True)
    shipped.set_weights(model.get_weights())
    export(shipped, inputs.shape[1:], folder / lstm.FILE)
    return shipped
