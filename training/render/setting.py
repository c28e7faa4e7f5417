"""The hard ways in which players sit before a camera. Each changes one thing of a plain render."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from training.render import desk
from training.render.camera import Camera
from training.render.geometry import Array, Rng, pick, unit
from training.render.lighting import Lighting
from training.render.patterns import dye
from training.render.person import Person
from training.render.pose import Pose
from training.render.skeleton import Build
from training.render.solids import Mesh

PLAIN, DESK, TURNED, GLOVES, BACKLIT = SETTINGS = ("plain", "desk", "turned", "gloves", "backlit")
_DESK_PITCH_DEG, _TURNED_DEG = (12, 42), (35, 50)
_LEAST_DESK_DISTANCE_CM = 55


@dataclass(frozen=True, slots=True)
class Setting:
    """It draws on random numbers of its own, so a seed is one person and pose in every setting."""

    name: str
    rng: Rng

    @classmethod
    def of(cls, name: str, rng: Rng) -> "Setting":
        if name not in SETTINGS:
            raise ValueError(f"no setting is called {name!r}; there are {', '.join(SETTINGS)}")
        return cls(name, rng.spawn(1)[0])

    def dressed(self, person: Person) -> Person:
        if self.name != GLOVES:
            return person
        colour = pick(self.rng, dye(self.rng), self.rng.uniform(0.12, 0.9, 3) ** 2.5)
        gloved = person.complexion.gloved(colour, fingerless=self.rng.random() < 0.25)
        return replace(person, gloves=gloved, rings=(None, None))

    def placed(self, pose: Pose, build: Build) -> Pose:
        if self.name != DESK:
            return pose
        return desk.resting(pose, build, pick(self.rng, -1.5, 0, 0, self.rng.uniform(0, 8)))

    def furniture(self, points: Array) -> list[Mesh]:
        if self.name != DESK:
            return []
        return desk.desk_meshes(self.rng, float(np.nanmax(points[..., 2])) + 1)

    def aimed(self, camera: Camera, at: Array) -> Camera:
        pitch, yaw, roll = self.rng.normal((3, 0, 0), (9, 8, 2))
        distance_cm = was_cm = float(np.linalg.norm(camera.position - at))
        if self.name == DESK:
            pitch = self.rng.uniform(*_DESK_PITCH_DEG)
            distance_cm = max(distance_cm, _LEAST_DESK_DISTANCE_CM)
        elif self.name == TURNED:
            yaw = pick(self.rng, -1, 1) * self.rng.uniform(*_TURNED_DEG)
        else:
            return camera
        moved = Camera.aimed(at, distance_cm, (pitch, yaw, roll))
        focal_px = camera.focal_px * distance_cm / was_cm
        return replace(moved, focal_px=focal_px, centre_px=camera.centre_px)

    def lit(self, lighting: Lighting) -> Lighting:
        if self.name != BACKLIT:
            return lighting
        front = self.rng.uniform(0.025, 0.15)
        directions, colours = lighting.directions.copy(), front * lighting.colours
        directions[1] = unit((self.rng.normal(0, 0.6), self.rng.uniform(0, 0.7), -1))
        colours[1] = self.rng.uniform(0.3, 1.2)
        ambient = front * lighting.ambient
        return replace(lighting, directions=directions, colours=colours, ambient=ambient)

    def furnished(self, room: Array) -> Array:
        return against_light(room, self.rng) if self.name == BACKLIT else room


def against_light(room: Array, rng: Rng) -> Array:
    """A dim room with a window or a lamp in it, which is brighter than white."""
    height, width = room.shape[:2]
    source = np.zeros((height, width), np.float32)
    x, y = (rng.uniform((0.15, 0.05), (0.85, 0.6)) * (width, height)).astype(int).tolist()
    if rng.random() < 0.6:
        w, h = (rng.uniform(0.25, 0.7, 2) * (width, height)).astype(int).tolist()
        cv2.rectangle(source, (x - w, y - h), (x + w, y + h), 1, cv2.FILLED)
    else:
        cv2.circle(source, (x, y), int(rng.uniform(0.08, 0.25) * height), 1, cv2.FILLED)
    glow = cv2.blur(source, (width // 3, width // 3))
    light = (rng.uniform(0.9, 1.6) * source + 0.6 * glow)[..., None] * rng.uniform(0.85, 1, 3)
    return np.asarray(room * rng.uniform(0.2, 0.6) + light, np.float32)
