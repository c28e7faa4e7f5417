"""Reads a crop: the crop network and the landmark MLP, fused into one score per sign."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from jutsud.capture.frame import Image
from jutsud.errors import JutsudError
from jutsud.signs import CLASSES, SEALS
from jutsud.vision.embedding import describe_pose
from jutsud.vision.imaging import CROP_PX, level
from jutsud.vision.landmarks import Landmarker
from jutsud.vision.network import Network
from jutsud.vision.observation import Floats

CROP_FILE, POSE_FILE, FUSION_FILE = "crop.tflite", "pose.tflite", "fusion.json"
INPUT_PX = 176  # the middle of a crop: 1.4 times the box
_BORDER_PX = (CROP_PX - INPUT_PX) // 2
_SURELY_NOTHING = 0.9
_SURE = 0.6
_TWO_HANDS = 0.08  # how far apart, on average, two hands' joints are at the least


@dataclass(frozen=True, slots=True)
class CropReading:
    scores: Floats  # probabilities, in the order of CLASSES
    features: Floats  # the hands' shape, for calibration and taught signs
    hands: tuple[Floats, ...] = ()  # landmarks, as fractions of the crop
    pose_logits: Floats | None = None


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return probabilities


def fuse(crop_logits: Floats, pose_logits: Floats | None, weights: Floats) -> Floats:
    """A product of the two opinions. `weights` are the crop's, the pose's where the crop shows a
    seal, the pose's elsewhere, and a lean towards "no sign"."""
    crop, on_seals, elsewhere, lean = weights
    logits: Floats = crop * crop_logits
    logits[..., -1] += lean
    if pose_logits is not None:
        seal = crop_logits.argmax(axis=-1, keepdims=True) < len(SEALS)
        logits += np.where(seal, on_seals, elsewhere) * pose_logits
    return softmax(logits)


class CropNetwork:
    def __init__(self, models: Path) -> None:
        self.network = Network(models / CROP_FILE)

    def __call__(self, crop: Image) -> tuple[Floats, Floats, list[Floats]]:
        """Logits, features, and rough joints for each hand as fractions of the crop."""
        middle = crop[_BORDER_PX:-_BORDER_PX, _BORDER_PX:-_BORDER_PX]
        logits, joints, features = self.network(level(middle))
        left, right = joints.reshape(2, 21, 3) * (INPUT_PX / CROP_PX) + 0.5
        two = np.linalg.norm((left - right)[:, :2], axis=1).mean() > _TWO_HANDS
        return logits, features, [left, right] if two else [(left + right) / 2]


def find_landmarks(landmarker: Landmarker, crop: Image, rough: list[Floats]) -> tuple[Floats, ...]:
    lit = level(crop)
    return tuple(hand for joints in rough if (hand := landmarker.refine(lit, joints)) is not None)


class Reader:
    def __init__(self, models: Path) -> None:
        self.crop_network = CropNetwork(models)
        self._pose_network = Network(models / POSE_FILE)
        self._landmarker = Landmarker()
        path = models / FUSION_FILE
        try:
            self._weights = np.array(json.loads(path.read_bytes()), np.float32).reshape(4)
        except (OSError, ValueError, TypeError) as error:
            raise JutsudError(f"Cannot load {path}: {error}") from error

    def read(self, crop: Image, before: CropReading | None = None) -> CropReading:
        """`before` is the last frame's reading of the same hands, if they have hardly moved."""
        logits, features, rough = self.crop_network(crop)
        alone = fuse(logits, None, self._weights)
        # Landmarks cost more than all the rest, so they are found only where they can matter.
        if alone[-1] > _SURELY_NOTHING:
            return CropReading(alone, features)
        top = alone.argmax()
        if before is not None and top < len(CLASSES) - 1 and before.scores[top] > _SURE:
            hands, pose_logits = before.hands, before.pose_logits
        else:
            hands = find_landmarks(self._landmarker, crop, rough)
            pose_logits = self._pose_network(describe_pose(hands))[0] if hands else None
        return CropReading(fuse(logits, pose_logits, self._weights), features, hands, pose_logits)
