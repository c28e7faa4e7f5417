"""Meshes, and the turned solids of which sleeves, props and bodies are made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from training.render.geometry import MIRROR, Array, Ints, Vector, compiled, frame


@dataclass(frozen=True, slots=True)
class Material:
    """Linear BGR colours, which a pattern mixes."""

    base: Vector
    ink: Vector | None = None
    pattern: int = 0
    gloss: float = 0.0
    flesh: float = 0.0  # how much light bleeds through, red


@dataclass(frozen=True, slots=True)
class Mesh:
    vertices: Array
    faces: Ints  # anticlockwise from outside
    uv: Array  # in repeats of the pattern
    material: Material
    tint: Array | None = None  # per vertex, multiplies the material's colours

    def mirrored(self) -> "Mesh":
        return replace(self, vertices=self.vertices * MIRROR, faces=self.faces[:, ::-1])


@cache
def grid_faces(rings: int, sides: int) -> Ints:
    corner = np.arange(rings * sides, dtype=np.int32).reshape(rings, sides)
    a, b = corner[:-1], np.roll(corner, -1, axis=1)[:-1]
    return np.stack([a, b, b + sides, a, b + sides, a + sides], axis=-1).reshape(-1, 3)


@compiled
def _rings(heights: Array, radii: Array, sides: int, folds: float, seed: float) -> Array:
    points = np.empty((len(heights) * sides, 3))
    for side in range(sides):
        angle = 2 * np.pi * side / sides
        sin, cos, wander = np.sin(angle), np.cos(angle), 2 * np.sin(2 * angle + seed)
        for ring, height in enumerate(heights):
            radius = radii[ring]
            if folds:
                radius *= 1 + folds * np.sin(height * 1.1 + wander + 3 * sin * np.sin(height * 0.3))
            points[ring * sides + side] = (radius * sin, height, radius * cos)
    return points


def turned(
    start: Vector,
    axes: Array,
    profile: Sequence[tuple[float, float]],
    material: Material,
    depth: float = 1.0,
    sides: int = 14,
    step_cm: float = 0.0,
    folds: float = 0.0,
) -> Mesh:
    """A profile of (height, radius) turned about the y of `axes`, and flattened to `depth` in z."""
    heights, radii = np.array(profile, float).T.copy()
    if step_cm:
        finer = np.union1d(heights, np.arange(heights[0], heights[-1], step_cm))
        heights, radii = finer, np.interp(finer, heights, radii)
    local = _rings(heights, radii, sides, folds, float(radii.max() * 40))
    vertices = (local * (1, 1, depth)) @ axes.T + start
    return Mesh(vertices, grid_faces(len(heights), sides), local[:, :2] / 24, material)


def capsule(
    start: Array, end: Array, radii: tuple[float, float], material: Material, folds: float = 0.0
) -> Mesh:
    length, (first, last) = float(np.linalg.norm(end - start)), radii
    cap = ((1.0, 0.0), (0.92, 0.38), (0.7, 0.7), (0.38, 0.92), (0.0, 1.0))
    profile = [(-first * height, first * radius) for height, radius in cap]
    profile += [(length + last * height, last * radius) for height, radius in reversed(cap)]
    axes = frame(end - start, (0.01, 0.02, 1))
    return turned(start, axes, profile, material, step_cm=max(first / 2.5, 0.4), folds=folds)


def ellipsoid(centre: Vector, axes: Array, radii: Vector, material: Material) -> Mesh:
    latitudes = np.linspace(0, np.pi, 13)
    profile = list(zip(-np.cos(latitudes) * radii[1], np.sin(latitudes) * radii[0], strict=True))
    return turned(centre, axes, profile, material, depth=radii[2] / radii[0], sides=18)
