"""How near a pose comes to a real sign, so that no sign is ever rendered as a negative."""

from functools import cache

import numpy as np

from training.render.geometry import MIRROR, Array
from training.render.gestures import GESTURE_POSES
from training.render.pose import Pose
from training.render.seals import SEAL_POSES
from training.render.skeleton import Build

_EXAMPLES = 60
_POINTS = [0, 4, 5, 6, 8, 10, 12, 14, 16, 17, 18, 20]
_AS_SEEN = np.array([1, 1, 0.55])  # a camera hardly sees depth
_SEAL_CM, _GESTURE_CM = 2.9, 2.3


def _shape(points: Array) -> Array:
    chosen = points[..., _POINTS, :].reshape(-1, 3)
    return np.asarray(((chosen - chosen.mean(axis=0)) * _AS_SEEN).ravel())


@cache
def _signs() -> tuple[Array, Array]:
    rng, build = np.random.default_rng(0), Build.average()
    seals, gestures = [], []
    for _ in range(_EXAMPLES):
        for make in SEAL_POSES.values():
            pose = make(rng).settled(build).turned(rng.normal(0, 7, 3))
            seals += [_shape(either.points(build)) for either in (pose, pose.mirrored())]
        for make in GESTURE_POSES.values():
            points = make(rng).settled(build).points(build)[1]
            # Mirrored too: from the front, a hand's back is much like the other's palm.
            gestures += [_shape(points), _shape(points * MIRROR)]
    return np.array(seals, np.float32), np.array(gestures, np.float32)


def _distances_cm(points: Array, examples: Array) -> Array:
    apart = examples - _shape(points).astype(np.float32)
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", apart, apart) * 3 / examples.shape[1]))


def nearest_seal(pose: Pose) -> str:
    distances = _distances_cm(pose.points(Build.average()), _signs()[0])
    return list(SEAL_POSES)[int(distances.reshape(_EXAMPLES, -1, 2).min(axis=(0, 2)).argmin())]


def like_a_seal(pose: Pose) -> bool:
    if pose.left is None or pose.right is None:
        return False
    return bool(_distances_cm(pose.points(Build.average()), _signs()[0]).min() < _SEAL_CM)


def like_a_gesture(pose: Pose) -> bool:
    """Whether either hand, taken alone, makes one."""
    shapes = (hand.points(Build.average()) for hand in pose.hands if hand)
    return any(_distances_cm(points, _signs()[1]).min() < _GESTURE_CM for points in shapes)
