"""Settles a roughly posed pair of hands: flesh stays out of flesh, and linked points meet.

This is what lets a pose be jittered freely and still interlock. It is Gauss-Newton over both
wrists and all the angles, with a spring from each back to where the pose put it.
"""

import numpy as np

from training.render.geometry import Array, compiled
from training.render.skeleton import CAPSULES, HIGHEST, LOWEST, POINTS, RADII, articulate, spin

_FREEDOMS = 26  # of a hand: 3 to move, 3 to turn, 20 angles
_STEPS = 12
_SPRINGS = np.array(([0.5] * 3 + [60.0] * 3 + [1.2] * 4 + [4.0, 6.0, 2.5, 1.5] * 4) * 2)
_FLESH_STIFFNESS, _LINK_STIFFNESS = 9.0, 6.0
_SQUEEZE = 0.78  # flesh gives, and interlaced fingers fit only because it does


def _pairs() -> Array:
    """The ends of every two capsules that can meet, among the points of both hands."""
    count = len(CAPSULES)
    own = [
        (a, b)
        for a in range(15)
        for b in range(a + 1, count)
        if a // 3 != b // 3 and a != 0 and (b < 15 or a % 3 == 2)
    ]
    across = [(a, b + count) for a in range(count) for b in range(count)]
    ends = np.concatenate([CAPSULES, CAPSULES + POINTS])
    pairs = np.array(own + [(a + count, b + count) for a, b in own] + across)
    return np.asarray(ends[pairs].reshape(-1, 4))


_PAIRS = _pairs()


@compiled
def _nearest(points: Array, a: int, b: int, c: int, d: int) -> tuple[float, float, float]:
    """How far along segments ab and cd they come nearest, and their distance there."""
    uu = uv = vv = uw = vw = ww = 1e-9
    for k in range(points.shape[1]):
        u, v = points[b, k] - points[a, k], points[d, k] - points[c, k]
        w = points[a, k] - points[c, k]
        uu, uv, vv = uu + u * u, uv + u * v, vv + v * v
        uw, vw, ww = uw + u * w, vw + v * w, ww + w * w
    s = min(max((uv * vw - vv * uw) / (uu * vv - uv * uv + 1e-6), 0.0), 1.0)
    t = min(max((uv * s + vw) / vv, 0.0), 1.0)
    s = min(max((uv * t - uw) / uu, 0.0), 1.0)
    squared = ww + s * s * uu + t * t * vv + 2 * (s * uw - t * vw - s * t * uv)
    return s, t, np.sqrt(max(squared, 1e-9))


@compiled
def _flesh(a: int, b: int, along: float) -> float:
    return float(RADII[a % POINTS] * (1 - along) + RADII[b % POINTS] * along)


@compiled
def gap_cm(points: Array) -> float:
    """From skin to skin, given both hands' points in space or in a plane; negative on overlap."""
    least = 1e9
    for a, b in CAPSULES:
        for c, d in CAPSULES:
            s, t, distance = _nearest(points, a, b, c + POINTS, d + POINTS)
            least = min(least, distance - _flesh(a, b, s) - _flesh(c, d, t))
    return least


@compiled
def _swing(slopes: Array, column: int, axis: Array, point: Array, pivot: Array) -> None:
    for k in range(3):
        i, j = (k + 1) % 3, (k + 2) % 3
        slopes[k, column] = axis[i] * (point[j] - pivot[j]) - axis[j] * (point[i] - pivot[i])


@compiled
def _linearise(
    rotations: Array, wrists: Array, angles: Array, fixed: Array, lengths: Array
) -> tuple[Array, Array]:
    """Both hands' points in the world, and how each moves with its hand's freedoms."""
    world, slopes = np.empty((2 * POINTS, 3)), np.zeros((2 * POINTS, 3, _FREEDOMS))
    for hand in range(2):
        points, _, hinges = articulate(rotations[hand], wrists[hand], angles[hand], fixed, lengths)
        for point in range(POINTS):
            index = hand * POINTS + point
            slope, here = slopes[index], points[point]
            for k in range(3):
                slope[k, k] = 1.0
                _swing(slope, 3 + k, rotations[hand, :, k], here, points[0])
            if 0 < point < 21:
                digit, joint = (point - 1) // 4, (point - 1) % 4
                for hinge in range(joint + 1):
                    pivot = points[4 * digit + max(hinge, 1)]
                    _swing(slope, 6 + 4 * digit + hinge, hinges[digit, hinge], here, pivot)
            world[index] = here
            if hand == 0:
                world[index, 0] *= -1
                slope[0] *= -1
    return world, slopes


