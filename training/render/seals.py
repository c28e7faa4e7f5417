"""The twelve seals, each in the several ways that people form it, round the origin."""

from collections.abc import Callable

import numpy as np

from training.render.digits import (
    THUMB_BESIDE,
    THUMB_OVER,
    THUMB_RELAXED,
    fan,
    fist,
    straight,
)
from training.render.geometry import Array, Rng, Vector, frame, pick, turn
from training.render.pose import GRIP, LEFT, RIGHT, Digit, Pose, hand, tips_meet
from training.render.skeleton import INDEX_TIP, LITTLE_TIP, MIDDLE_TIP, THUMB_TIP


def elbow(rng: Rng, lowest_deg: float = 65, highest_deg: float = 0) -> Vector:
    """Outwards and back, and this far below level."""
    drop = np.radians(rng.uniform(highest_deg, lowest_deg))
    return (-np.cos(drop), -np.sin(drop), -rng.uniform(0.15, 0.7))


def facing(
    left: list[Digit],
    right: list[Digit],
    to_elbow: Vector,
    half_gap: float,
    tilt_deg: float,
    open_deg: float = 0,
    stagger: float = 0.5,
) -> Pose:
    """Palm to palm, with the knuckles `half_gap` from the middle and staggered to interlace.

    The hands tilt from upright towards the lens, and open like a roof with the wrists apart.
    """
    tilt, opening = turn((tilt_deg, 0, 0)), turn((0, 0, -open_deg))
    point, palm = tilt @ opening[:, 1], tilt @ opening[:, 0]
    return Pose(
        hand(left, tilt @ (-half_gap, 0, -stagger), point, palm, to_elbow),
        hand(right, tilt @ (-half_gap, 0, stagger), point, palm, to_elbow),
    )


def laced(rng: Rng, open_deg: float) -> list[Digit]:
    """Fingers that pass between the other hand's and come down on its back."""
    grip = rng.uniform(0, 1) ** 0.6
    return fan(9, rng.uniform(55, 68) - open_deg, 30 + 45 * grip - 0.5 * open_deg, 8 + 20 * grip)


def _linked(pose: Pose, *tips: int) -> Pose:
    return Pose(pose.left, pose.right, tips_meet(*tips))


def _back_tilted(tilt_deg: float) -> Array:
    """Where a palm faces that was flat down until its back was turned to the lens."""
    return turn((tilt_deg, 0, 0)) @ np.array([0.0, -1.0, 0.0])


def rat(rng: Rng) -> Pose:
    u = rng.uniform
    low_yaw, high_yaw = np.radians([u(-5, 55), u(10, 60)])
    raised = [straight(-2, 6), straight(3, 6), (u(55, 80), -6, 95, 45), (u(55, 80), -10, 95, 45)]
    low = hand(
        [THUMB_OVER, *raised],
        (0, -3, 0),
        (u(-0.05, 0.3), 1, u(0, 0.25)),
        (np.cos(low_yaw), 0, -np.sin(low_yaw)),
        elbow(rng, 60, 5),
        anchor=(1.2, 8.3, 0.3),
    )
    held = low.wrist + low.rotation @ (1.2, 8.3 + u(5.2, 7.8), 0.9)
    high = hand(
        [pick(rng, (55, 40, 30, 35), (35, 30, 15, 5), THUMB_OVER), *fan(1, u(48, 62), 78, 42)],
        held * (-1, 1, 1),
        (np.sin(high_yaw), u(0, 0.55), np.cos(high_yaw)),
        (np.cos(high_yaw), u(-0.2, 0.1), -np.sin(high_yaw)),
        elbow(rng, 60, 10),
        anchor=GRIP,
    )
    return Pose(low, high)


def ox(rng: Rng) -> Pose:
    u = rng.uniform
    tilt = u(5, 45)
    level = hand(
        [pick(rng, THUMB_BESIDE, THUMB_RELAXED), *fan(u(7, 13), u(-5, 8))],
        (-u(3.0, 5.0), 0, 0),
        (1, u(-0.05, 0.2), 0),
        _back_tilted(tilt),
        elbow(rng, 35, -5),
    )
    folded = u(62, 90)
    fingers = [straight(u(5, 14), u(-8, 8)), (u(10, 30), 3, folded, 12)]
    fingers += [(u(10, 30), -3, folded, 12), straight(-u(6, 18), u(-10, 5))]
    if rng.random() < 0.15:
        fingers = fan(10, 8, 8)
    up = -_back_tilted(tilt * u(0.4, 1))
    upright = hand(
        [pick(rng, THUMB_BESIDE, THUMB_RELAXED), *fingers],
        _back_tilted(tilt) * u(1.6, 2.6) + (-1.0, 0, 0),
        up + np.array([u(-0.1, 0.35), 0, 0]),
        (1, 0, u(-0.3, 0.1)),
        elbow(rng, 60, 10),
    )
    return Pose(upright, level)


