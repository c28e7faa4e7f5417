"""Reads a crop: the crop network and the landmark MLP, fused into one score per sign."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from jutsud.capture.frame import Image
from jutsud.errors import JutsudError
from jutsud.signs import SEALS, TWINS
from jutsud.vision.embedding import POSE_SIZE, describe_pose
from jutsud.vision.imaging import CROP_PX
from jutsud.vision.landmarks import Landmarker
from jutsud.vision.levelling import level
from jutsud.vision.network import Network
from jutsud.vision.observation import Floats

CROP_FILE, POSE_FILE, FUSION_FILE = "crop.tflite", "pose.tflite", "fusion.json"
INPUT_PX = 176  # the middle of a crop: 1.4 times the box
_BORDER_PX = (CROP_PX - INPUT_PX) // 2
_TWINS = [SEALS.index(seal) for seal in TWINS]
_SURELY_NO_SIGN = 0.9
_TWO_HANDS = 0.08  # how far apart, on average, two hands' joints are at the least


@dataclass(frozen=True, slots=True)
class LandmarkReading:
    hands: tuple[Floats, ...]  # landmarks, as fractions of the crop
    logits: Floats | None  # the landmark MLP's, if there is a hand


@dataclass(frozen=True, slots=True)
class CropReading:
    scores: Floats  # probabilities, in the order of CLASSES
    features: Floats  # the hands' shape, for calibration and taught signs
    pose: LandmarkReading | None = None  # None: landmarks were not looked for
    logits: Floats | None = None  # the crop network's
    joints: Floats | None = None  # and its guess at two hands' joints, as fractions of the crop

    @property
    def top(self) -> int:
        """The likeliest sign's place in CLASSES."""
        return int(self.scores[:-1].argmax())

    @property
    def hands(self) -> tuple[Floats, ...]:
        """MediaPipe's landmarks if there are any, or else the guessed joints."""
        if self.pose and self.pose.hands:
            return self.pose.hands
        return () if self.joints is None else tuple(distinct_hands(self.joints))


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return probabilities


def fuse(crop_logits: Floats, pose_logits: Floats | None, weights: Floats) -> Floats:
    """A product of the two opinions. `weights` are the crop's, the pose's where the crop shows a
    seal, the pose's elsewhere, a lean towards "no sign", and how far to trust a lead of ram over
    tiger or the reverse."""
    crop, on_seals, elsewhere, lean, between_twins = weights
    logits: Floats = crop * crop_logits
    logits[..., -1] += lean
    if pose_logits is not None:
        seal = crop_logits.argmax(axis=-1, keepdims=True) < len(SEALS)
        logits += np.where(seal, on_seals, elsewhere) * pose_logits
    scores = softmax(logits)
    either = scores[..., _TWINS].sum(axis=-1, keepdims=True)
    scores[..., _TWINS] = either * softmax(between_twins * logits[..., _TWINS])
    return scores


class CropNetwork:
    def __init__(self, models: Path) -> None:
        self.network = Network(models / CROP_FILE, (INPUT_PX, INPUT_PX, 3))

    def __call__(self, crop: Image) -> tuple[Floats, Floats, Floats]:
        """Logits, features, and 2 x 21 x 3 rough joints as fractions of the crop."""
        middle = crop[_BORDER_PX:-_BORDER_PX, _BORDER_PX:-_BORDER_PX]
        logits, joints, features = self.network(level(middle))
        return logits, features, joints.reshape(2, 21, 3) * (INPUT_PX / CROP_PX) + 0.5


def distinct_hands(joints: Floats) -> list[Floats]:
    """The crop network puts a single hand in both its slots."""
    left, right = joints
    two = np.linalg.norm((left - right)[:, :2], axis=1).mean() > _TWO_HANDS
    return [left, right] if two else [(left + right) / 2]


def find_landmarks(landmarker: Landmarker, crop: Image, joints: Floats) -> tuple[Floats, ...]:
    lit = level(crop)
    found = (landmarker.refine(lit, rough) for rough in distinct_hands(joints))
    return tuple(hand for hand in found if hand is not None)


class Reader:
    def __init__(self, models: Path) -> None:
        self.crop_network = CropNetwork(models)
        self._pose_network = Network(models / POSE_FILE, (POSE_SIZE,))
        self._landmarker = Landmarker()
        path = models / FUSION_FILE
        try:
            self._weights = np.array(json.loads(path.read_bytes()), np.float32).reshape(5)
        except (OSError, ValueError, TypeError) as error:
            raise JutsudError(f"Cannot load {path}: {error}") from error

    def glance(self, crop: Image) -> CropReading:
        """By the crop network alone."""
        logits, features, joints = self.crop_network(crop)
        return CropReading(fuse(logits, None, self._weights), features, None, logits, joints)

    def read(self, crop: Image) -> CropReading:
        return self.with_landmarks(self.glance(crop), crop)

    def with_landmarks(self, glanced: CropReading, crop: Image) -> CropReading:
        if glanced.joints is None or glanced.scores[-1] > _SURELY_NO_SIGN:
            return glanced
        hands = find_landmarks(self._landmarker, crop, glanced.joints)
        logits = self._pose_network(describe_pose(hands))[0] if hands else None
        return self.with_pose(glanced, LandmarkReading(hands, logits))

    def with_pose(self, glanced: CropReading, pose: LandmarkReading) -> CropReading:
        assert glanced.logits is not None
        return replace(glanced, scores=fuse(glanced.logits, pose.logits, self._weights), pose=pose)
