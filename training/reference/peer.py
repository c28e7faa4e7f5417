"""The public model to beat: a YOLOX nano from Kazuhito00/NARUTO-HandSignDetection."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
from rich.progress import track

from jutsud.capture.frame import Image
from jutsud.capture.pictures import read_picture
from jutsud.errors import JutsudError
from jutsud.signs import SEALS
from jutsud.vision.observation import Floats
from training.corpus import Photo
from training.reference.measuring import Indices

PEER_CLASSES = (*SEALS, "gassho", "unknown", "mizunoe")
THRESHOLD = 0.7
_SIZE_PX = 416
_PADDING = 114


class Peer:
    def __init__(self, model: Path, threads: int | None = None) -> None:
        """With `threads` None, onnxruntime keeps its defaults, as the peer ships."""
        options = onnxruntime.SessionOptions()
        if threads is not None:
            options.intra_op_num_threads = options.inter_op_num_threads = threads
        try:
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no other base
            raise JutsudError(f"Cannot load the peer's model: {error}") from None
        self._input = self._session.get_inputs()[0].name

    def scores(self, image: Image) -> Floats:
        """For each of PEER_CLASSES, that of its best box."""
        zoom = _SIZE_PX / max(image.shape[:2])
        height, width = (int(side * zoom) for side in image.shape[:2])
        padded = np.full((_SIZE_PX, _SIZE_PX, 3), _PADDING, np.uint8)
        padded[:height, :width] = cv2.resize(image, (width, height))
        batch = np.ascontiguousarray(padded.transpose(2, 0, 1)[None], np.float32)
        boxes = self._session.run(None, {self._input: batch})[0][0]
        scores: Floats = (boxes[:, 4:5] * boxes[:, 5 : 5 + len(PEER_CLASSES)]).max(axis=0)
        return scores

    def sign(self, image: Image) -> str | None:
        scores = self.scores(image)
        return PEER_CLASSES[scores.argmax()] if scores.max() >= THRESHOLD else None


class PeerOnPhotos:
    threshold = THRESHOLD

    def __init__(self, photos: Sequence[Photo], model: Path) -> None:
        peer = Peer(model, threads=1)
        self._scores = np.stack([peer.scores(read_picture(p.path)) for p in track(photos, "Peer")])

    def fit(self, train: Indices) -> None:
        """It comes trained, on its own data."""

    def read(self, test: Indices) -> Floats:
        return self._scores[test, : len(SEALS)]
