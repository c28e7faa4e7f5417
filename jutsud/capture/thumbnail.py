"""A frame made small enough to send to the window ten times a second."""

import base64

import cv2

from jutsud.capture.frame import Image

_LONGEST_SIDE_PX = 640
_JPEG_QUALITY = 70


def thumbnail_base64(image: Image) -> str:
    """A JPEG."""
    scale = min(1.0, _LONGEST_SIDE_PX / max(image.shape))
    small = cv2.resize(image, None, fx=scale, fy=scale)
    _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    return base64.b64encode(jpeg.tobytes()).decode()
