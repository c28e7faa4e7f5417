"""Trains the reference combo LSTM on the player's own signs, stitched into the table's jutsus."""

import json
import logging
from collections.abc import Collection, Sequence
from itertools import chain, groupby
from pathlib import Path

import keras
import numpy as np
from rich.progress import track

from jutsud.errors import JutsudError
from jutsud.recognizers import combo
from jutsud.recognizers.lstm import QUEUE_SLOTS
from jutsud.signs import NO_SIGN
from jutsud.table.model import Table
from jutsud.vision.observation import Floats
from jutsud.vision.pipeline import Vision
from training.export import export
from training.own.footage import Footage, parted
from training.reference import combo_lstm
from training.splice import Takes

Combo = tuple[str, ...]
_MOST_SIGNS, _MOST_COMBOS = 8, 50
_CLIPS_EACH = 150
_TREMOR = 0.012

log = logging.getLogger(__name__)


def _without_repeats(signs: Sequence[str]) -> Combo:
    return tuple(sign for sign, _ in groupby(signs))


def learnable(table: Table, recorded: Collection[str]) -> list[Combo]:
    combos = []
    for jutsu in chain(
        table.jutsus.values(), *(p.jutsus.values() for p in table.profiles.values())
    ):
        if missing := [sign for sign in dict.fromkeys(jutsu.signs) if sign not in recorded]:
            log.warning("%s is left out: no landmarks of %s.", jutsu.name, ", ".join(missing))
        elif len(jutsu.signs) > _MOST_SIGNS:
            log.warning("%s is left out: a combo has %d signs at most.", jutsu.name, _MOST_SIGNS)
        elif jutsu.signs != _without_repeats(jutsu.signs):
            log.warning("%s is left out: a sign twice looks like one held.", jutsu.name)
        elif jutsu.signs not in combos:
            combos.append(jutsu.signs)
    if not 0 < len(combos) <= _MOST_COMBOS:
        raise JutsudError(
            f"The recordings cover {len(combos)} of the table's jutsus; "
            f"a combo LSTM takes 1 to {_MOST_COMBOS}."
        )
    return combos


class Stitcher:
    """Its classes are the combos, then "no combo": near misses, lone signs and idle hands."""

    def __init__(self, combos: Sequence[Combo], takes: Takes[Floats], seed: int) -> None:
        self._combos, self._takes, self._rng = combos, takes, np.random.default_rng(seed)

    def _class_of(self, signs: Combo) -> int:
        ends = [one for one in self._combos if signs[-len(one) :] == one]
        return self._combos.index(max(ends, key=len)) if ends else len(self._combos)

    def _strays(self, count: int) -> list[str]:
        return [str(sign) for sign in self._rng.choice(self._takes.signs, count)]

    def _near_miss(self) -> list[str]:
        rng = self._rng
        signs = list(self._combos[int(rng.integers(len(self._combos)))])
        at = int(rng.integers(len(signs)))
        options = [
            signs[:at],
            signs[:at] + signs[at + 1 :],
            signs[:at] + self._strays(1) + signs[at + 1 :],
            signs[:at] + self._strays(1) + signs[at:],
            rng.permutation(signs).tolist(),
            self._strays(int(rng.integers(1, 5))),
        ]
        return options[rng.integers(len(options))]

    def signs(self, wanted: int) -> Combo:
        for _ in range(1000):
            if wanted < len(self._combos):
                drawn = [*self._strays(int(self._rng.random() < 0.3)), *self._combos[wanted]]
            else:
                drawn = self._near_miss()
            if (signs := _without_repeats(drawn)) and self._class_of(signs) == wanted:
                return signs
        raise JutsudError("Every recorded sign casts a jutsu. Record idle hands too, as `none`.")

    def clip(self, wanted: int) -> list[Floats]:
        rng, signs = self._rng, self.signs(wanted)
        longest = max(min(QUEUE_SLOTS // len(signs), 14), 4)
        frames: list[Floats] = []
        for place, sign in enumerate(signs, 1):
            length = int(rng.integers(2, longest))
            if place == len(signs) and rng.random() < 0.3:  # held until the queue is full
                length = max(length, QUEUE_SLOTS - len(frames))
            held = self._takes.hold(sign, length, rng)
            # In video, a sign's first frames have no landmarks, and those found next are kept.
            frames += [0 * held[0]] * rng.choice([0, 1, 1, 1, 2])
            if rng.random() < 0.8:
                frames += [self._shaken(held[0])] * length
            else:
                frames += map(self._shaken, held)
        return frames[-QUEUE_SLOTS:]

    def _shaken(self, embedding: Floats) -> Floats:
        return np.abs(self._rng.normal(embedding, _TREMOR * embedding.any())).astype(np.float32)

    def clips(self, share: float) -> combo_lstm.Clips:
        count = len(self._combos)
        classes = [*range(count), *[count] * (1 + count // 2)]
        return combo_lstm.stitched(self.clip, classes * round(share * _CLIPS_EACH))


def _embeddings(footage: Footage, vision: Vision) -> dict[str, list[Floats]]:
    """Of the signs that have any landmarks."""
    seen = {
        sign: [combo.embedding_of(vision.observe_picture(shot.image)) for shot in shots]
        for sign, shots in track(footage.items(), "Finding landmarks")
    }
    return {sign: own for sign, own in seen.items() if np.any(own)}


def train_combos(table: Table, footage: Footage, models: Path, effort: float, seed: int) -> str:
    """Adds the LSTM to `models`, and says how well it does."""
    found = _embeddings(footage, Vision(models))
    combos = learnable(table, found.keys() - {NO_SIGN})
    train, check = (
        Stitcher(combos, Takes(part.items()), seed).clips(share)
        for part, share in zip(parted(found), (1, 0.2), strict=True)
    )
    keras.utils.set_random_seed(seed)
    model = combo_lstm.fit(train, check, effort, whiten=True)
    export(model, train[0].shape[1:], models / combo.MODEL_FILE)
    stored = {"version": combo.VERSION, "combos": combos}
    (models / combo.COMBOS_FILE).write_text(json.dumps(stored) + "\n")
    right = combo_lstm.share_right(model, check)
    return (
        f"Combos: {len(combos)} learnt, and {right:.0%} of clips stitched from other frames right."
    )
