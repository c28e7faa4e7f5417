"""A frame and its observation, packed for the UI."""

import base64
from collections.abc import Sequence
from dataclasses import astuple

import cv2

from jutsud.capture.frame import Frame
from jutsud.daemon.protocol import Preview
from jutsud.vision.observation import Observation

_LONGEST_SIDE_PX = 640
_JPEG_QUALITY = 70
_TOP_SCORES = 3


def pack_preview(frame: Frame, seen: Observation, hints: Sequence[str] = ()) -> Preview:
    scale = min(1.0, _LONGEST_SIDE_PX / max(frame.image.shape))
    small = cv2.resize(frame.image, None, fx=scale, fy=scale)
    _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    best = sorted(seen.scores.items(), key=lambda item: -item[1])[:_TOP_SCORES]
    return Preview(
        t=frame.t,
        jpeg_base64=base64.b64encode(jpeg.tobytes()).decode(),
        box=[float(part) for part in astuple(seen.box)] if seen.box else None,
        landmarks=[hand.landmarks[:, :2].tolist() for hand in seen.hands],
        scores={sign: float(score) for sign, score in best},
        brightness=float(seen.brightness),
        hints=list(hints),
    )
