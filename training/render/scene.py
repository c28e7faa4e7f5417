"""Whole webcam frames: a person in a room, with no photograph in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from jutsud.vision.observation import Box
from training.render.body import body_meshes, idle_arms
from training.render.camera import Camera
from training.render.catalogue import posed
from training.render.geometry import Array, Pixels, Rng
from training.render.lighting import Lighting
from training.render.person import Person
from training.render.pose import Pose
from training.render.room import room
from training.render.setting import PLAIN, Setting
from training.render.skinning import bound_skin
from training.render.solids import Mesh
from training.render.sprite import Figure, seeded


@dataclass(frozen=True, slots=True)
class Scene:
    image: Pixels  # BGR
    boxes: tuple[Box, ...]  # one round joined hands, else one for each hand in view
    joined: bool


@dataclass(frozen=True, slots=True)
class Stage:
    """All that stays the same from frame to frame."""

    person: Person
    body: Sequence[Mesh]
    room: Array
    lighting: Lighting
    camera: Camera
    blur_px: float
    noise: float
    oversample: int = 1

    @classmethod
    def random(
        cls, rng: Rng, person: Person, size: tuple[int, int], at: Array, field_cm: float
    ) -> "Stage":
        """The frame is centred on `at`, where its shorter side spans `field_cm`."""
        distance_cm = field_cm * rng.uniform(0.95, 1.5)
        angles = np.clip(rng.normal((3, 0, 0), (9, 7, 2)), -18, 18)
        camera = replace(
            Camera.aimed(at, distance_cm, angles),
            focal_px=min(size) * distance_cm / field_cm,
            centre_px=np.array(size) / 2,
        )
        body, backdrop, lighting = body_meshes(rng, person), room(rng, size), Lighting.random(rng)
        return cls(
            person,
            body,
            backdrop,
            lighting,
            camera,
            rng.uniform(0.6, 1.2),
            rng.uniform(0.003, 0.02),
        )

    def within(self, setting: Setting, at: Array, points: Array) -> "Stage":
        """`points` are the hands', and `at` is where the camera looks."""
        return replace(
            self,
            body=[*self.body, *setting.furniture(points)],
            room=setting.furnished(self.room),
            lighting=setting.lit(self.lighting),
            camera=setting.aimed(self.camera, at),
        )

    def film(self, poses: Sequence[Pose], rng: Rng) -> Scene:
        """One frame, blurred over the poses that the hands pass through while it is exposed."""
        size = self.room.shape[1], self.room.shape[0]
        figures = [Figure.of(self.person, pose, bound_skin("mesh")) for pose in poses]
        shots = [
            self.camera.shoot(
                [*figure.meshes, *self.body, *idle_arms(self.person, pose)],
                self.lighting,
                figure.centre,
                size,
                self.oversample,
            )
            for figure, pose in zip(figures, poses, strict=True)
        ]
        shot = np.mean(shots, axis=0)
        image = shot[..., :3] + self.room * (1 - shot[..., 3:])
        image = cv2.GaussianBlur(image, (0, 0), self.blur_px)
        image += self.noise * rng.standard_normal((*image.shape[:2], 1), np.float32)
        pixels = (image * 255).clip(0, 255).astype(np.uint8)
        return Scene(pixels, *figures[len(figures) // 2].boxes(self.camera, size))


def render_scene(
    label: str, seed: int, size: tuple[int, int] = (640, 480), setting: str = PLAIN
) -> Scene:
    rng = seeded(label, seed)
    place = Setting.of(setting, rng)
    person = place.dressed(Person.random(rng))
    pose = place.placed(posed(label, rng, person.build, person.left_handed), person.build)
    field_cm = float(np.exp(rng.uniform(np.log(42), np.log(125))))
    points = pose.points(person.build)
    hands = np.nanmean(points, axis=(0, 1))
    at = hands + field_cm * rng.uniform((-0.18, -0.05, 0), (0.18, 0.22, 0))
    return Stage.random(rng, person, size, at, field_cm).within(place, at, points).film([pose], rng)
