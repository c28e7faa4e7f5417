"""The twelve seals, each in the several ways that people form it, round the origin."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from training.render.digits import (
    THUMB_BESIDE,
    THUMB_IN,
    THUMB_OVER,
    THUMB_RELAXED,
    fan,
    fist,
    straight,
)
from training.render.geometry import Array, Rng, Vector, frame, pick, turn
from training.render.pose import GRIP, LEFT, RIGHT, Digit, Link, Pose, hand, tips_meet
from training.render.skeleton import INDEX_TIP, LITTLE_TIP, MIDDLE_TIP, RING_TIP, THUMB_TIP

_FINGERTIPS = (INDEX_TIP, MIDDLE_TIP, RING_TIP, LITTLE_TIP)


def elbow(rng: Rng, from_deg: float = 65, to_deg: float = 0) -> Vector:
    """Outwards and back, and between these angles below level."""
    drop = np.radians(from_deg + rng.random() * (to_deg - from_deg))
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


def _laced(rng: Rng, open_deg: float) -> list[Digit]:
    """Fingers that pass between the other hand's and come down on its back."""
    u = rng.uniform
    return fan(u(4, 7), u(46, 62) - open_deg, u(62, 88) - 0.5 * open_deg, u(12, 35))


def _gripping(rng: Rng, *tips: int) -> list[Link]:
    """Each of these fingertips presses behind the other hand's knuckle, unless the grip is lax."""
    if rng.random() < 0.08:
        return []
    reach_cm = rng.uniform(1.7, 2.5)
    sides = ((LEFT, RIGHT), (RIGHT, LEFT))
    return [(own + tip, other + tip - 3, reach_cm) for tip in tips for own, other in sides]


def _back_tilted(tilt_deg: float) -> Array:
    """Where a palm faces that was flat down until its back was turned to the lens."""
    return -turn((tilt_deg, 0, 0))[:, 1]


def rat(rng: Rng) -> Pose:
    u = rng.uniform
    low_yaw, high_yaw = np.radians([u(-15, 50), u(-5, 55)])
    curled = fan(3, u(45, 88), u(70, 106), u(25, 60))
    raised = [straight(-2, 6), straight(3, 6), *curled[2:]]
    low = hand(
        [THUMB_OVER, *raised],
        (0, -3, 0),
        (u(-0.05, 0.3), 1, u(0, 0.25)),
        (np.cos(low_yaw), 0, -np.sin(low_yaw)),
        elbow(rng, 60, 5),
        anchor=(1.2, 8.3, 0.3),
    )
    held = low.wrist + low.rotation @ (1.2, 8.3 + u(4.6, 7.2), 0.9)
    high = hand(
        [
            pick(rng, (55, 40, 30, 35), (35, 30, 15, 5), THUMB_OVER),
            *fan(0, u(52, 72), u(78, 95), 48),
        ],
        held * (-1, 1, 1),
        (np.sin(high_yaw), u(0, 0.8), np.cos(high_yaw)),
        (np.cos(high_yaw), u(-0.2, 0.1), -np.sin(high_yaw)),
        elbow(rng, 68, 10),
        anchor=GRIP,
    )
    return Pose(low, high)


def ox(rng: Rng) -> Pose:
    u = rng.uniform
    tilt = u(5, 45)
    level = hand(
        [pick(rng, THUMB_BESIDE, THUMB_RELAXED), *fan(u(3, 11), u(-5, 12))],
        (-u(2.0, 4.5), 0, 0),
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
    raised = (INDEX_TIP, MIDDLE_TIP) if u() < 0.68 else (INDEX_TIP,)
    opening, tilt = u(-3, 8), u(0, 42) if MIDDLE_TIP in raised else u(12, 62)
    fingers = _laced(rng, opening)
    lift = tilt * u(0.2, 0.55)
    for finger in range(len(raised)):
        fingers[finger] = straight(lift - 2 + 5 * finger, 10 - opening)
    digits = [pick(rng, (25, 22, 5, -5), (28, 32, 0, -10), (55, 30, 30, 30)), *fingers]
    pose = facing(digits, digits, elbow(rng), u(1.6, 2.1), tilt, opening, stagger=0.4)
    links = tips_meet(*raised) + _gripping(rng, *_FINGERTIPS[len(raised) :])
    if u() < 0.7:  # pressed together all along, with no light between
        links += [(LEFT + tip - 2, RIGHT + tip - 2, 1.7) for tip in raised]
        links.append((LEFT + 22, RIGHT + 22, u(3.0, 3.8)))
    return replace(pose, links=links)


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
        [(u(15, 50), u(40, 72), u(-10, 10), 0), straight(u(-4, 6), u(0, 15)), *fist(rng)[1:]],
        (u(0, 2), 0, 0.6),
        (1, u(-0.05, 0.25), u(0, 0.35)),
        (0, u(-0.25, 0.2), -1),
        elbow(rng, 40, 0),
        anchor=(2.3, 8.1, 0.5),
    )
    return Pose(low, high)


