"""Trains the LSTM on what vision makes of people it never saw: which sign does a frame show?"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import keras
import numpy as np
from keras import layers, ops

from jutsud.recognizers.lstm import FILE, INPUTS, MOTION, QUEUE_SLOTS, SCORES, WORTH_ASKING, slot
from jutsud.sequence.model import LOOK_ALIKES
from jutsud.signs import GESTURES, HELD_SIGNS, SEALS
from jutsud.vision.observation import Box, Floats, Observation
from training.decoder import traces, trials
from training.decoder.trials import NO_HANDS, Rng
from training.export import export
from training.splice import Takes

Labelled = list[tuple[Observation, str, bool]]  # each frame, its sign, and whether it is its first
_WINDOWS = 9000
_FIRST_FRAME_WEIGHT = 0.15
_MISREAD_SHARE = 0.25
_UNITS, _LOOK_BACK = 16, 3


def _delayed(slots: keras.KerasTensor) -> keras.KerasTensor:
    return ops.pad(slots, ((0, 0), (1, 0), (0, 0)))[:, :-1]


def network(to_ship: bool = False) -> keras.Model:
    """Logits for each sign and then the onset, in each slot; to ship, the newest's probabilities.

    The LSTM follows what hands do whatever their sign. One small head, shared by all signs, then
    weighs a sign's own scores by that. It is told which sign it is asked about, and what the
    other signs lend it.
    """
    queue = keras.Input((QUEUE_SLOTS, INPUTS))
    scores, motion = queue[..., :SCORES], queue[..., SCORES : SCORES + MOTION]
    roots = ops.sqrt(scores)
    before, hands = _delayed(roots), queue[..., SCORES + MOTION :]
    summary = [
        ops.max(roots, -1, keepdims=True),
        ops.sum(scores, -1, keepdims=True),
        ops.sum(scores[..., : len(SEALS)], -1, keepdims=True),
        ops.sum(roots * before, -1, keepdims=True),
        ops.sum(ops.abs(roots - before), -1, keepdims=True),
        ops.tanh(2 * ops.sum(ops.abs(hands - _delayed(hands)), -1, keepdims=True)),
    ]
    # Through a narrow gate, or it would learn the few people's hands by heart.
    shape = layers.SpatialDropout1D(0.4)(layers.Dense(3, "tanh", name="gate")(hands))
    frame = layers.Concatenate()([*summary, motion, shape])
    context = layers.LSTM(_UNITS, return_sequences=not to_ship, unroll=to_ship, name="lstm")(frame)
    if to_ship:
        context, roots = context[:, None], roots[:, -_LOOK_BACK:]
    decay = keras.regularizers.L2(2e-4)
    lent = layers.Dense(SCORES, kernel_initializer="zeros", kernel_regularizer=decay, name="lent")(
        roots
    )
    logs = ops.log(roots + 0.05) / 3 + 1
    leads = roots / (ops.max(roots, -1, keepdims=True) + 0.02)
    own = ops.stack([roots, logs, leads, lent], -1)
    if to_ship:
        recent = [own[:, at : at + 1] for at in reversed(range(_LOOK_BACK))]
    else:
        padded = ops.pad(own, ((0, 0), (_LOOK_BACK - 1, 0), (0, 0), (0, 0)))
        recent = [padded[:, at : at + QUEUE_SLOTS] for at in reversed(range(_LOOK_BACK))]
    hidden = layers.Dense(16, name="own")(ops.concatenate(recent, -1))
    hidden += layers.Dense(16, name="context")(context)[:, :, None]
    shown = layers.Dense(1, name="shown")(ops.relu(hidden))[..., 0]
    onset = layers.Dense(1, name="onset")(layers.Dense(8, "relu", name="change")(context))
    logits = ops.concatenate([shown, onset], -1)
    return keras.Model(queue, ops.sigmoid(logits[:, 0]) if to_ship else logits)


def _shaky(one: Observation, reach: float, rng: Rng) -> Observation:
    if (box := one.box) is None or not reach:
        return one
    dx, dy, dw, dh = rng.normal(0, reach, 4).clip(-0.7, 0.7)
    moved = Box(box.cx + dx * box.w, box.cy + dy * box.h, box.w * (1 + dw), box.h * (1 + dh))
    return replace(one, box=moved)


def _misread(hold: Sequence[Observation], sign: str, rng: Rng) -> list[Observation]:
    """Some other seal comes first. A stranger's confusions are not those of the few people here."""
    rival = str(rng.choice([one for one in SEALS if one != sign]))
    shares = np.exp(rng.uniform(np.log(0.06), np.log(0.4)) + rng.normal(0, 0.25, len(hold)))
    misread = []
    for one, share in zip(hold, shares.clip(max=1).tolist(), strict=True):
        scores = {name: share * score for name, score in one.scores.items()}
        scores[rival] = scores.get(rival, 0) + (1 - share) * sum(one.scores.values())
        misread.append(replace(one, scores=scores))
    return misread


def _labelled(frames: Sequence[Observation], labels: Sequence[str]) -> Labelled:
    firsts = [label != before for before, label in pairwise(["", *labels])]
    return list(zip(frames, labels, firsts, strict=True))


