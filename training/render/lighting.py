"""Lamps, and the light that reaches each vertex past the other fingers."""

from dataclasses import dataclass

import numpy as np

from training.render.geometry import Array, Ints, Rng, compiled, frame, turn, unit
from training.render.raster import rasterise

_SHADOW_CELLS, _CELL_CM = 104, 0.42
_BLEED = np.array([0.0, 0.04, 0.2])  # how much further round a finger each colour reaches
# The room's light, as broad lamps round the camera; their shadows add up to ambient occlusion.
_ROOM = np.array([(0, 0.85, 0.55), (0.8, -0.2, 0.6), (-0.8, -0.2, 0.6)])


@dataclass(frozen=True, slots=True)
class Lighting:
    directions: Array  # towards each lamp
    colours: Array
    ambient: Array
    creases: float
    shininess: float

    @classmethod
    def random(cls, rng: Rng) -> "Lighting":
        u = rng.uniform

        def tinge(spread: float) -> Array:
            warmth, green = rng.normal(0, (spread, spread / 3))
            return np.asarray(np.exp([-warmth + 0.05, green, warmth - 0.05]))

        backlit = rng.random() < 0.12
        key = (rng.normal(0, 0.7), rng.normal(0.55, 0.5), -0.6 if backlit else u(0.1, 1.1))
        second = (rng.normal(0, 1), rng.normal(0, 0.6), u(-0.7, 1))
        hardness, cast = u(0.1, 0.85), tinge(0.13)
        room = cast * (1 - hardness) * (0.5 if backlit else 1)
        colours = [
            cast * tinge(0.1) * hardness * 1.25,
            tinge(0.6 if rng.random() < 0.15 else 0.15) * u() ** 2 * 0.45,
            *(room * u(0.3, 0.62, (3, 1))),
        ]
        directions = [key, second, *(_ROOM @ turn((0, 0, u(-35, 35))))]
        exposure = float(np.exp(rng.normal(-0.08, 0.25)))
        return cls(
            np.array([unit(direction) for direction in directions]),
            np.array(colours) * exposure,
            (0.2 * room + 0.05 * cast) * exposure,
            u(0.4, 1.3),
            u(8, 30),
        )

    @classmethod
    def studio(cls) -> "Lighting":
        directions = np.array([unit(way) for way in [(-0.45, 0.65, 0.75), (1, 0.3, 0.1), *_ROOM]])
        colours = np.outer([0.55, 0.15, 0.24, 0.24, 0.24], np.ones(3))
        return cls(directions, colours, np.full(3, 0.16), 1.3, 14)

    def reaching(
        self, vertices: Array, normals: Array, faces: Ints, wanted: Ints,
        surfaces: Array, centre: Array, to_lens: Array,
    ) -> tuple[Array, Array]:  # fmt: skip
        """The diffuse and the glossy light at the `wanted` vertices. Shadows fall near `centre`."""
        lamps = np.array([frame(way, (0.01, 1, 0.02)) for way in self.directions], np.float32)
        halfway = np.array([unit(way + to_lens) for way in self.directions])
        return _shine(
            vertices - centre.astype(np.float32), normals, faces, wanted, surfaces,
            lamps, halfway, self.colours, self.ambient, float(self.shininess),
        )  # fmt: skip


@compiled
def _unshadowed(shadow: Array, x: float, y: float, z: float) -> float:
    if not (1 <= x < _SHADOW_CELLS - 2 and 1 <= y < _SHADOW_CELLS - 2):
        return 1.0
    column, row, total = int(x + 0.5), int(y + 0.5), 0.0
    for j in range(row - 1, row + 2):
        for i in range(column - 1, column + 2):
            share = min(1.5 - abs(i - x), 1.0) * min(1.5 - abs(j - y), 1.0)
            total += share * min(max(1 - (shadow[j, i] - z) * 1.4, 0.0), 1.0)
    return total / 4


@compiled
def _shine(
    vertices: Array, normals: Array, faces: Ints, wanted: Ints, surfaces: Array,
    lamps: Array, halfway: Array, colours: Array, ambient: Array, shininess: float,
) -> tuple[Array, Array]:  # fmt: skip
    diffuse, glossy = np.zeros_like(vertices), np.zeros_like(vertices)
    screen = np.empty_like(vertices)
    for v in wanted:
        for k in range(3):
            diffuse[v, k] = ambient[k] * (1 + 0.3 * normals[v, 1] + surfaces[v, 1] * _BLEED[k])
    for lamp in range(len(lamps)):
        axes = lamps[lamp]
        for v in range(len(vertices)):
            x, y, z = vertices[v, 0], vertices[v, 1], vertices[v, 2]
            across = x * axes[0, 0] + y * axes[1, 0] + z * axes[2, 0]
            down = x * axes[0, 2] + y * axes[1, 2] + z * axes[2, 2]
            screen[v, 0] = across / _CELL_CM + _SHADOW_CELLS / 2
            screen[v, 1] = down / _CELL_CM + _SHADOW_CELLS / 2
            screen[v, 2] = x * axes[0, 1] + y * axes[1, 1] + z * axes[2, 1]
        shadow, _ = rasterise(screen, faces, _SHADOW_CELLS, _SHADOW_CELLS)
        for v in wanted:
            x, y, z = normals[v, 0], normals[v, 1], normals[v, 2]
            facing = x * axes[0, 1] + y * axes[1, 1] + z * axes[2, 1]
            if facing < -0.35:
                continue
            # Looked up a little off the surface, which would otherwise shadow itself.
            lit = _unshadowed(
                shadow,
                screen[v, 0] + 0.8 * (x * axes[0, 0] + y * axes[1, 0] + z * axes[2, 0]),
                screen[v, 1] + 0.8 * (x * axes[0, 2] + y * axes[1, 2] + z * axes[2, 2]),
                screen[v, 2] + 0.3,
            )
            mirror = max(x * halfway[lamp, 0] + y * halfway[lamp, 1] + z * halfway[lamp, 2], 0.0)
            # Schlick's stand-in for a power, squared to cut its long tail.
            glint = (mirror / (shininess * (1 - mirror) + mirror)) ** 2 * lit * surfaces[v, 0]
            for k in range(3):
                bleed = _BLEED[k] * surfaces[v, 1]
                wrapped = max(facing + 0.12 + bleed, 0.0) / (1.12 + bleed)
                diffuse[v, k] += colours[lamp, k] * wrapped * (lit + (1 - lit) * (0.06 + bleed / 2))
                glossy[v, k] += colours[lamp, k] * glint * 2
    return diffuse, glossy