def dragon(rng: Rng) -> Pose:
    u = rng.uniform
    opening = u(5, 58)
    fingers = fan(4, u(60, 74) - opening, u(42, 72) - 0.7 * opening, 15)
    hooked = u() < 0.18  # the three fingers meet at their middle joints and turn inwards
    if hooked:
        fingers = fan(6, max(u(55, 70) - opening, 10), u(60, 90), 25)
    fingers[3] = straight(-u(42, 60), 28 - 0.4 * opening)
    steepled = hooked or u() < 0.1 + opening / 100
    thumb = (35, u(30, 58), u(0, 15), u(-8, 20)) if steepled else (55, 24, 32, 35)
    digits = [thumb, *fingers]
    half_gap = u(4.2, 5.2) if hooked else u(2.3, 3.2) + opening * u(0.02, 0.06)
    pose = facing(digits, digits, elbow(rng, 60, -8), half_gap, u(55, 98), opening)
    links = tips_meet(LITTLE_TIP, THUMB_TIP) if steepled else tips_meet(LITTLE_TIP)
    if opening < 32 and not hooked:
        links += _gripping(rng, *_FINGERTIPS[:3])
    return replace(pose, links=links)


def snake(rng: Rng) -> Pose:
    u = rng.uniform
    opening = u(-5, 18)
    digits = [pick(rng, (55, 30, 30, 30), (40, 24, 25, 30)), *_laced(rng, opening)]
    pose = facing(digits, digits, elbow(rng), u(1.6, 2.6), u(8, 55), opening)
    return replace(pose, links=_gripping(rng, *_FINGERTIPS))


def horse(rng: Rng) -> Pose:
    u = rng.uniform
    rise, yaw = np.radians([u(15, 54), u(5, 45)])
    steeple = u(45, 72) - np.degrees(rise)
    knuckle, level = u(5, 45), np.degrees(rise) * u(0.1, 0.45)
    bent = [(knuckle, -level - 4 * place, u(78, 102), 40) for place in range(3)]
    thumb = pick(rng, THUMB_BESIDE, (15, 36, 10, 0), (55, 35, 20, 20), THUMB_OVER)
    digits = [thumb, straight(max(steeple, 4), u(0, 10)), *bent]
    point = (np.cos(rise) * np.cos(yaw), np.sin(rise), np.cos(rise) * np.sin(yaw))
    palm, to_elbow = (np.sin(yaw), u(-0.3, 0.05), -np.cos(yaw)), elbow(rng, 45, 0)
    half_gap, stagger = u(3.4, 4.9), pick(rng, 0.0, 0.5)
    return Pose(
        hand(digits, (-half_gap, stagger, 0), point, palm, to_elbow),
        hand(digits, (-half_gap, -stagger, 0), point, palm, to_elbow),
        [*tips_meet(INDEX_TIP), (LEFT + (14 if stagger else 10), RIGHT + 10, 1.6)],
    )


def monkey(rng: Rng) -> Pose:
    u = rng.uniform
    down, reach, skew = _back_tilted(u(-5, 75)), u(-2.0, 0.8), u(-0.05, 0.25)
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
    # The little fingers make a beak towards the lens, or else a second, lower steeple.
    beak = u() < 0.65
    opening, tilt = (u(0, 18), u(15, 50)) if beak else (u(12, 30), u(-12, 20))
    fingers = fan(3, u(52, 88) - opening, u(72, 104), u(15, 45))
    steeple = 1 if beak and u() < 0.4 else 0
    fingers[steeple] = straight(max(tilt, 0) * u(0.3, 0.7), 22 - opening)
    fingers[3] = straight(-u(30, 58), u(25, 55)) if beak else straight(-u(5, 25), u(10, 30))
    digits = [(u(45, 80), 48, 5, 0), *fingers]
    pose = facing(digits, digits, elbow(rng, 60, 0), u(3.3, 4.8), tilt, opening)
    return replace(pose, links=tips_meet(THUMB_TIP, _FINGERTIPS[steeple], LITTLE_TIP))


