"""The one-hand gestures, made with the right hand round the origin."""

from collections.abc import Callable

import numpy as np

from training.render.digits import (
    THUMB_BESIDE,
    THUMB_IN,
    THUMB_OUT,
    THUMB_OVER,
    fan,
    fist,
    straight,
)
from training.render.geometry import Rng, pick, turn
from training.render.pose import RIGHT, Digit, Link, Pose, hand
from training.render.skeleton import INDEX_TIP, THUMB_TIP


def raised(rng: Rng, digits: list[Digit], *links: Link, back: bool = False) -> Pose:
    """Fingers up, with the palm or else the back towards the lens."""
    sway = turn(rng.normal((4, 8, 0), (10, 16, 10)))
    to_elbow = (rng.normal(-0.15, 0.25), -1, -rng.uniform(0, 0.8))
    palm = -sway[:, 2] if back else sway[:, 2]
    return Pose(None, hand(digits, (0, 0, 0), sway[:, 1], palm, to_elbow), links)


def _thumb_on(point: int) -> Link:
    return (RIGHT + THUMB_TIP, RIGHT + point, 1.8)


def _held_down(rng: Rng) -> Digit:
    return (rng.uniform(62, 92), 2, rng.uniform(90, 108), rng.uniform(20, 50))


def _thumb_up(rng: Rng) -> Digit:
    return (rng.uniform(5, 30), rng.uniform(52, 72), rng.uniform(-18, 0), rng.uniform(-35, 0))


def call(rng: Rng) -> Pose:
    u = rng.uniform
    digits = [_thumb_up(rng), *fan(0, u(50, 85), 100, 35)[:3], straight(-u(15, 42), u(-10, 12))]
    if rng.random() < 0.2:
        return raised(rng, digits, back=rng.random() < 0.5)
    yaw = np.radians(u(-20, 60))
    point, palm = (np.cos(yaw), u(0, 0.8), np.sin(yaw)), (np.sin(yaw), 0, -np.cos(yaw))
    return Pose(None, hand(digits, (0, 0, 0), point, palm, (-0.7, -u(0.3, 1.2), -0.2)))


def like(rng: Rng) -> Pose:
    yaw = np.radians(rng.uniform(10, 135))
    point = (np.cos(yaw), rng.uniform(0, 0.5), np.sin(yaw))
    palm = (np.sin(yaw), rng.normal(0, 0.12), -np.cos(yaw))
    to_elbow = (-0.2 - 0.7 * point[0], -rng.uniform(0.3, 1.1), -0.7 * point[2])
    return Pose(None, hand([_thumb_up(rng), *fist(rng)], (0, 0, 0), point, palm, to_elbow))


def dislike(rng: Rng) -> Pose:
    yaw = np.radians(rng.uniform(-10, 75))
    point = (np.cos(yaw), rng.uniform(-0.4, 0.15), np.sin(yaw))
    palm = (-np.sin(yaw), rng.normal(-0.1, 0.12), np.cos(yaw))
    to_elbow = (-0.2 - point[0], rng.uniform(-0.6, 0.2), -point[2])
    return Pose(None, hand([_thumb_up(rng), *fist(rng)], (0, 0, 0), point, palm, to_elbow))


def closed(rng: Rng) -> Pose:
    if rng.random() < 0.2:
        return raised(rng, [(40, 26, 22, 25), *fist(rng)])
    return raised(rng, [THUMB_OVER, *fist(rng)], _thumb_on(pick(rng, 10, 11, 11)))


def four(rng: Rng) -> Pose:
    return raised(rng, [THUMB_IN, *fan(rng.uniform(5, 15), rng.uniform(-5, 10))])


def ok(rng: Rng) -> Pose:
    u = rng.uniform
    others = [(u(5, 28), 2, u(3, 20), 5), (u(0, 15), -u(7, 15), 8, 4), straight(-u(18, 35))]
    digits = [(40, 48, 12, 32), (u(40, 55), 12, u(50, 70), 35), *others]
    pose = raised(rng, digits).turned((0, u(12, 48), 0))
    return Pose(None, pose.right, [(RIGHT + THUMB_TIP, RIGHT + INDEX_TIP, 1.1)])


def one(rng: Rng) -> Pose:
    index = straight(rng.uniform(-3, 8), rng.uniform(-5, 15))
    return raised(rng, [THUMB_OVER, index, _held_down(rng), *fist(rng)[2:]], _thumb_on(11))


def palm(rng: Rng) -> Pose:
    if rng.random() < 0.4:
        thumb = pick(rng, THUMB_BESIDE, (12, 30, 5, -5))
        return raised(rng, [thumb, *fan(rng.uniform(-1, 2), rng.uniform(-5, 5))])
    thumb = (rng.uniform(5, 25), rng.uniform(40, 62), 0, -12)
    return raised(rng, [thumb, *fan(rng.uniform(5, 15), rng.uniform(-6, 8))])


def peace(rng: Rng) -> Pose:
    spread = rng.uniform(8, 17)
    fingers = [straight(spread + 2), straight(2 - spread), _held_down(rng), _held_down(rng)]
    return raised(rng, [THUMB_IN, *fingers], _thumb_on(15), back=rng.random() < 0.35)


def rock(rng: Rng) -> Pose:
    u = rng.uniform
    fingers = [straight(u(2, 14)), _held_down(rng), _held_down(rng), straight(-u(5, 22))]
    return raised(rng, [THUMB_IN, *fingers], _thumb_on(pick(rng, 11, 15)))


def three(rng: Rng) -> Pose:
    spread = rng.uniform(7, 16)
    if rng.random() < 0.4:
        fingers = [straight(spread), straight(-spread / 2, 8), _held_down(rng), _held_down(rng)]
        return raised(rng, [THUMB_OUT, *fingers])
    little = (rng.uniform(45, 70), 8, 80, 35)
    return raised(rng, [THUMB_IN, *fan(spread, 4)[:3], little], _thumb_on(20))


GESTURE_POSES: dict[str, Callable[[Rng], Pose]] = {"fist": closed} | {
    gesture.__name__: gesture
    for gesture in (call, dislike, four, like, ok, one, palm, peace, rock, three)
}
