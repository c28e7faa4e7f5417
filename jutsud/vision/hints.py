"""What the player could change so that their hands are read better, as "Cause: remedy"."""

import cv2
import numpy as np

from jutsud.capture.frame import Frame, Image
from jutsud.vision.levelling import Light
from jutsud.vision.looks import shrink
from jutsud.vision.observation import Box, Observation
from jutsud.vision.pipeline import Vision
from jutsud.vision.upright import UprightCheck

_DARK, _GLARING = 0.15, 0.88  # the mean of the brightest channel, and of all three
_COLOURED = 0.4  # `Light.whiteness`
_BLOWN_OUT, _SHADOWED = 245, 40  # levels, of 255
_LEAST_BLOWN_OUT, _LEAST_SHADOWED = 0.02, 0.5  # shares of the frame, and of its lower middle
_SMALLEST_BOX, _LARGEST_BOX = 0.1, 0.9  # the longer side, as a fraction of the frame


def light_hint(image: Image) -> str | None:
    small = shrink(image)
    means, brightest = np.array(cv2.mean(small)[:3]) / 255, small.max(axis=2)
    height, width = brightest.shape
    player = brightest[height // 3 :, width // 3 : -width // 3]
    is_shadowed = (player < _SHADOWED).mean() > _LEAST_SHADOWED
    if is_shadowed and (small.min(axis=2) > _BLOWN_OUT).mean() > _LEAST_BLOWN_OUT:
        return "Lit from behind: put a light in front of you, or turn away from the window or lamp"
    if means.max() < _DARK:
        return "Too dark: put a light in front of you"
    if means.mean() > _GLARING:
        return "Too bright: turn the camera away from the light"
    if Light.of(small).whiteness < _COLOURED:
        return "Strongly coloured light: if signs are missed, add a white light"
    return None


def framing_hint(box: Box) -> str | None:
    if max(box.w, box.h) < _SMALLEST_BOX:
        return "Too far: come closer to the camera"
    if max(box.w, box.h) > _LARGEST_BOX:
        return "Too close: move your hands back"
    # Wrists at the bottom edge are normal; fingers beyond the others are not.
    margin = min(box.cx - box.w / 2, 1 - box.cx - box.w / 2, box.cy - box.h / 2)
    return "At the edge: bring your hands to the middle" if margin < 0.005 or box.cy > 0.9 else None


def rotation_hint(turn: int, rotate: int) -> str | None:
    if not turn:
        return None
    hangs = "upside down" if turn == 180 else "sideways"
    return f"The picture is {hangs}: set the camera's `rotate` to {(rotate + turn) % 360}"


class Adviser:
    """Costs about as much as vision itself, so ask it only while someone is looking."""

    def __init__(self, vision: Vision) -> None:
        self._upright = UprightCheck(vision)
        self._view: tuple[str | None, int] | None = None

    def hints(self, frame: Frame, seen: Observation | None = None, rotate: int = 0) -> list[str]:
        """The gravest first. The frame has already been turned by `rotate`."""
        if self._view != (frame.camera, rotate):
            self._view = frame.camera, rotate
            self._upright.reset()
        self._upright.see(frame)
        found = [rotation_hint(self._upright.turn, rotate), light_hint(frame.image)]
        if seen and seen.box:
            found.append(framing_hint(seen.box))
        return [hint for hint in found if hint]
