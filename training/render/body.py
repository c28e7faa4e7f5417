"""A plain torso, neck and head to stand behind the hands."""

import numpy as np

from training.render.geometry import Rng, Vector, pick, turn
from training.render.movement import HANGING
from training.render.person import Person
from training.render.pose import Pose
from training.render.skinning import elbow_of
from training.render.solids import Material, Mesh, capsule, ellipsoid, turned

_TORSO = ((-95, 17), (-40, 15.5), (-18, 17), (-6, 18), (-1, 17.5), (1.5, 14), (4, 8), (5, 4))
_HAIR = ((0.01, 0.01, 0.012), (0.015, 0.03, 0.06), (0.08, 0.22, 0.36), (0.35, 0.35, 0.36))


def body_meshes(rng: Rng, person: Person) -> list[Mesh]:
    upright, width = np.eye(3), rng.uniform(0.95, 1.12)
    profile = [(height, radius * width) for height, radius in _TORSO]
    neckline = rng.uniform(3, 8)
    return [
        turned((0, 0, -1), upright, profile, person.shirt, 0.58, 44, step_cm=1.6, folds=0.012),
        capsule(np.array([0.0, 2, -1]), np.array([0.0, 14, 0]), (5.6, 5.0), person.skin),
        ellipsoid((0, 1.5, 3), turn((-35, 0, 0)), (6.2, neckline, 4.4), person.skin),
        *_head(rng, person),
    ]


def _head(rng: Rng, person: Person) -> list[Mesh]:
    axes, colour = turn(rng.normal(0, (5, 10, 4))), person.complexion.colour
    hair = Material(pick(rng, _HAIR[0], *_HAIR), gloss=0.02)
    lips, white = Material(colour * (0.6, 0.5, 0.8)), Material((0.6, 0.6, 0.6))
    parts: list[tuple[Vector, Vector, Material]] = [
        ((0, 0, 0), (7.5, 10.8, 9), person.skin),
        ((0, 3.6, -1.6), (8.2, 8.6, 9.4), hair),
        ((0, -1.4, 8.4), (1.4, 2.5, 2.0), person.skin),
        ((0, -5.4, 7.1), (2.3, 0.75, 1.1), lips),
    ]
    for side in (-1, 1):
        parts += [
            ((7.5 * side, 0, 0), (1.0, 2.7, 1.5), person.skin),
            ((3 * side, 1.2, 7.6), (1.45, 0.65, 0.9), white),
            ((3 * side, 1.2, 8.1), (0.6, 0.6, 0.5), Material(_HAIR[0])),
            ((3.1 * side, 2.9, 7.4), (1.9, 0.35, 0.9), hair),
        ]
    if rng.random() < 0.3:
        parts.append(((0, -3, -4), (9.5, 14, 6), hair))
    centre = np.array([0, 18.0, 2.0])
    return [ellipsoid(centre + axes @ at, axes, radii, made_of) for at, radii, made_of in parts]


def idle_arms(person: Person, pose: Pose) -> list[Mesh]:
    """For each hand that the pose leaves out, an arm that hangs."""
    elbow = elbow_of(HANGING)
    covering = person.shirt if person.sleeve_cm < 20 else person.skin
    arm = [*person.upper_arm(elbow), capsule(elbow, HANGING.wrist, (4.2, 3), covering)]
    left = [] if pose.left else [mesh.mirrored() for mesh in arm]
    return left + ([] if pose.right else arm)