@compiled
def _hold(
    system: Array, points: Array, slopes: Array, ends: tuple[int, int, int, int],
    s: float, t: float, wanted: float, stiffness: float, axis: int,
) -> None:  # fmt: skip
    """Adds a spring of length `wanted` between places on two segments to the normal equations.

    It acts along one axis of the world, or along the line between the places if `axis` is -1.
    """
    shares = (1 - s, s, t - 1, -t)
    apart, row = np.zeros(3), np.zeros(2 * _FREEDOMS)
    for end in range(4):
        for k in range(3):
            apart[k] += shares[end] * points[ends[end], k]
    distance = np.sqrt(apart[0] ** 2 + apart[1] ** 2 + apart[2] ** 2) + 1e-6
    way = apart / distance
    if axis >= 0:
        distance, way[:] = apart[axis], 0.0
        way[axis] = 1.0
    for end in range(4):
        first = ends[end] // POINTS * _FREEDOMS
        for k in range(3):
            for freedom in range(_FREEDOMS):
                row[first + freedom] += shares[end] * way[k] * slopes[ends[end], k, freedom]
    for i in range(len(row)):
        if row[i] != 0:
            for j in range(len(row)):
                system[i, j] += stiffness * row[i] * row[j]
            system[i, -1] += stiffness * row[i] * (wanted - distance)


@compiled
def _solve(system: Array) -> Array:
    """Elimination by hand: LAPACK would start threads in each of the trainer's processes."""
    size = len(system)
    for i in range(size):
        for j in range(size):
            if j != i and system[j, i] != 0:
                factor = system[j, i] / system[i, i]
                for k in range(size + 1):
                    system[j, k] -= factor * system[i, k]
    return np.array([system[i, -1] / system[i, i] for i in range(size)])


@compiled
def settle(
    rotations: Array, wrists: Array, angles: Array,
    fixed: Array, lengths: Array, girth: float, links: Array,
) -> None:  # fmt: skip
    """Moves the left and right hand in place. A link is two points and their distance."""
    moved = np.zeros(2 * _FREEDOMS)
    for step in range(_STEPS):
        points, slopes = _linearise(rotations, wrists, angles, fixed, lengths)
        system = np.zeros((2 * _FREEDOMS, 2 * _FREEDOMS + 1))
        for i in range(2 * _FREEDOMS):
            # The growing damping stops contacts from chattering on and off.
            system[i, i] = _SPRINGS[i] * (2.0 + 0.5 * step)
            system[i, -1] = -_SPRINGS[i] * moved[i]
        for pair in range(len(_PAIRS)):
            a, b, c, d = _PAIRS[pair, 0], _PAIRS[pair, 1], _PAIRS[pair, 2], _PAIRS[pair, 3]
            s, t, distance = _nearest(points, a, b, c, d)
            if distance < 3.6:
                room = (_flesh(a, b, s) + _flesh(c, d, t)) * girth * _SQUEEZE
                if distance < room:
                    _hold(system, points, slopes, (a, b, c, d), s, t, room, _FLESH_STIFFNESS, -1)
        for link in links:
            p, q = int(link[0]), int(link[1])
            ends, length = (p, p, q, q), link[2] * girth
            if q - p != POINTS:
                _hold(system, points, slopes, ends, 0.0, 0.0, length, _LINK_STIFFNESS, -1)
                continue
            # The same point of both hands: they meet side by side, not one behind the other.
            _hold(system, points, slopes, ends, 0.0, 0.0, length, _LINK_STIFFNESS, 0)
            for axis in (1, 2):
                _hold(system, points, slopes, ends, 0.0, 0.0, 0.0, _LINK_STIFFNESS / 4, axis)
        change = _solve(system)
        for hand in range(2):
            first = hand * _FREEDOMS
            for k in range(3):
                wrists[hand, k] += change[first + k]
                spin(rotations[hand], k, change[first + 3 + k])
            for k in range(20):
                digit, hinge = k // 4, k % 4
                was = angles[hand, digit, hinge]
                now = was + min(max(change[first + 6 + k], -0.25), 0.25)
                now = min(max(now, LOWEST[digit, hinge]), HIGHEST[digit, hinge])
                angles[hand, digit, hinge], change[first + 6 + k] = now, now - was
        moved += change
