"""Reads a crop: the crop network and the landmark MLP, fused into one score per sign."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from jutsud.capture.frame import Image
from jutsud.errors import JutsudError
from jutsud.signs import SEALS, TWINS
from jutsud.vision.embedding import POSE_SIZE, describe_pose
from jutsud.vision.imaging import CROP_PX
from jutsud.vision.levelling import level
from jutsud.vision.landmarks import Landmarker
from jutsud.vision.network import Network
from jutsud.vision.observation import Floats

CROP_FILE, POSE_FILE, FUSION_FILE = "crop.tflite", "pose.tflite", "fusion.json"
INPUT_PX = 176  # the middle of a crop: 1.4 times the box
_BORDER_PX = (CROP_PX - INPUT_PX) // 2
_TWINS = [SEALS.index(seal) for seal in TWINS]
_SURELY_NOTHING = 0.9
_IN_THE_RUNNING = 0.35
_TWO_HANDS = 0.08  # how far apart, on average, two hands' joints are at the least


@dataclass(frozen=True, slots=True)
class Pose:
    hands: tuple[Floats, ...]  # landmarks, as fractions of the crop
    logits: Floats | None  # the landmark MLP's, if there is a hand


@dataclass(frozen=True, slots=True)
class CropReading:
    scores: Floats  # probabilities, in the order of CLASSES
    features: Floats  # the hands' shape, for calibration and taught signs
    pose: Pose | None = None  # None: landmarks were not looked for

    @property
    def hands(self) -> tuple[Floats, ...]:
        return self.pose.hands if self.pose else ()

    @property
    def awaits_pose(self) -> bool:
        """Whether `Reader.follow` would look for landmarks, given the same crop again."""
        return self.pose is None and bool(self.scores[:-1].max() >= _IN_THE_RUNNING)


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
        self._pose_network = Network(models / POSE_FILE, (POSE_SIZE,))
        self._landmarker = Landmarker()
        path = models / FUSION_FILE
        try:
            self._weights = np.array(json.loads(path.read_bytes()), np.float32).reshape(5)
        except (OSError, ValueError, TypeError) as error:
            raise JutsudError(f"Cannot load {path}: {error}") from error

    def read(self, crop: Image) -> CropReading:
        logits, features, rough = self.crop_network(crop)
        if fuse(logits, None, self._weights)[-1] > _SURELY_NOTHING:
            return self._reading(logits, features, None)
        return self._reading(logits, features, self._pose(crop, rough))

    def follow(self, crop: Image, before: CropReading | None) -> CropReading:
        """For video. `before` is the last frame's reading, if the hands have hardly moved since.

        Landmarks cost more than all the rest. So they are found once a sign has lasted two
        frames, which is when it can first count, and kept for as long as it is held.
        """
        logits, features, rough = self.crop_network(crop)
        alone = fuse(logits, None, self._weights)[:-1]
        if before is None or min(alone.max(), before.scores[alone.argmax()]) < _IN_THE_RUNNING:
            return self._reading(logits, features, None)
        return self._reading(logits, features, before.pose or self._pose(crop, rough))

    def _pose(self, crop: Image, rough: list[Floats]) -> Pose:
        hands = find_landmarks(self._landmarker, crop, rough)
        return Pose(hands, self._pose_network(describe_pose(hands))[0] if hands else None)

    def _reading(self, logits: Floats, features: Floats, pose: Pose | None) -> CropReading:
        return CropReading(
            fuse(logits, pose.logits if pose else None, self._weights), features, pose
        )
