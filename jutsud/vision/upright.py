"""Notices a camera that hangs sideways or upside down, by which way up a face or a seal shows."""

import math

import numpy as np

from jutsud import paths
from jutsud.capture.frame import Frame, Image
from jutsud.capture.rotation import rotated
from jutsud.signs import SEALS
from jutsud.vision.imaging import resize, window
from jutsud.vision.levelling import level
from jutsud.vision.network import Network
from jutsud.vision.pipeline import Vision

FACE_MODEL = paths.DATA / "face_detection_full_range_sparse.tflite"  # MediaPipe's
TURNS = 0, 90, 180, 270
_FACE_PX = 192
_MOST_TILT_DEG = 30
_FULL_EVIDENCE = 2.0  # of a sure face, whose logit is about that, and of a sure seal
# Of 235 frames of the corpus, this lead named the right turn for 190 and a wrong one for 1.
_LEAD = 0.9
_WAIT_STEP_S, _LONGEST_WAIT_S, _CONFIRM_AFTER_S = 0.1, 3.0, 0.25


class UprightCheck:
    """Believes a turned camera after two tries that agree. A try costs ten frames of vision."""

    def __init__(self, vision: Vision) -> None:
        self._vision = vision
        self._faces = Network(FACE_MODEL)
        self.reset()

    def reset(self) -> None:
        self.turn = 0  # clockwise degrees that would set the frames upright
        self._suspected = 0
        self._tried_t, self._wait_s = -math.inf, 0.0

    def see(self, frame: Frame) -> None:
        if 0 <= frame.t - self._tried_t < self._wait_s:
            return
        self._tried_t = frame.t
        evidence = [(self._evidence(rotated(frame, turn).image), turn) for turn in TURNS]
        (second, _), (best, turn) = sorted(evidence)[-2:]
        if best - second < _LEAD:
            self._wait_s = min(self._wait_s + _WAIT_STEP_S, _LONGEST_WAIT_S)
        elif turn in (0, self._suspected):
            self.turn = self._suspected = turn
            self._wait_s = _LONGEST_WAIT_S
        else:
            self._suspected, self._wait_s = turn, _CONFIRM_AFTER_S

    def _evidence(self, image: Image) -> float:
        """That the picture is upright. Gestures are none: a like on its head is a dislike."""
        found = self._vision.cut_and_read(image)
        seal = float(found[1].scores[: len(SEALS)].max()) if found else 0.0
        return _FULL_EVIDENCE * seal**2 + self._upright_face(image)

    def _upright_face(self, image: Image) -> float:
        zoom = _FACE_PX / max(image.shape[:2])
        height, width = (max(round(side * zoom), 1) for side in image.shape[:2])
        corner = (width - _FACE_PX) // 2, (height - _FACE_PX) // 2
        square = level(window(resize(image, width, height), *corner, _FACE_PX, _FACE_PX))
        logits, faces = sorted(self._faces(square[..., ::-1] / np.float32(127.5) - 1), key=np.size)
        points = faces[logits.argmax(), 4:].reshape(6, 2)  # eyes, nose, mouth and ears
        right, down = points[:2].mean(axis=0) - points[3]
        is_upright = abs(math.degrees(math.atan2(right, -down))) < _MOST_TILT_DEG
        return float(np.clip(logits.max(), 0, _FULL_EVIDENCE)) if is_upright else 0.0
