"""What hands do when they make no sign, placed in front of the body."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from training.render.digits import (
    THUMB_BESIDE,
    THUMB_OUT,
    THUMB_OVER,
    THUMB_RELAXED,
    fan,
    fist,
    relaxed,
    straight,
)
from training.render.geometry import Rng, pick
from training.render.pose import Hand, Pose, hand, tips_meet
from training.render.seals import elbow, facing


def _in_front(rng: Rng, pose: Pose, height_cm: float) -> Pose:
    pose = pose.turned(rng.normal(0, 7, 3))
    return pose.moved(rng.normal((0, height_cm, 26), (3, 4, 3)))


def palms_together(rng: Rng) -> Pose:
    u = rng.uniform
    digits = [pick(rng, THUMB_BESIDE, (15, 38, 0, 0)), *fan(u(0, 6), u(-3, 4))]
    pose = facing(digits, digits, elbow(rng), u(1.2, 1.6), u(0, 40), u(-2, 4), stagger=0)
    return replace(pose, links=tips_meet(8, 12, 16, 20) if u() < 0.8 else ())


def clap(rng: Rng) -> Pose:
    return _in_front(rng, palms_together(rng), -8)


def clasped(rng: Rng) -> Pose:
    u = rng.uniform
    kind = rng.integers(4)
    if kind == 0:  # one hand cupped round the other fist
        inner = hand(
            [THUMB_OVER, *fist(rng)], (-2.5, 0, 0), (0.3, 0.8, 0.5), (1, 0, -0.3), elbow(rng)
        )
        cup = [THUMB_RELAXED, *fan(1, u(35, 55), u(35, 55), 20)]
        outer = hand(cup, (-3.6, 2, 2.4), (0.3, u(0.4, 1), 0.6), (1, 0, -0.5), elbow(rng))
        return _in_front(rng, Pose(outer, inner), -8)
    if kind == 1:  # interlaced, with the fingers straight
        opening = u(20, 45)
        digits = [THUMB_RELAXED, *fan(9, u(0, 15), u(0, 10))]
        pose = facing(digits, digits, elbow(rng), u(1.6, 2.6), u(0, 50), opening)
        return _in_front(rng, pose, -12)
    if kind == 2:  # all the fingertips together
        digits = [(40, 48, 0, 0), *fan(u(7, 14), u(8, 22), u(8, 22), 8)]
        pose = facing(digits, digits, elbow(rng), u(3.5, 5), u(10, 80), u(0, 20), stagger=0)
        return _in_front(rng, replace(pose, links=tips_meet(4, 8, 12, 16, 20)), -12)
    # one hand holds the other's wrist or fingers, low down
    held = hand(
        [THUMB_RELAXED, *relaxed(rng)],
        (u(0, 6), -2, 0),
        (0.7, -u(0.2, 0.9), 0.4),
        (0, -0.3, -1),
        elbow(rng, 0, -45),
    )
    holding = hand(
        [THUMB_RELAXED, *fan(2, u(25, 50), u(30, 55), 20)],
        (u(0, 3), 0, 3.5),
        (0.7, -u(0.2, 0.9), 0.4),
        (0, -0.3, -1),
        elbow(rng, 0, -45),
    )
    return _in_front(rng, Pose(held, holding), -30)


def folded(rng: Rng) -> Pose:
    """Arms crossed on the chest."""

    def across(height: float, depth: float) -> Hand:
        digits = [THUMB_BESIDE, *pick(rng, relaxed(rng), relaxed(rng), fist(rng))]
        at = (rng.uniform(13, 19), height, depth)
        return hand(digits, at, (1, 0.25, -0.35), (-0.3, -0.2, -1), (-1, -0.2, 0))

    return Pose(across(-19, 17), across(-24, 13)).moved((0, rng.normal(0, 2), 0))


def chin(rng: Rng) -> Pose:
    """The chin or a cheek on one hand or both."""
    u = rng.uniform
    below = (-u(0, 0.5), -1, 0.2)
    if rng.random() < 0.5:
        digits = [THUMB_BESIDE, *fan(0, u(45, 85), u(70, 100), 40)]
        point, palm = (u(0, 0.7), 1, -u(0, 0.4)), (u(0, 1), -0.3, -u(0.3, 1))
        return Pose(None, hand(digits, (-u(0, 5), 4, 11), point, palm, below))
    digits = [THUMB_RELAXED, *fan(u(0, 5), u(10, 30), u(15, 80), 20)]
    cheek = hand(digits, (-u(7, 8.5), u(8, 11), 8), (-0.45, 1, -0.3), (1, 0.3, -0.5), below)
    return Pose(cheek if rng.random() < 0.3 else None, cheek)


def pad(rng: Rng) -> Pose:
    digits = [(45, 38, 20, 20), (25, 8, 45, 25), *fan(0, 50, 65, 30)[1:]]
    one = hand(digits, (-8, 0, 0), (0.1, rng.uniform(0, 0.7), 1), (1, 0.25, 0), elbow(rng, 50, 15))
    return _in_front(rng, Pose(one, replace(one, prop="pad")), -22)


def mug(rng: Rng) -> Pose:
    u = rng.uniform
    digits = [(80, 52, 10, 20), *fan(3, u(22, 32), u(38, 48), 25)]
    yaw = np.radians(u(0, 70))
    point, palm = (np.sin(yaw), 0.1, np.cos(yaw)), (np.cos(yaw), 0, -np.sin(yaw))
    one = hand(digits, (-5, 0, 0), point, palm, elbow(rng, 65, 25), prop="mug")
    other = hand(digits, (-5.5, -1, 0), (0.3, 0.1, 1), (1, 0, -0.3), elbow(rng, 65, 25))
    return _in_front(rng, Pose(other if u() < 0.25 else None, one), u(-18, 2))


def phone(rng: Rng) -> Pose:
    u = rng.uniform
    digits = [(35, 40, 15, 20), *fan(6, u(10, 25), u(35, 55), 30)]
    point, palm = (1, u(0.4, 1), u(0, 0.6)), (u(0, 0.6), u(0.1, 0.7), -1)
    one = hand(digits, (-2, 0, 0), point, palm, elbow(rng, 65, 25), prop="phone")
    other = hand(digits, (-4, -1.5, 1.5), point, palm, elbow(rng, 65, 25))
    return _in_front(rng, Pose(other if u() < 0.35 else None, one), u(-18, 0))


def typing(rng: Rng) -> Pose:
    def one() -> Hand:
        at, point = (-rng.uniform(5, 14), 0, 6), (rng.uniform(0, 0.5), rng.uniform(-0.1, 0.3), 1)
        return hand([THUMB_RELAXED, *relaxed(rng)], at, point, (0.25, -1, 0), (-0.4, 0, -1))

    return _in_front(rng, Pose(one(), one()), -30)


def resting(rng: Rng) -> Pose:
    """Loose hands that hang, lie or move along with talk."""

    def one() -> Hand:
        point = np.array([rng.uniform(-0.3, 1), rng.uniform(-1.6, 0.35), rng.uniform(0.1, 1)])
        palm = rng.normal((0.6, 0, -0.4), (0.4, 0.8, 0.4))
        at = (-rng.uniform(8, 20), rng.normal(0, 3), 0)
        return hand([THUMB_RELAXED, *relaxed(rng)], at, point, palm, rng.normal(-point, 0.2))

    return _in_front(rng, Pose(one() if rng.random() < 0.35 else None, one()), -28)


def pointing(rng: Rng) -> Pose:
    """Sideways, down or at the lens: never up, which is "one"."""
    u = rng.uniform
    digits = [pick(rng, THUMB_OVER, THUMB_BESIDE, THUMB_OUT), straight(0, u(0, 25)), *fist(rng)[1:]]
    yaw = np.radians(u(-10, 150))
    point = np.array([np.cos(yaw), u(-0.6, 0.3), np.sin(yaw)])
    palm = (np.sin(yaw), -u(0, 2), -np.cos(yaw))
    one = hand(digits, (-u(3, 18), 0, 0), point, palm, -point - (0.2, u(0.2, 0.9), 0))
    return _in_front(rng, Pose(None, one), -8)


EVERYDAY_POSES: dict[str, Callable[[Rng], Pose]] = {
    pose.__name__: pose
    for pose in (clap, clasped, folded, chin, pad, mug, phone, typing, resting, pointing)
}
