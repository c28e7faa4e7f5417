"""MediaPipe's hand-landmark network, run on LiteRT.

MediaPipe aims it with a palm detector that costs more than all our networks together, and that
misses joined hands. We aim it with the rough joints that the crop network gives anyway.
"""

import math
from pathlib import Path

import cv2
import numpy as np

from jutsud import paths
from jutsud.capture.frame import Image
from jutsud.vision.network import Network
from jutsud.vision.observation import Floats

MODEL = paths.DATA / "hand_landmark_lite.tflite"
_INPUT_PX = 224
_MIN_PRESENCE = 0.3
_WRIST, _KNUCKLES = 0, [5, 9, 9, 13]
_DEPTH_UNIT = 0.4  # as in MediaPipe's own graph
_ROOM = 1.55  # the side of the network's view over the hand's extent


def _view(joints_px: Floats) -> Floats:
    """The affine map from the network's input to the picture, with the hand upright in it."""
    up = joints_px[_KNUCKLES].mean(axis=0) - joints_px[_WRIST]
    angle = math.atan2(up[0], -up[1])
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    upright = joints_px @ turn
    low, high = upright.min(axis=0), upright.max(axis=0)
    # Curled fingers must not zoom the view in.
    side = max(_ROOM * float((high - low).max()), 2.4 * float(np.linalg.norm(up)), 8)
    origin = turn @ ((low + high - side) / 2)
    return np.column_stack([turn * side / _INPUT_PX, origin]).astype(np.float32)


class Landmarker:
    def __init__(self, model: Path = MODEL) -> None:
        self._network = Network(model)

    def refine(self, square: Image, joints: Floats) -> Floats | None:
        """The 21 x 3 landmarks of the hand at about `joints`, both as fractions of `square`."""
        side_px = square.shape[0]
        view = _view(joints[:, :2] * side_px)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        upright = cv2.warpAffine(square, view, (_INPUT_PX, _INPUT_PX), flags=flags)
        points, presence, *_ = self._network(
            np.multiply(cv2.cvtColor(upright, cv2.COLOR_BGR2RGB), 1 / 255, dtype=np.float32)
        )
        if presence[0] < _MIN_PRESENCE:
            return None
        points = points.reshape(21, 3)
        zoom = np.linalg.norm(view[:, 0]) / _DEPTH_UNIT
        flat = points[:, :2] @ view[:, :2].T + view[:, 2]
        return np.asarray(np.column_stack([flat, points[:, 2] * zoom]) / side_px, np.float32)