def tiger(rng: Rng) -> Pose:
    u = rng.uniform
    both = rng.random() < 0.68
    opening, tilt = u(-3, 12), u(8, 42) if both else u(20, 55)
    fingers = laced(rng, opening)
    lift = tilt * u(0.2, 0.55)
    fingers[0] = straight(lift - 2, 12 - opening)
    if both:
        fingers[1] = straight(lift + 3, 12 - opening)
    digits = [pick(rng, (25, 22, 5, -5), (28, 32, 0, -10), (55, 30, 30, 30)), *fingers]
    pose = facing(digits, digits, elbow(rng), u(1.7, 2.4), tilt, opening, stagger=0.4)
    return _linked(pose, INDEX_TIP, MIDDLE_TIP) if both else _linked(pose, INDEX_TIP)


def hare(rng: Rng) -> Pose:
    u = rng.uniform
    tilt = u(15, 60)
    top = [*fan(0, u(55, 80), 95, 45)[:3], straight(-u(0, 14), u(0, 22))]
    high = hand(
        [THUMB_OVER, *top],
        (u(-2, 0.5), 1.9, 0.4),
        (1, u(0, 0.3), u(0, 0.3)),
        _back_tilted(tilt),
        elbow(rng, 40, 0),
        anchor=(-3.5, 6.6, 1.15),
    )
    low = hand(
        [(u(25, 50), u(40, 58), 5, 0), straight(u(-4, 6), u(0, 15)), *fist(rng)[1:]],
        (u(0, 2), 0, 0.6),
        (1, u(-0.05, 0.25), u(0, 0.35)),
        (0, u(-0.25, 0.2), -1),
        elbow(rng, 40, 0),
        anchor=(2.3, 8.1, 0.5),
    )
    return Pose(low, high)


def dragon(rng: Rng) -> Pose:
    u = rng.uniform
    opening = u(8, 58)
    fingers = fan(7, u(60, 74) - opening, u(35, 60) - 0.7 * opening, 12)
    fingers[3] = straight(-u(42, 60), 28 - 0.4 * opening)
    steepled = rng.random() < 0.25 + opening / 110
    thumb = (35, 48, 0, -8) if steepled else (48, 28, 28, 25)
    digits = [thumb, *fingers]
    half_gap = 2.5 + opening * u(0.02, 0.045)
    pose = facing(digits, digits, elbow(rng, 45, -8), half_gap, u(62, 98), opening)
    return _linked(pose, LITTLE_TIP, THUMB_TIP) if steepled else _linked(pose, LITTLE_TIP)


def snake(rng: Rng) -> Pose:
    u = rng.uniform
    opening = u(-4, 20)
    fingers = fan(9, u(56, 70) - opening, u(52, 80) - 0.5 * opening, u(15, 35))
    digits = [pick(rng, (55, 30, 30, 30), (40, 24, 25, 30)), *fingers]
    return facing(digits, digits, elbow(rng), u(1.9, 2.7), u(12, 62), opening)


def horse(rng: Rng) -> Pose:
    u = rng.uniform
    rise, yaw = np.radians([u(12, 48), u(5, 40)])
    steeple = u(42, 66) - np.degrees(rise)
    knuckle, level = u(5, 32), np.degrees(rise) * u(0.2, 0.5)
    bent = [(knuckle, -level - 4 * place, u(78, 102), 40) for place in range(3)]
    thumb = pick(rng, THUMB_BESIDE, (15, 36, 10, 0), (55, 35, 20, 20), THUMB_OVER)
    digits = [thumb, straight(max(steeple, 4), u(0, 10)), *bent]
    point = (np.cos(rise) * np.cos(yaw), np.sin(rise), np.cos(rise) * np.sin(yaw))
    palm, to_elbow = (np.sin(yaw), u(-0.3, 0.05), -np.cos(yaw)), elbow(rng, 45, 0)
    half_gap, stagger = u(3.4, 4.9), pick(rng, 0.0, 0.5)
    return Pose(
        hand(digits, (-half_gap, stagger, 0), point, palm, to_elbow),
        hand(digits, (-half_gap, -stagger, 0), point, palm, to_elbow),
        [*tips_meet(INDEX_TIP), (LEFT + 10, RIGHT + 10, 1.6)],
    )


