"""The one person, and the one way to form each sign, that users are shown."""

import numpy as np

from training.render.complexion import Complexion
from training.render.everyday import palms_together
from training.render.gestures import GESTURE_POSES
from training.render.person import Person
from training.render.pose import Pose
from training.render.seals import SEAL_POSES
from training.render.skeleton import Build
from training.render.solids import Material

# Chosen by eye: the draw that shows the sign's commonest form most clearly.
SEEDS = {
    "rat": 7, "ox": 10, "tiger": 8, "hare": 9, "dragon": 6, "snake": 8,
    "horse": 4, "ram": 8, "monkey": 1, "bird": 3, "dog": 9, "boar": 4,
    "call": 7, "dislike": 1, "fist": 2, "four": 7, "like": 2, "ok": 1, "one": 4, "palm": 6,
    "peace": 7, "rock": 7, "three": 4, "clap": 3,
}  # fmt: skip
_POSES = SEAL_POSES | GESTURE_POSES | {"clap": palms_together}


def model() -> Person:
    complexion = Complexion.random(np.random.default_rng(4), darkness=0.25).without_blotches()
    return Person(Build.average(), complexion, 0, Material((0.16, 0.07, 0.035)), sleeve_cm=7)


def model_pose(sign: str) -> Pose:
    """Round the origin."""
    return _POSES[sign](np.random.default_rng(SEEDS[sign])).settled(Build.average())
