"""Things that a hand holds, placed by the hand."""

import numpy as np

from training.render.geometry import frame
from training.render.pose import Hand
from training.render.solids import Material, Mesh, capsule, ellipsoid, turned


def prop_meshes(hand: Hand, material: Material) -> list[Mesh]:
    thumbwards, along, out = hand.rotation.T
    if hand.prop == "mug":
        profile = [(-5, 0), (-4.9, 3.5), (-4.5, 3.8), (5.5, 3.9), (5.6, 3.5), (0, 3.3), (0, 0)]
        centre = hand.wrist + 7.6 * along + 5.3 * out
        return [turned(centre, frame(thumbwards, out), profile, material, sides=20)]
    if hand.prop == "phone":
        profile = [(-6, 0), (-5.9, 3.2), (-5.4, 3.6), (8.4, 3.6), (8.9, 3.2), (9, 0)]
        centre = hand.wrist + 8.6 * along + 3.2 * out
        axes = frame(thumbwards + 0.6 * along, out)
        return [turned(centre, axes, profile, material, depth=0.14)]
    if hand.prop == "pad":
        grip = hand.wrist + 8 * along + 3.4 * out
        middle = grip + np.array([5.0, 1.5, 1.0])
        return [
            ellipsoid(middle, np.eye(3), (7.5, 2.4, 3.8), material),
            *(
                capsule(end, end + np.array([0, -2.5, -4]), (2.2, 1.9), material)
                for end in (grip, grip + np.array([10.0, 0, 0]))
            ),
        ]
    return []
