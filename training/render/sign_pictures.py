"""The picture of each sign, outlined so that it reads when small, on dark or light."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from training.render.camera import Camera
from training.render.clip import SWEEPS_CM
from training.render.geometry import Array, Pixels, smoothstep, unit
from training.render.lighting import Lighting
from training.render.raster import rasterise
from training.render.showcase import model, model_pose
from training.render.skinning import bound_skin
from training.render.solids import Mesh
from training.render.sprite import Figure, straight_alpha

SIZE_PX = 256
_DRAWN_PX = 3 * SIZE_PX
_INK, _ARROW = (0.1, 0.11, 0.2, 1.0), (0.1, 0.55, 1.0, 1.0)
_ARROW_SHAPE = np.array([(-30, 5), (8, 5), (8, 13), (30, 0), (8, -13), (8, -5), (-30, -5)]) / 100
# Two shades of skin tell whose finger is whose.
_LEFT_SHADE = np.array([0.46, 0.52, 0.66])


def sign_picture(sign: str) -> Pixels:
    if sign not in SWEEPS_CM:
        image = _hands(sign, 1.2)
    else:
        # Drawn as the player sees it, so that the arrow points the way to move.
        image = _with_arrow(_hands("palm", 1.2), -unit(SWEEPS_CM[sign])[:2])
    small = cv2.resize(image, (SIZE_PX, SIZE_PX), interpolation=cv2.INTER_AREA)
    return straight_alpha(np.asarray(small, np.float32))


def _hands(sign: str, margin: float) -> Array:
    pose, skin = model_pose(sign), bound_skin("mesh", 2)
    person = replace(model(), sleeve_cm=99)
    figure = Figure.of(person, pose, skin)
    if sign == "boar":  # its forearms are what sets it apart from two plain fists
        margin *= 1.25
    hands = [person.arm(hand, side, skin)[0] for side, hand in enumerate(pose.hands) if hand]
    if len(hands) == 2 and hands[0].tint is not None:
        hands[0] = replace(hands[0], tint=hands[0].tint * _LEFT_SHADE)
    camera = Camera.aimed(figure.centre, 90, (4, 0, 0))
    camera = camera.framing(np.concatenate(figure.outlines), _DRAWN_PX, margin)
    image = camera.shoot(hands, Lighting.studio(), figure.centre, (_DRAWN_PX, _DRAWN_PX), 1)
    image[_thickened(_contours(hands, camera), 5)] = _INK
    image[_thickened(image[..., 3] > 0, 13) & (image[..., 3] == 0)] = _INK
    edge = smoothstep(0, 0.06, 0.5 - np.abs(np.linspace(-0.5, 0.5, _DRAWN_PX)))
    return np.asarray(image * np.outer(edge, edge)[..., None], np.float32)


def _contours(hands: list[Mesh], camera: Camera) -> NDArray[np.bool]:
    """Where one surface passes in front of another, or one hand meets the other."""
    depths = [
        rasterise(camera.project(hand.vertices), hand.faces, _DRAWN_PX, _DRAWN_PX)[0]
        for hand in hands
    ]
    relief = np.max(depths, axis=0) + 5 * np.argmax(depths, axis=0)
    return np.asarray(cv2.morphologyEx(relief, cv2.MORPH_GRADIENT, np.ones((2, 2))) > 0.55)


def _thickened(mask: NDArray[np.bool], width_px: int) -> NDArray[np.bool]:
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width_px, width_px))
    return np.asarray(cv2.dilate(mask.astype(np.uint8), brush) > 0)


def _with_arrow(hand: Array, way: Array) -> Array:
    shape = _ARROW_SHAPE @ np.array([way, (-way[1], way[0])])
    centre = (0.5, 0.76) if way[0] else (0.82, 0.5)
    corners = [((shape * 1.15 + centre) * _DRAWN_PX).astype(np.int32)]
    image = hand if way[0] else np.roll(hand, -_DRAWN_PX // 10, axis=1)
    cv2.polylines(image, corners, True, _INK, 18)
    cv2.fillPoly(image, corners, _ARROW)
    return image
