"""The skin of a right hand and forearm at rest, bound to the skeleton: the mesh, or capsules."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from training.render.assets import load_hand
from training.render.digits import THUMB_RELAXED, fan
from training.render.geometry import Array, Ints, frame, smoothstep
from training.render.skeleton import CAPSULES, RADII, Build, articulate
from training.render.solids import Material, capsule, grid_faces

SKINS = ("mesh", "capsules")
PALM, FOREARM = 15, 16  # the bones after the digits' fifteen
FOREARM_CM = 25.0
# Distance from the wrist, half-width and half-depth.
FOREARM_PROFILE = np.array(
    [(4, 2.7, 2.05), (6, 2.8, 2.2), (9, 3.1, 2.6), (13, 3.6, 3.2), (18, 4.0, 3.8), (25, 3.9, 3.9)]
)

_FILE_AXES = np.array([(0, 0, -1), (0, -1, 0), (-1, 0, 0)])
_FILE_WRIST_M = np.array([0.037, 0.048, 0.009])
_FILE_LANDMARKS = [0, 1, 2, 3, 4, *(joint for joint in range(5, 25) if joint % 5)]
_FILE_BONES = [PALM, 0, 1, 2, 2] + [
    bone for first in (3, 6, 9, 12) for bone in (PALM, first, first + 1, first + 2, first + 2)
]


@dataclass(frozen=True, slots=True)
class RestHand:
    vertices: Array
    faces: Ints
    weights: Array  # vertices x 17 bones
    points: Array  # the 21 landmarks
    frames: Array  # of the digits' bones


@cache
def rest_hand(skin: str, subdivisions: int = 1) -> RestHand:
    if skin not in SKINS:
        raise ValueError(f"skin is one of {', '.join(SKINS)}, not {skin!r}")
    return _capsule_hand() if skin == "capsules" else _mesh_hand(subdivisions)


def _mesh_hand(subdivisions: int) -> RestHand:
    rig = load_hand()
    vertices = (rig.vertices - _FILE_WRIST_M) @ _FILE_AXES.T * 100
    joints = rig.joints[_FILE_LANDMARKS]
    points = (joints[:, :3, 3] - _FILE_WRIST_M) @ _FILE_AXES.T * 100
    points[0] = 0
    frames = np.array(
        [frame(points[b] - points[a], _FILE_AXES @ -joints[a, :3, 1]) for a, b in CAPSULES[:15]]
    )
    # The file's tips lie deep in the flesh; ours are one radius from the end.
    points[4::4] += 0.5 * frames[2::3, :, 1]
    vertices, faces = _with_forearm(vertices, rig.faces)
    weights: Array = np.zeros((len(vertices), 17))
    weights[: len(rig.weights)] = rig.weights @ np.eye(17)[_FILE_BONES]
    forearm = smoothstep(2.2, -2.2, vertices[:, 1])
    weights *= 1 - forearm[:, None]
    weights[:, FOREARM] = forearm
    for _ in range(subdivisions):
        values, faces = _subdivided(np.hstack([vertices, weights]), faces)
        vertices, weights = values[:, :3].copy(), values[:, 3:]
    return RestHand(vertices, faces, weights, points, frames)


def _with_forearm(vertices: Array, faces: Ints) -> tuple[Array, Ints]:
    """Takes the lid off the wrist, and draws its rim out to the elbow."""
    a, b, c = vertices[faces].transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    lid = (normals[:, 1] < -0.75 * np.linalg.norm(normals, axis=1)) & (a[:, 1] < -1)
    edges = {(face[k], face[k - 1]) for face in faces[lid].tolist() for k in range(3)}
    following = {start: end for start, end in edges if (end, start) not in edges}
    rim = [min(following)]
    while len(rim) < len(following):
        rim.append(following[rim[-1]])
    outward = vertices[rim] - vertices[rim].mean(axis=0)
    around = np.arctan2(outward[:, 0] / 2.7, outward[:, 2] / 2.0)
    rings = [
        np.stack([np.sin(around) * width, np.full(len(rim), -down), np.cos(around) * depth], 1)
        for down, width, depth in FOREARM_PROFILE
    ]
    numbers = np.concatenate([rim, len(vertices) + np.arange(len(rings) * len(rim))])
    tube = numbers[grid_faces(len(rings) + 1, len(rim))][:, ::-1]
    return np.concatenate([vertices, *rings]), np.concatenate([faces[~lid], tube])


def _subdivided(values: Array, faces: Ints) -> tuple[Array, Ints]:
    """Each face as four, with the vertices' values smoothed by Loop's rule."""
    start, end, opposite = (np.roll(faces, -k, axis=1).ravel() for k in range(3))
    count = len(values)
    edges, edge_of = np.unique(
        np.minimum(start, end) * count + np.maximum(start, end), return_inverse=True
    )
    sums, shares = np.zeros((count + len(edges), values.shape[1])), np.zeros(count + len(edges))
    for targets, mixed in (
        (start, (5 * values[start] + 3 * values[end]) / 8),
        (edge_of + count, (3 * values[start] + 3 * values[end] + 2 * values[opposite]) / 8),
    ):
        np.add.at(sums, targets, mixed)
        np.add.at(shares, targets, 1)
    (a, b, c), (ab, bc, ca) = faces.T, (edge_of.reshape(-1, 3) + count).T
    quarters = np.stack([a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca], 1).reshape(-1, 3)
    return sums / np.maximum(shares, 1)[:, None], quarters


def _capsule_hand() -> RestHand:
    build, angles = Build.average(), np.radians([THUMB_RELAXED, *fan(5)])
    points, frames, _ = articulate(np.eye(3), np.zeros(3), angles, build.fixed, build.lengths)
    skin = Material((1, 1, 1))
    parts = [capsule(points[a], points[b], (RADII[a], RADII[b]), skin) for a, b in CAPSULES]
    parts.append(capsule(points[0], np.array([0, -FOREARM_CM, 0]), (2.4, 3.9), skin))
    counts = [len(part.vertices) for part in parts]
    bones = [*range(15), *[PALM] * (len(CAPSULES) - 15), FOREARM]
    starts = np.cumsum([0, *counts[:-1]])
    return RestHand(
        np.concatenate([part.vertices for part in parts]),
        np.concatenate([part.faces + start for part, start in zip(parts, starts, strict=True)]),
        np.eye(17)[np.repeat(bones, counts)],
        points[:21],
        frames,
    )
