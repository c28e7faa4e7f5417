"""Measures the combo LSTM on clips made from HaGRID's landmarks.

The set has stills and no video. So a sign's clip is one real hand, which sways, trembles as
landmarks do, and moves on into the next; a combo's three hands are mostly three people's.
"""

from collections.abc import Sequence

import numpy as np

from jutsud.vision.embedding import embed
from jutsud.vision.observation import Floats
from training import corpus
from training.landmark_sets import LabelledHand, hagrid_hands
from training.reference import combo_lstm
from training.reference.measuring import RANDOM, Results, held_out
from training.splice import Takes

# Most have a twin that differs only in order or in one sign, so no one sign gives a combo away.
COMBOS = (
    ("palm", "ok", "peace"), ("peace", "ok", "palm"), ("palm", "fist", "peace"),
    ("palm", "ok", "rock"), ("one", "peace", "three"), ("three", "peace", "one"),
    ("one", "peace", "four"), ("like", "fist", "call"), ("call", "fist", "like"),
    ("rock", "dislike", "fist"),
)  # fmt: skip
_HOLD_FRAMES, _MOVE_FRAMES = (12, 40), 4  # at 30 a second
_SWAY, _TREMOR = 0.08, 0.015
_CLIPS_EACH = {"train": 50, "check": 20, "test": 100}


def _clip(signs: Sequence[str], hands: Takes[Floats], rng: np.random.Generator) -> list[Floats]:
    poses: list[Floats] = []
    for sign in signs:
        (hand,) = hands.hold(sign, 1, rng)
        hand = (hand - hand[0]) / np.linalg.norm(hand - hand[0], axis=1).max()
        first, last = hand @ (np.eye(3) + rng.normal(0, _SWAY, (2, 3, 3)))
        if poses:
            poses.extend(np.linspace(poses[-1], first, _MOVE_FRAMES + 2)[1:-1])
        poses.extend(np.linspace(first, last, rng.integers(*_HOLD_FRAMES)))
    return [embed(rng.normal(pose, _TREMOR).astype(np.float32)) for pose in poses]


def _clips(hands: Sequence[LabelledHand], each: int, rng: np.random.Generator) -> combo_lstm.Clips:
    takes = Takes((hand.label, [hand.landmarks]) for hand in hands)
    classes = list(range(len(COMBOS))) * each
    return combo_lstm.stitched(lambda index: _clip(COMBOS[index], takes, rng), classes)


def measure(effort: float, seed: int) -> Results:
    """A fifth of the hands at random, then each third of the people."""
    rng, hands = np.random.default_rng(seed), hagrid_hands()
    tested = {RANDOM: held_out(len(hands), seed)}
    tested |= {f: np.array([corpus.fold_of(h.person) == f for h in hands]) for f in corpus.FOLDS}
    for name, test in tested.items():
        check = held_out(len(hands), seed + 1) & ~test
        parts = {"train": ~test & ~check, "check": check, "test": test}
        clips = {
            part: _clips([hands[i] for i in np.flatnonzero(chosen)], _CLIPS_EACH[part], rng)
            for part, chosen in parts.items()
        }
        model = combo_lstm.fit(clips["train"], clips["check"], effort)
        right = combo_lstm.share_right(model, clips["test"])
        yield name, {"clips": len(clips["test"][1]), "top-1": right}
