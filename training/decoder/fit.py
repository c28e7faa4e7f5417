"""Fits the decoder's parameters: for each fold on the others, and for shipping on all."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from rich.progress import track

from jutsud.recognizers.parameters import FILE
from jutsud.sequence.decoder import Task
from jutsud.sequence.events import Sign
from jutsud.sequence.model import CostModel
from jutsud.signs import GESTURES, SEALS, SWIPES
from jutsud.table.model import Settings
from training.corpus import FOLDS
from training.decoder import judge, traces, trials

_RANGES = {
    "rarity_weight": (0.4, 0.65),
    "threshold": (1.5, 3.5),
    "weakest_sign": (1.6, 3.0),
    "stray_cost_per_s": (2.0, 5.0),
    "least_turn": (0.3, 0.8),
}
# In missed casts. A chance cast's is for each in an hour, with 1,200 jutsus, against 100 casts.
_NEAR_MISS_PRICE, _WRONG_JUTSU_PRICE, _CHANCE_PRICE = 6, 10, 0.05
_OWN_SHARE = 0.7  # a few minutes miss some signs, so the rest of a rate is its kind's mean
_CANDIDATES, _CASTS = 32, 120
_SEED = 1


def _hours(folds: Sequence[str]) -> float:
    return sum(trials.background(fold)[-1].t for fold in folds) / 3600


def _per_hour(folds: Sequence[str]) -> dict[str, float]:
    """How often those folds' idle and talking hands make each sign."""
    task = Task(Settings(), [judge.jutsu((swipe,)) for swipe in SWIPES])
    blank = CostModel(0, 0, 0, 0, 0, dict.fromkeys(SWIPES, 1))
    videos = (judge.believe(trials.background(fold), "mlp", fold) for fold in folds)
    events = (event for video in videos for event in judge.decode(task, blank, video))
    made, hours = Counter(event.sign for event in events if isinstance(event, Sign)), _hours(folds)
    rates = {}
    for kind in (SEALS, GESTURES, SWIPES):
        mean = max(sum(made[sign] for sign in kind), 1) / len(kind)
        for sign in kind:
            rates[sign] = round((_OWN_SHARE * made[sign] + (1 - _OWN_SHARE) * mean) / hours, 1)
    return rates


def _losses(fold: str, recognizer: str, models: Sequence[CostModel], casts: int) -> list[float]:
    tried = [one for one in trials.trials(fold, casts, _SEED) if not one.condition.endswith("30")]
    videos = [judge.believe(one.frames, recognizer, fold) for one in tried]
    idle, hours = judge.believe(trials.background(fold), recognizer, fold), _hours([fold])
    losses = []
    for model in track(models, f"{recognizer}, {fold}"):
        prices = [
            (not one.fired)
            + _NEAR_MISS_PRICE * one.near_miss_fired
            + _WRONG_JUTSU_PRICE * one.wrong
            for one in map(judge.outcome, tried, videos, [model] * len(tried))
        ]
        chance = _CHANCE_PRICE * judge.chance_casts(idle, model) / hours
        losses.append(100 * float(np.mean(prices)) + chance)
    return losses


def fit(shipped: Path, effort: float = 1) -> None:
    """A random search. Every candidate is tried once on each fold, which serves all four fits."""
    rng = np.random.default_rng(_SEED)
    candidates, casts = (math.ceil(effort * count) for count in (_CANDIDATES, _CASTS))
    drawn = [
        {name: round(rng.uniform(*limits), 2) for name, limits in _RANGES.items()}
        for _ in range(candidates)
    ]
    others = {fold: [other for other in FOLDS if other != fold] for fold in FOLDS}
    losses = {}
    for fold in FOLDS:
        per_hour = _per_hour(others[fold])
        models = [CostModel(**one, per_hour=per_hour) for one in drawn]
        for recognizer in judge.RECOGNIZERS:
            losses[recognizer, fold] = _losses(fold, recognizer, models, casts)
    for folder, folds in [(shipped, FOLDS), *((traces.left_out(f), others[f]) for f in FOLDS)]:
        stored = {
            recognizer: drawn[np.sum([losses[recognizer, f] for f in folds], axis=0).argmin()]
            for recognizer in judge.RECOGNIZERS
        }
        text = json.dumps(stored | {"per_hour": _per_hour(folds)}, indent=1)
        (folder / FILE).write_text(text + "\n", encoding="utf-8")
