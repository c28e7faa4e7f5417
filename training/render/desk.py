"""A desk under the hands, with a keyboard between them and the lens."""

from dataclasses import replace

import numpy as np

from training.render.geometry import Array, Rng, unit
from training.render.hand_mesh import FOREARM_CM
from training.render.patterns import GRAINS, dye
from training.render.pose import Hand, Pose, reachable
from training.render.skeleton import Build
from training.render.solids import Material, Mesh

HEIGHT_CM = -34.0  # from the shoulders
_FLESH_CM = 1.0  # below a joint
_ELBOW_CM = 4.0  # above the desk
_KEY_CM, _KEYS = 1.9, (20, 6)


def resting(pose: Pose, build: Build, lift_cm: float) -> Pose:
    """With the elbows on the desk, and the hands `lift_cm` above it."""
    points = pose.points(build)
    lowest = float(np.nanmin(points[..., 1])) - _FLESH_CM
    pose = pose.moved((0, HEIGHT_CM + lift_cm - lowest, 34 - np.nanmean(points[..., 2])))

    def lean(hand: Hand) -> Hand:
        drop = np.clip((HEIGHT_CM + _ELBOW_CM - hand.wrist[1]) / FOREARM_CM, -0.9, 0.2)
        flat = unit(hand.to_elbow * (1, 0, 1) + (-0.2, 0, -0.5)) * np.sqrt(1 - drop**2)
        return replace(hand, to_elbow=reachable(flat + np.array([0, drop, 0]), hand.rotation))

    return Pose(pose.left and lean(pose.left), pose.right and lean(pose.right))


def _surface(xs: Array, zs: Array, heights: Array, material: Material) -> Mesh:
    x, z = np.meshgrid(xs, zs)
    vertices = np.stack([x, HEIGHT_CM + heights + 0 * x, z], axis=-1).reshape(-1, 3)
    corner = np.arange(len(vertices), dtype=np.int32).reshape(x.shape)[:-1, :-1]
    right, near = corner + 1, corner + len(xs)
    faces = np.stack([corner, near, right, right, near, near + 1], axis=-1).reshape(-1, 3)
    return Mesh(vertices, faces, vertices[:, [0, 2]] / (90, 24), material)


def _keyboard(rng: Rng, left_cm: float, far_cm: float) -> Mesh:
    def edges(keys: int) -> Array:
        return (np.arange(keys)[:, None] + (0, 0.08, 0.2, 0.8, 0.92)).ravel() * _KEY_CM

    xs, zs = edges(_KEYS[0]), edges(_KEYS[1])
    cap = np.outer(*(np.tile([0, 0, 1, 1, 0], keys) for keys in _KEYS[::-1]))
    heights = rng.uniform(0.8, 3) + 0.8 * cap
    heights[[0, -1]] = heights[:, [0, -1]] = 0
    colour = np.full(3, rng.uniform(0.01, 0.08) if rng.random() < 0.7 else rng.uniform(0.4, 0.8))
    gaps = rng.uniform(0, 1, 3) ** 2 / colour if rng.random() < 0.35 else np.full(3, 0.3)
    mesh = _surface(left_cm + xs, far_cm + zs, heights, Material(colour, gloss=0.08))
    return replace(mesh, tint=np.where(cap.reshape(-1, 1), 1, gaps))


def desk_meshes(rng: Rng, reach_cm: float) -> list[Mesh]:
    """`reach_cm` is how far towards the lens the hands come."""
    wood = np.array([0.12, 0.25, 0.45]) * rng.uniform(0.2, 1.4) if rng.random() < 0.5 else dye(rng)
    top = Material(wood, wood * 0.7, int(rng.integers(GRAINS)), gloss=0.05)
    xs = np.concatenate([[-90, -50], np.arange(-30, 31, 1.5), [50, 90]])
    desk = _surface(xs, np.arange(14, reach_cm + 24, 1.5), np.zeros(1), top)
    if rng.random() < 0.2:
        return [desk]
    return [desk, _keyboard(rng, rng.normal(-19, 6), reach_cm + rng.uniform(-1, 5))]
