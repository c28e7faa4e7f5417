"""From a label to a pose in front of the body."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from jutsud.signs import GESTURES, SEALS
from training.render.contact import gap_cm
from training.render.everyday import EVERYDAY_POSES
from training.render.geometry import Rng, pick, turn, unit
from training.render.gestures import GESTURE_POSES
from training.render.improvised import improvised, random_digits
from training.render.likeness import like_a_gesture, like_a_seal, nearest_seal
from training.render.movement import between
from training.render.pose import KNUCKLE, Pose
from training.render.seals import SEAL_POSES
from training.render.skeleton import Build

_APART_CM = (2.5, 25.0)


def _at_chest(rng: Rng, pose: Pose) -> Pose:
    return pose.moved(rng.normal((0, -8, 27), (2.5, 5, 3)))


def _formed(rng: Rng, build: Build, pose: Pose) -> Pose:
    return pose.jittered(rng, rng.uniform(0.5, 1.5)).settled(build)


def _seal(label: str, rng: Rng, build: Build) -> Pose:
    """Half are sloppy, as a beginner's are, though never so far as to be another seal."""
    while True:
        pose, sloppy = SEAL_POSES[label](rng), rng.random() < 0.5
        pose = _formed(rng, build, pose.slackened(rng) if sloppy else pose)
        touching = gap_cm(pose.points(build).reshape(-1, 3)) < 0.3  # jitter may have parted them
        if touching and (not sloppy or nearest_seal(pose) == label):
            return _at_chest(rng, pose.turned(rng.normal(0, (11, 10, 6) if sloppy else (5, 6, 4))))


def _gesture(label: str, rng: Rng, build: Build) -> Pose:
    pose = _formed(rng, build, GESTURE_POSES[label](rng))
    return pose.moved(rng.normal((-17, 3, 24), (5, 6, 4)))


def _apart(rng: Rng, build: Build) -> Pose:
    pose = _seal(pick(rng, *SEALS), rng, build)
    assert pose.left is not None and pose.right is not None
    wanted_cm = float(np.exp(rng.uniform(*np.log(_APART_CM))))
    left, right = pose.points(build).mean(axis=1)
    rise = np.clip((right - left)[1] * rng.uniform(0, 0.5), -2, 2) + rng.normal(0, 0.15)
    x, y, _ = unit((-1, rise, 0))
    while (short_cm := wanted_cm - gap_cm(pose.points(build).reshape(-1, 3)[:, :2].copy())) > 0:
        step = short_cm / 2 + 0.1
        pose = Pose(
            pose.left and pose.left.moved((x * step, -y * step, 0)),
            pose.right and pose.right.moved((x * step, y * step, 0)),
        )
    return pose


def _near(rng: Rng, build: Build) -> Pose:
    """A seal with the wrong fingers, or with a hand turned the wrong way."""
    left, right = pick(rng, *SEAL_POSES.values())(rng).hands
    assert left is not None and right is not None
    if rng.random() < 0.5:
        left, right = right, left
    kind, wrong = rng.random(), np.radians(random_digits(rng))
    if kind < 0.7:
        right = replace(right, angles=wrong)
    if kind < 0.35:
        left = replace(left, angles=wrong)
    if kind > 0.55:
        twist = turn(unit(rng.normal(0, 1, 3)) * rng.uniform(45, 90))
        turned = right.turned(twist, right.wrist + right.rotation @ KNUCKLE)
        right = replace(turned, to_elbow=right.to_elbow).moved((-1.5, 0, 0))
    return _at_chest(rng, _formed(rng, build, Pose(left, right)))


def _half(rng: Rng, build: Build) -> Pose:
    """One hand of a seal, without the other."""
    left, right = _seal(pick(rng, *SEALS), rng, build).hands
    return Pose(left, None) if rng.random() < 0.5 else Pose(None, right)


def _random(rng: Rng, build: Build) -> Pose:
    return _at_chest(rng, _formed(rng, build, improvised(rng, build)))


def _transition(rng: Rng, build: Build) -> Pose:
    start, end = (_seal(SEALS[index], rng, build) for index in rng.permutation(len(SEALS))[:2])
    return between(start, end, rng.uniform(0.3, 0.7), rng.uniform(0.5, 5), build)


def _unlike_signs(make: Callable[[Rng, Build], Pose], rng: Rng, build: Build) -> Pose:
    while True:
        pose = make(rng, build)
        touching = pose.left and pose.right and gap_cm(pose.points(build).reshape(-1, 3)) < 1
        if not like_a_seal(pose) and (touching or not like_a_gesture(pose)):
            return pose


_MADE_UP = {"near": _near, "half": _half, "random": _random, "transition": _transition}
NEGATIVES = (*EVERYDAY_POSES, "apart", *_MADE_UP)
LABELS = SEALS + GESTURES + NEGATIVES


def posed(label: str, rng: Rng, build: Build, mirrored: bool) -> Pose:
    if label in SEAL_POSES:
        pose = _seal(label, rng, build)
    elif label in GESTURE_POSES:
        pose = _gesture(label, rng, build)
    elif label in EVERYDAY_POSES:
        pose = _formed(rng, build, EVERYDAY_POSES[label](rng))
    elif label in _MADE_UP:
        pose = _unlike_signs(_MADE_UP[label], rng, build)
    elif label == "apart":
        pose = _apart(rng, build)
    else:
        raise ValueError(f"no pose is called {label!r}; there are {', '.join(LABELS)}")
    return pose.mirrored() if mirrored else pose
