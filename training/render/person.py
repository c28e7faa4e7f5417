"""One person: proportions, colours and clothes, and their arms in a pose."""

from dataclasses import dataclass

import numpy as np

from training.render.complexion import Complexion
from training.render.geometry import Array, Rng, frame, pick
from training.render.hand_mesh import FOREARM_CM, FOREARM_PROFILE
from training.render.patterns import GRAINS, cloth, dye
from training.render.pose import Hand
from training.render.props import prop_meshes
from training.render.skeleton import Build
from training.render.skinning import Skin, elbow_of, forearm_axes, skin_material, skinned
from training.render.solids import Material, Mesh, capsule, ellipsoid, turned

SHOULDER = np.array([-17.0, -4.0, 0.0])
_BLACK = Material((0.02, 0.02, 0.02))
_METALS = ((0.6, 0.6, 0.6), (0.15, 0.5, 0.75), (0.02, 0.02, 0.02))


@dataclass(frozen=True, slots=True)
class Person:
    build: Build
    complexion: Complexion
    grain: int
    shirt: Material
    sleeve_cm: float  # from the wrist to where the sleeve starts; past the elbow if it is short
    slack_cm: float = 0.6
    cuff: Material | None = None
    bands: tuple[Material | None, Material | None] = (None, None)  # on the left and right wrist
    rings: tuple[Material | None, Material | None] = (None, None)
    belongings: Material = _BLACK
    left_handed: bool = False
    gloves: Complexion | None = None

    @classmethod
    def random(cls, rng: Rng) -> "Person":
        u = rng.uniform

        def metal(chance: float) -> Material | None:
            return Material(pick(rng, *_METALS), gloss=0.5) if u() < chance else None

        def band(chance: float) -> Material | None:
            return Material(dye(rng) ** 2, gloss=0.2) if u() < chance else None

        return cls(
            Build.random(rng),
            Complexion.random(rng),
            int(rng.integers(GRAINS)),
            cloth(rng),
            pick(rng, u(0.5, 4), u(1, 6), u(8, 20), u(30, 42), u(30, 42), u(30, 42), u(40, 70)),
            u(0.4, 1.5),
            Material(dye(rng)) if u() < 0.25 else None,
            (band(0.2), band(0.12)),
            (metal(0.12), metal(0.08)),
            Material(dye(rng) ** pick(rng, 1, 2), gloss=0.15),
            u() < 0.5,
        )

    @property
    def skin(self) -> Material:
        return skin_material(self.complexion, self.grain)

    def arm(self, hand: Hand, side: int, skin: Skin) -> list[Mesh]:
        """The hand with its forearm, then all else up to the shoulder. Side 0 is the left."""
        meshes = [
            skinned(skin, hand, self.build, self.gloves or self.complexion, self.grain),
            *self.upper_arm(elbow_of(hand)),
            *self._on_forearm(hand, self.bands[side]),
            *prop_meshes(hand, self.belongings),
        ]
        if ring := self.rings[side]:
            knuckle, joint = hand.points(self.build)[13:15]
            radius = 1.05 * self.build.girth
            profile = [(2.5, 0.7), (2.55, radius), (3.0, radius), (3.05, 0.7)]
            meshes.append(turned(knuckle, frame(joint - knuckle, (0, 0, 1)), profile, ring))
        if side:
            return meshes
        return [mesh.mirrored() for mesh in meshes]

    def upper_arm(self, elbow: Array) -> list[Mesh]:
        radius = 4.1 * self.build.girth
        clothed = (radius + self.slack_cm, radius + self.slack_cm + 0.6)
        if self.sleeve_cm < FOREARM_CM:
            return [capsule(elbow, SHOULDER, clothed, self.shirt, folds=0.04)]
        meshes = [capsule(elbow, SHOULDER, (radius, radius + 0.4), self.skin)]
        bare = (self.sleeve_cm - FOREARM_CM) / 28
        if bare < 0.9:
            hem = elbow + bare * (SHOULDER - elbow)
            length = float(np.linalg.norm(SHOULDER - hem))
            profile = [(0, 3), (0.1, clothed[1]), (length + 2, clothed[1]), (length + 6, 0)]
            axes = frame(SHOULDER - hem, (0, 0, 1))
            meshes.append(turned(hem, axes, profile, self.shirt, step_cm=2, folds=0.03))
        return meshes

    def _on_forearm(self, hand: Hand, band: Material | None) -> list[Mesh]:
        axes = forearm_axes(hand) * (-1, -1, 1)

        def around(down_cm: float, slack_cm: float) -> tuple[float, float]:
            half_width = np.interp(down_cm, *FOREARM_PROFILE.T[:2]) * self.build.girth * 1.04
            return down_cm, float(half_width) + slack_cm

        meshes = []
        if band and self.sleeve_cm > 5:
            end = 2.6 + self.slack_cm * 1.4
            strap = [around(2.4, -1), around(2.5, 0.3), around(end, 0.3), around(end + 0.1, -1)]
            meshes.append(turned(hand.wrist, axes, strap, band, depth=0.84))
            if self.slack_cm > 0.9:
                dial = hand.wrist + axes @ (0, 3.4, -2.5 * self.build.girth)
                meshes.append(ellipsoid(dial, axes, (1.9, 1.9, 0.7), band))
        if self.sleeve_cm < FOREARM_CM:
            start, slack = self.sleeve_cm, self.slack_cm
            cuff = [around(start, -1), around(start + 0.1, 0.5), around(start + 3, 0.5)]
            sleeve = [
                around(start + 2.9, 0),
                around(start + 4, slack + 0.2),
                around(26, slack + 0.3),
            ]
            meshes.append(turned(hand.wrist, axes, cuff, self.cuff or self.shirt, depth=0.92))
            meshes.append(turned(hand.wrist, axes, sleeve, self.shirt, step_cm=1.1, folds=0.06))
        return meshes
