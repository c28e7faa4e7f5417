"""Hands and arms alone, on a clear background, to be laid over photographs."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from jutsud.vision.observation import Box, Floats
from training.render.body import body_meshes, idle_arms
from training.render.camera import Camera
from training.render.catalogue import posed
from training.render.contact import gap_cm
from training.render.geometry import Array, Pixels, Rng
from training.render.lighting import Lighting
from training.render.person import Person
from training.render.pose import Pose
from training.render.setting import PLAIN, Setting
from training.render.skinning import Skin, bound_skin
from training.render.solids import Mesh

_TOUCHING_CM = 0.7


@dataclass(frozen=True, slots=True)
class Sprite:
    image: Pixels  # BGRA, straight alpha
    boxes: tuple[Box, ...]  # one round joined hands, else one each; wrist to fingertips
    joined: bool
    joints: Floats  # left and right x 21 x 3, as fractions of the side; NaN for an absent hand


@dataclass(frozen=True, slots=True)
class Figure:
    """A person's arms in a pose, ready for a camera."""

    meshes: Sequence[Mesh]
    outlines: Sequence[Array]  # points on the skin of each hand that is present
    points: Array

    @classmethod
    def of(cls, person: Person, pose: Pose, skin: Skin) -> "Figure":
        arms = [person.arm(hand, side, skin) for side, hand in enumerate(pose.hands) if hand]
        outlines = [arm[0].vertices[skin.on_hand] for arm in arms]
        return cls([mesh for arm in arms for mesh in arm], outlines, pose.points(person.build))

    @property
    def centre(self) -> Array:
        return np.asarray(np.concatenate(self.outlines).mean(axis=0))

    def gap_seen_cm(self, camera: Camera) -> float:
        if len(self.outlines) < 2:
            return np.inf
        flat = camera.project(self.points.reshape(-1, 3))[:, :2]
        return gap_cm(flat / camera.px_per_cm(self.centre))

    def boxes(self, camera: Camera, size: tuple[int, int]) -> tuple[tuple[Box, ...], bool]:
        """The boxes of the hands that are mostly in view, and whether the hands look joined."""
        joined = self.gap_seen_cm(camera) < _TOUCHING_CM
        boxes = []
        for outline in [np.concatenate(self.outlines)] if joined else self.outlines:
            flat = camera.project(outline)[:, :2] / size
            whole = np.array([flat.min(axis=0), flat.max(axis=0)])
            low, high = whole.clip(0, 1)
            if (high - low).prod() > 0.4 * (whole[1] - whole[0]).prod():
                boxes.append(Box(*((low + high) / 2).tolist(), *(high - low).tolist()))
        return tuple(boxes), joined and bool(boxes)


def seeded(label: str, seed: int) -> Rng:
    """Mixes the label in, so that one seed is not one person in one light for every label."""
    return np.random.default_rng([zlib.crc32(label.encode()), seed])


def straight_alpha(image: Array) -> Pixels:
    return np.asarray(cv2.cvtColor(cv2.convertScaleAbs(image, alpha=255), cv2.COLOR_mRGBA2RGBA))


def render_hands(
    label: str,
    seed: int,
    size: int = 192,
    margin: float = 1.8,
    skin: str = "mesh",
    body: bool = False,
    setting: str = PLAIN,
) -> Sprite:
    """A square centred on the hands, `margin` times their box's longer side.

    With `body`, the person's torso and head are there too, and catch the hands' shadows.
    """
    rng = seeded(label, seed)
    place = Setting.of(setting, rng)
    person = place.dressed(Person.random(rng))
    pose = place.placed(posed(label, rng, person.build, person.left_handed), person.build)
    figure = Figure.of(person, pose, bound_skin(skin))
    centre = figure.centre
    camera = place.aimed(Camera.webcam(rng, centre), centre)
    if label == "apart" and figure.gap_seen_cm(camera) < 2:
        camera = Camera.aimed(centre, 150, (0, 0, 0))
    camera = camera.framing(np.concatenate(figure.outlines), size, margin)
    lighting = place.lit(Lighting.random(rng))
    rest = [*body_meshes(rng, person), *idle_arms(person, pose)] if body else []
    rest += place.furniture(figure.points)
    image = camera.shoot([*figure.meshes, *rest], lighting, centre, (size, size))
    joints = camera.project(figure.points[:, :21])
    joints[..., 2] = (joints[:, :1, 2] - joints[..., 2]) * camera.px_per_cm(centre)
    boxes, joined = figure.boxes(camera, (size, size))
    return Sprite(straight_alpha(image), boxes, joined, (joints / size).astype(np.float32))
