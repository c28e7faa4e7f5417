"""Turns the picture of a camera that hangs sideways or upside down."""

from dataclasses import replace
from typing import cast

import cv2

from jutsud.capture.frame import Frame, Image

_CODES = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


def rotated(frame: Frame, degrees: int) -> Frame:
    """Clockwise, by 0, 90, 180 or 270."""
    if not degrees:
        return frame
    return replace(frame, image=cast(Image, cv2.rotate(frame.image, _CODES[degrees])))
