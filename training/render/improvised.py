"""Hand shapes and places at random, such as sign languages have."""

from training.render.digits import (
    CURLED,
    THUMB_BESIDE,
    THUMB_IN,
    THUMB_OUT,
    THUMB_OVER,
    THUMB_RELAXED,
    fan,
    fist,
    relaxed,
)
from training.render.geometry import MIRROR, Rng, pick, unit
from training.render.pose import LEFT, RIGHT, Digit, Hand, Pose, hand
from training.render.skeleton import Build

_RAISED = ("1000", "1000", "1100", "1100", "0001", "1001", "1110", "0111", "1011")


def random_digits(rng: Rng) -> list[Digit]:
    u = rng.uniform
    alike = pick(
        rng,
        fan(u(0, 3)),
        fan(u(5, 14)),
        fan(0, u(40, 85)),  # bent at the knuckles
        fan(u(0, 10), u(10, 40), u(30, 65), u(20, 45)),  # a C or a claw
        fan(0, u(40, 60), u(45, 70), 35),  # an O
        relaxed(rng),
    )
    thumb = pick(
        rng, THUMB_BESIDE, THUMB_IN, THUMB_OUT, THUMB_OVER, THUMB_RELAXED, (70, 45, 10, 15)
    )
    kind = u()
    if kind < 0.12:
        return [thumb, *fist(rng)]
    if kind < 0.58:
        return [thumb, *alike]
    raised = zip(alike, pick(rng, *_RAISED), strict=True)
    return [thumb, *(finger if up == "1" else CURLED for finger, up in raised)]


def _random_hand(rng: Rng) -> Hand:
    point = unit(rng.normal((0.45, 0.55, 0.3), (0.5, 0.55, 0.4)))
    to_elbow = rng.normal((-0.55, -0.6, -0.35), 0.15) - 0.6 * point
    at = rng.normal((-11, 0, 0), (5, 5, 3))
    return hand(random_digits(rng), at, point, rng.normal(0, 1, 3), to_elbow)


def improvised(rng: Rng, build: Build) -> Pose:
    right, kind = _random_hand(rng), rng.random()
    if kind < 0.25:
        return Pose(None, right)
    alike = rng.random() < 0.35
    left = right if alike else _random_hand(rng)
    if kind < 0.4:
        return Pose(left, right)
    mine = pick(rng, 4, 6, 8, 8, 8, 12, 12, 17, 20, 22)
    theirs = mine if alike else pick(rng, 0, 4, 5, 6, 8, 8, 9, 9, 12, 17)
    right = right.moved((-0.8, 0, 0) - right.points(build)[mine])
    left = left.moved((-0.8, 0, 0) - left.points(build)[theirs])
    # Started a little apart, so that they meet at the skin and not tangled inside one another.
    away = unit(right.points(build).mean(axis=0) - left.points(build).mean(axis=0) * MIRROR)
    return Pose(left, right.moved(1.5 * away), [(LEFT + theirs, RIGHT + mine, 1.7)])