def dog(rng: Rng) -> Pose:
    u = rng.uniform
    yaw, kind = np.radians(u(0, 80)), u()
    point = np.array([np.cos(yaw), -u(-0.1, 0.7), np.sin(yaw)])
    palm: Vector = (u(-0.2, 0.2), -1, -u(0, 0.9))
    top: Vector = (0, u(4, 7.5), -1.3)
    to_elbow = elbow(rng, 35, -15)
    if kind < 0.14:  # the fist's thumb side is up
        point[1], palm, top = 0.1, (np.sin(yaw), -0.2, -np.cos(yaw)), (3.8, 7.5, 2)
    elif kind < 0.22:  # its knuckles are up
        point, palm, top = np.array([u(0.1, 0.5), 1, 0.3]), (u(0, 1), 0, -1), (0, 9.5, 1.5)
        to_elbow = elbow(rng, 65, 35)
    thumb = pick(rng, THUMB_OVER, THUMB_IN, (45, 28, 25, 25))
    low = hand([thumb, *fist(rng)], (0, 0, 0), point, palm, to_elbow, anchor=top)
    high = hand(
        [pick(rng, THUMB_BESIDE, (10, 30, 5, 0)), *fan(u(-1, 4), u(-3, 22), u(2, 14))],
        (0, 0.3, 0),
        (1, u(-0.4, 0.1), u(0, 0.8)),
        _back_tilted(u(-8, 40)),
        elbow(rng, 30, -12),
        anchor=(-u(0.5, 2), u(6.5, 12), 1.6),
    )
    return Pose(high, low)


def boar(rng: Rng) -> Pose:
    u = rng.uniform
    # Most people press the curled fingers together; some turn the backs of the hands outwards.
    roll = np.radians(u(-8, 18) if u() < 0.78 else u(18, 70))
    fingers = fan(0, pick(rng, u(65, 90), u(65, 90), u(25, 65)), u(92, 108), u(25, 55))
    digits = [(u(25, 60), u(12, 26), u(0, 15), u(-12, 10)), *fingers]
    point, palm = (-u(0.05, 0.35), -1, u(-0.15, 0.9)), (np.cos(roll), 0, -np.sin(roll))
    one = hand(digits, (-5.3, -4, 0), point, palm, elbow(rng, -35, 0))
    return Pose(
        one,
        one,
        [
            (LEFT + 6, RIGHT + 6, 2.0),
            (LEFT + 10, RIGHT + 10, 1.8),
            (LEFT + 21, RIGHT + 21, u(3.4, 5.2)),
        ],
    )


def ram(rng: Rng) -> Pose:
    u = rng.uniform
    rise, tilt = u(1.4, 7.0), u(0, 25)
    lift, to_elbow = tilt * u(0.2, 0.7), elbow(rng)
    raised = [straight(lift - 2, u(0, 9)), straight(lift + 3, u(0, 9))]
    wrap = [(u(45, 65), -6, u(75, 95), 35), (u(45, 65), -10, u(75, 95), 35)]
    tuck = [(u(45, 65), -18, u(70, 95), 35), (u(50, 70), -26, u(70, 95), 35)]
    point, leaning = turn((tilt, 0, 0))[:, 1], turn((tilt + u(0, 12), 0, 0))[:, 1]
    thumb = pick(rng, (25, 22, 5, -5), (55, 30, 30, 30))
    high = hand(
        [thumb, *raised, *wrap], (-1.3, 0, 0) + point * rise / 2, point, (1, 0, 0), to_elbow
    )
    low = hand(
        [thumb, *raised, *tuck],
        (-1.5, 0, u(0, 0.9)) - point * rise / 2,
        leaning,
        (1, 0, u(-0.25, 0.1)),
        to_elbow,
    )
    # The lower hand's fingertips lie against whichever joints of the higher are level with them.
    below = 1 if rise < 3.5 else 2
    links = [(LEFT + tip - below, RIGHT + tip, 1.5) for tip in (INDEX_TIP, MIDDLE_TIP)]
    return Pose(high, low, links + (_gripping(rng, RING_TIP, LITTLE_TIP) if rise < 2.8 else []))


SEAL_POSES: dict[str, Callable[[Rng], Pose]] = {
    seal.__name__: seal
    for seal in (rat, ox, tiger, hare, dragon, snake, horse, ram, monkey, bird, dog, boar)
}