class _Splicer:
    def __init__(self, folds: Sequence[str], rng: Rng) -> None:
        self._rng = rng
        self._people = [
            trials.takes(fold, kind, signs)
            for fold in folds
            for kind in ("take", "degraded take")
            for signs in (SEALS, SEALS, SEALS, GESTURES)
        ]
        self._background = [frame for fold in folds for frame in trials.background(fold)]
        self._rendered = [
            _labelled(one.frames, one.labels)
            for fold in folds
            for one in traces.load(fold)
            if one.kind in ("rendered", "rendered quick")
        ]

    def window(self) -> Floats:
        """Each slot's inputs, then its sign's number or -1, then whether that sign begins there."""
        rng = self._rng
        frames: Labelled = []
        while len(frames) < QUEUE_SLOTS:
            chance = rng.random()
            if chance < 0.2:
                frames += self._rendered[rng.integers(len(self._rendered))][rng.integers(20) :]
            elif chance < 0.5:
                start = rng.integers(len(self._background))
                frames += [(one, "", False) for one in self._background[start : start + 30]]
            else:
                frames += self._cast(self._people[rng.integers(len(self._people))])
        frames = frames[:QUEUE_SLOTS]
        seen = [frame for frame, _, _ in frames]
        inputs = np.stack(list(map(slot, seen, [None, *seen])))
        inputs[:, SCORES + MOTION :] *= rng.random() < 0.7
        signs = [HELD_SIGNS.index(s) if s in HELD_SIGNS else -1 for _, s, _ in frames]
        return np.column_stack([inputs, signs, [first for *_, first in frames]]).astype(np.float32)

    def _cast(self, person: Takes[Observation]) -> Labelled:
        rng = self._rng
        frames: Labelled = [(NO_HANDS, "", False)] * int(rng.choice([0, 0, 2, 10]))
        # A splice jumps from take to take. A real player's hands stay in about one place.
        place = Box(0.5, 0.6, *rng.uniform(0.1, 0.4, 2)) if rng.random() < 0.5 else None
        lengths = (2, 3, 3, 4) if rng.random() < 0.35 else (4, 5, 6, 7, 8, 14)
        tremor, sign = rng.choice([0, 0, 0.02, 0.05]), ""
        for _ in range(rng.integers(2, 6)):
            others = [one for one in person.signs if one != sign]
            twin = LOOK_ALIKES.get(sign, ("", 0))[0]
            sign = twin if twin in others and rng.random() < 0.3 else str(rng.choice(others))
            hold = person.hold(sign, int(rng.choice(lengths)), rng)
            if place:
                hold = [replace(one, box=one.box and place) for one in hold]
            if sign in SEALS and rng.random() < 0.15:  # a sloppy seal, which "no sign" outscores
                faint = np.exp(rng.uniform(np.log(0.015), np.log(0.6)))
                hold = [
                    replace(o, scores={s: faint * p for s, p in o.scores.items()}) for o in hold
                ]
            elif sign in SEALS and rng.random() < _MISREAD_SHARE:
                hold = _misread(hold, sign, rng)
            if rng.random() < 0.1:  # a dropped hand, or a flicker
                hold[rng.integers(1, len(hold))] = (
                    self._any(person) if rng.random() < 0.4 else NO_HANDS
                )
            frames += self._between(person)
            frames += _labelled([_shaky(one, tremor, rng) for one in hold], [sign] * len(hold))
        return frames

    def _any(self, person: Takes[Observation]) -> Observation:
        return person.hold(str(self._rng.choice(person.signs)), 1, self._rng)[0]

    def _between(self, person: Takes[Observation]) -> Labelled:
        """A cut, a pause, a pose in passing, or a rendered movement."""
        rng, chance = self._rng, self._rng.random()
        if chance < 0.4:
            return []
        if chance < 0.6:
            return [(NO_HANDS, "", False)] * int(rng.integers(1, 4))
        if chance < 0.75:
            sign = str(rng.choice(person.signs))
            return [(_shaky(person.hold(sign, 1, rng)[0], 0.25, rng), sign, True)]
        moving = [one for one in self._rendered[rng.integers(len(self._rendered))] if not one[1]]
        return moving[rng.integers(len(moving)) :][: rng.integers(1, 4)]


def _loss(truth: keras.KerasTensor, logits: keras.KerasTensor) -> keras.KerasTensor:
    """Over the frames that the daemon would ask about, misread ones like any other."""
    scores, sign, first = truth[..., :SCORES], truth[..., -2], truth[..., -1]
    wanted = ops.cast(sign[..., None] == ops.arange(SCORES, dtype="float32"), "float32")
    # One frame is never a sign, so hoping too much of a score that has just risen does little harm.
    has_risen = scores > 3 * ops.roll(scores, 1, axis=1) + WORTH_ASKING
    weights = ops.where(ops.logical_and(has_risen, wanted == 0), _FIRST_FRAME_WEIGHT, 1)
    shown = weights * ops.binary_crossentropy(wanted, logits[..., :-1], from_logits=True)
    onset = ops.where(sign >= 0, ops.binary_crossentropy(first, logits[..., -1], True), 0)
    asked = ops.max(scores, -1) >= WORTH_ASKING
    return ops.mean(ops.where(asked, ops.sum(shown, -1) + onset, 0), -1)


def train(folds: Sequence[str], folder: Path, seed: int, effort: float = 1) -> keras.Model:
    """On those folds' traces. Exports the model, and returns it as shipped."""
    keras.utils.set_random_seed(seed)
    splicer = _Splicer(folds, np.random.default_rng(seed))
    windows = math.ceil(effort * _WINDOWS)
    rows = np.stack([splicer.window() for _ in range(windows)])
    inputs = rows[..., :INPUTS]
    model, epochs, batch = network(), 8, 64
    rate = keras.optimizers.schedules.CosineDecay(1.5e-2, max(epochs * windows // batch, 1))
    model.compile(keras.optimizers.AdamW(rate, 0.01), _loss)
    model.fit(inputs, rows, batch, epochs, verbose=2)
    shipped = network(to_ship=True)
    for layer in shipped.layers:
        if layer.weights:
            layer.set_weights(model.get_layer(layer.name).get_weights())
    export(shipped, inputs.shape[1:], folder / FILE)
    return shipped
