"""A pinhole camera, and the picture it takes of some meshes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from training.render.geometry import Array, Rng, Vector, turn
from training.render.lighting import Lighting
from training.render.patterns import patterns
from training.render.raster import paint, rasterise, vertex_normals
from training.render.solids import Mesh

_NEAREST_CM = 6.0


@dataclass(frozen=True, slots=True)
class Camera:
    position: Array
    axes: Array  # right, up and backwards, as columns
    focal_px: float = 1.0
    centre_px: Vector = (0.0, 0.0)

    @classmethod
    def aimed(cls, at: Vector, distance_cm: float, pitch_yaw_roll_deg: Vector) -> "Camera":
        """A positive pitch looks down from above."""
        pitch, yaw, roll = pitch_yaw_roll_deg
        axes = turn((0, yaw, 0)) @ turn((-pitch, 0, 0)) @ turn((0, 0, roll))
        return cls(at + axes[:, 2] * distance_cm, axes)

    @classmethod
    def webcam(cls, rng: Rng, at: Vector) -> "Camera":
        """Above a monitor, or below on a laptop."""
        angles = np.clip(rng.normal((3, 0, 0), (13, 10, 3.5)), -30, 32)
        return cls.aimed(at, float(np.exp(rng.uniform(np.log(32), np.log(140)))), angles)

    def project(self, points: Array) -> Array:
        """x and y in pixels from the top left corner, and depth in cm towards the lens."""
        seen = (points - self.position.astype(points.dtype)) @ self.axes.astype(points.dtype)
        scale = self.focal_px / np.maximum(-seen[..., 2], _NEAREST_CM)
        seen[..., 0] = self.centre_px[0] + seen[..., 0] * scale
        seen[..., 1] = self.centre_px[1] - seen[..., 1] * scale
        return np.asarray(seen)

    def px_per_cm(self, at: Array) -> float:
        return self.focal_px / max(float((self.position - at) @ self.axes[:, 2]), _NEAREST_CM)

    def framing(self, points: Array, size_px: int, margin: float) -> "Camera":
        """Zoomed and shifted to a square `margin` times as large as the box round the points."""
        flat = replace(self, focal_px=1.0, centre_px=(0, 0)).project(points)[:, :2]
        low, high = flat.min(axis=0), flat.max(axis=0)
        focal_px = size_px / (margin * float((high - low).max()))
        return replace(self, focal_px=focal_px, centre_px=size_px / 2 - focal_px * (low + high) / 2)

    def shoot(
        self,
        meshes: Sequence[Mesh],
        lighting: Lighting,
        focus: Array,
        size: tuple[int, int],
        oversample: int = 2,
    ) -> Array:
        """Premultiplied BGRA from 0 to 1. Shadows and creases are right for things near `focus`."""
        counts = [len(mesh.vertices) for mesh in meshes]
        starts = np.cumsum([0, *counts[:-1]]).tolist()
        vertices = np.concatenate([mesh.vertices for mesh in meshes], dtype=np.float32)
        uv = np.concatenate([mesh.uv for mesh in meshes], dtype=np.float32)
        faces = np.concatenate(
            [mesh.faces + start for mesh, start in zip(meshes, starts, strict=True)], dtype=np.int32
        )
        owners = np.repeat(np.arange(len(meshes)), counts)
        materials = np.array(
            [
                (*m.base, *(m.base if m.ink is None else m.ink), m.pattern, m.gloss, m.flesh)
                for m in (mesh.material for mesh in meshes)
            ],
            np.float32,
        )
        screen = self.project(vertices)
        screen[:, :2] = screen[:, :2] * oversample - 0.5
        depth, seen = rasterise(screen, faces, size[0] * oversample, size[1] * oversample)

        shown, wanted = np.zeros(len(faces) + 1, bool), np.zeros(len(vertices), bool)
        shown[seen] = True
        wanted[faces[shown[:-1]]] = True
        light, glossy = lighting.reaching(
            vertices, vertex_normals(vertices, faces), faces, np.flatnonzero(wanted),
            materials[:, 7:].repeat(counts, axis=0), focus, self.axes[:, 2],
        )  # fmt: skip
        for mesh, start, count in zip(meshes, starts, counts, strict=True):
            if mesh.tint is not None:
                light[start : start + count] *= mesh.tint
        # A highlight has the lamp's colour, so undo the material's, which `paint` applies.
        light += glossy / (materials[:, :3] + 0.02).repeat(counts, axis=0)
        image = paint(
            screen, faces, depth, seen, light, uv, owners, materials, patterns(),
            self.px_per_cm(focus) * oversample, float(lighting.creases),
        )  # fmt: skip
        return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.float32)