def monkey(rng: Rng) -> Pose:
    u = rng.uniform
    down, reach, skew = _back_tilted(u(-5, 65)), u(-1.5, 1.2), u(-0.05, 0.25)
    side = frame((1, 0, 0), down)[:, 0]
    over = pick(rng, (62, 38, 22, 12), (45, 32, 15, 5), THUMB_BESIDE)
    high = hand(
        [over, *fan(u(0, 5), u(-4, 8))],
        (reach, 0, 0) - 1.4 * down,
        (1, 0, 0) - skew * side,
        down,
        elbow(rng, 30, -5),
    )
    low = hand(
        [over, *fan(u(0, 4), u(-4, 8))],
        (reach, 0, 0) + 1.4 * down - u(0, 1) * side,
        (1, 0, 0) + skew * side,
        -down,
        elbow(rng, 30, -5),
    )
    return Pose(low, high)


def bird(rng: Rng) -> Pose:
    u = rng.uniform
    opening = u(8, 28)
    knuckle = u(48, 75) - opening
    hooked = [(knuckle, 3, u(70, 100), 35), (knuckle + 10, -5, u(65, 100), 35)]
    little = straight(-u(10, 35), u(10, 40))
    digits = [(u(55, 85), 48, 5, 0), straight(u(0, 12), 22 - opening), *hooked, little]
    pose = facing(digits, digits, elbow(rng, 60, 5), u(3.2, 4.2), u(-5, 35), opening)
    return _linked(pose, THUMB_TIP, INDEX_TIP, LITTLE_TIP)


def dog(rng: Rng) -> Pose:
    u = rng.uniform
    yaw, droop = np.radians(u(10, 80)), u(-0.1, 0.6)
    low = hand(
        [pick(rng, THUMB_OVER, (45, 28, 25, 25)), *fist(rng)],
        (0, 0, 0),
        (np.cos(yaw), -droop, np.sin(yaw)),
        (u(-0.2, 0.2), -1, -u(0, 0.6)),
        elbow(rng, 35, -15),
        anchor=(0, u(5, 7.5), -1.3),
    )
    top = -low.rotation[:, 2] * (-1, 1, 1)
    down = -top * u(0.2, 1) + _back_tilted(u(0, 45))
    high = hand(
        [pick(rng, THUMB_BESIDE, (10, 30, 5, 0)), *fan(u(-1, 4), u(0, 18), u(2, 10))],
        (0, 0.3, 0),
        (1, u(-0.35, 0.1), u(0, 0.6)),
        down,
        elbow(rng, 30, -12),
        anchor=(-0.5, u(7, 10.5), 1.6),
    )
    return Pose(high, low)


def boar(rng: Rng) -> Pose:
    u = rng.uniform
    # Most people press the curled fingers together; some turn the backs of the hands outwards.
    roll = np.radians(u(-8, 20) if rng.random() < 0.75 else u(20, 70))
    fingers = fan(0, u(45, 88), u(90, 106), u(25, 55))
    digits = [(u(45, 70), u(18, 30), u(0, 18), u(-10, 15)), *fingers]
    point, palm = (-u(0, 0.3), -1, u(0.1, 1.0)), (np.cos(roll), 0, -np.sin(roll))
    one = hand(digits, (-4.7, -4, 0), point, palm, elbow(rng, 0, -40))
    return Pose(one, one, [(LEFT + 6, RIGHT + 6, 2.0)])


def ram(rng: Rng) -> Pose:
    u = rng.uniform
    rise, tilt = u(2.0, 6.5), u(0, 25)
    lift, to_elbow = tilt * u(0.2, 0.7), elbow(rng)
    raised = [straight(lift - 2, u(0, 9)), straight(lift + 3, u(0, 9))]
    wrap = [(u(45, 62), -10, u(60, 85), 25), (u(45, 62), -16, u(60, 85), 25)]
    tuck = [(u(40, 60), -22, u(55, 90), 25), (u(45, 65), -32, u(55, 90), 25)]
    point, leaning = turn((tilt, 0, 0))[:, 1], turn((tilt + u(0, 14), 0, 0))[:, 1]
    thumb = pick(rng, (25, 22, 5, -5), (55, 30, 30, 30))
    high = hand(
        [thumb, *raised, *wrap], (-1.3, 0, 0) + point * rise / 2, point, (1, 0, 0), to_elbow
    )
    low = hand(
        [thumb, *raised, *tuck],
        (-1.6, 0, u(0, 0.9)) - point * rise / 2,
        leaning,
        (1, 0, u(-0.25, 0.1)),
        to_elbow,
    )
    return Pose(high, low)


SEAL_POSES: dict[str, Callable[[Rng], Pose]] = {
    seal.__name__: seal
    for seal in (rat, ox, tiger, hare, dragon, snake, horse, ram, monkey, bird, dog, boar)
}
