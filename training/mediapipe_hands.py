"""MediaPipe's own hand landmarker: it labels boxes, feeds the reference models and checks ours."""

import io
import zipfile

import cv2
import mediapipe
import numpy as np
from mediapipe.tasks.python import BaseOptions, vision

from jutsud import paths
from jutsud.capture.frame import Image
from jutsud.vision.observation import Floats

_PARTS = {
    "hand_detector.tflite": "palm_detection_full.tflite",
    "hand_landmarks_detector.tflite": "hand_landmark_full.tflite",
}


class MediaPipeHands:
    """Make one and keep it: each leaks a little."""

    def __init__(self, threshold: float = 0.3) -> None:
        task = io.BytesIO()
        with zipfile.ZipFile(task, "w") as archive:
            for name, file in _PARTS.items():
                archive.write(paths.DATA / file, name)
        options = vision.HandLandmarkerOptions(
            BaseOptions(model_asset_buffer=task.getvalue()),
            num_hands=2,
            min_hand_detection_confidence=threshold,
            min_hand_presence_confidence=threshold,
        )
        self._landmarker = vision.HandLandmarker.create_from_options(options)

    def __call__(self, image: Image) -> list[Floats]:
        """Each hand's 21 x 3 landmarks, as fractions of the image."""
        rgb = mediapipe.Image(mediapipe.ImageFormat.SRGB, cv2.cvtColor(image, cv2.COLOR_BGR2RGB))
        hands = self._landmarker.detect(rgb).hand_landmarks
        return [np.array([(p.x, p.y, p.z) for p in hand], np.float32) for hand in hands]

    def close(self) -> None:
        self._landmarker.close()
