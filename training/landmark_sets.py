"""HaGRID's landmarks, as hands with the same unit on both axes."""

from dataclasses import dataclass

import numpy as np

from jutsud.vision.observation import Floats
from training import corpus

# The pictures' shapes are not given. These are the usual ones of the set, as width over height.
_ASPECTS = np.array([9 / 16, 3 / 4, 1, 4 / 3, 16 / 9], np.float32)
_PALM_WIDTH = 0.62  # from the index knuckle to the little one, over wrist to middle knuckle


@dataclass(frozen=True, slots=True)
class LabelledHand:
    landmarks: Floats  # 21 x 3, with no depth
    label: str
    person: str


def _unstretched(points: Floats) -> Floats:
    """In the picture shape that makes the palm's proportions the most usual."""
    guesses = points * np.column_stack([_ASPECTS, np.ones((len(_ASPECTS), 2), np.float32)])[:, None]
    width = np.linalg.norm(guesses[:, 5] - guesses[:, 17], axis=1)
    length = np.linalg.norm(guesses[:, 9] - guesses[:, 0], axis=1)
    best: Floats = guesses[np.abs(width / length - _PALM_WIDTH).argmin()]
    return best


def hagrid_hands() -> list[LabelledHand]:
    hands = []
    for row in corpus.landmark_rows():
        points = np.array([(row[f"x{n}"], row[f"y{n}"], 0) for n in range(21)], np.float32)
        hands.append(
            LabelledHand(_unstretched(points), corpus.sign_of(row["label"]), row["person"])
        )
    return hands
