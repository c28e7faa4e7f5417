"""The way from one pose to the next."""

import numpy as np

from training.render.digits import THUMB_RELAXED, fan
from training.render.geometry import smoothstep
from training.render.pose import Hand, Pose, hand
from training.render.skeleton import Build

_LOOSE = [THUMB_RELAXED, *fan(5, 22, 28, 14)]
HANGING = hand(_LOOSE, (-21, -66, 14), (0, -1, 0.3), (1, 0, -0.3), (0, 1, -0.3))
HANDS_DOWN = Pose(HANGING, HANGING)


def between(start: Pose, end: Pose, share: float, part_cm: float, build: Build) -> Pose:
    """The hands part and loosen, change shape, and meet again."""
    eased, midway = float(smoothstep(0, 1, share)), float(np.sin(np.pi * share))

    def move(first: Hand | None, last: Hand | None) -> Hand | None:
        if first is None and last is None:
            return None
        now = (first or HANGING).towards(last or HANGING, eased)
        angles = now.angles + 0.45 * midway * (np.radians(_LOOSE) - now.angles)
        wrist = now.wrist - (part_cm * midway, 0, 0)
        return Hand(now.rotation, wrist, angles, now.to_elbow, now.prop)

    return Pose(move(start.left, end.left), move(start.right, end.right)).settled(build)
