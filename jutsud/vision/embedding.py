"""Numbers that describe hands from their landmarks, here and in training.

Landmarks come in with the same unit on every axis: correct for the aspect ratio first.
"""

from collections.abc import Sequence

import numpy as np

from jutsud.vision.observation import Floats

_PAIRS = np.array([
    (4, 8), (4, 12), (4, 16), (4, 20), (4, 0), (8, 0), (12, 0), (16, 0), (20, 0), (8, 12),
    (12, 16), (1, 4), (8, 5), (12, 9), (16, 13), (20, 17), (2, 8), (2, 12), (2, 16), (2, 20),
])  # fmt: skip
EMBEDDING_SIZE = len(_PAIRS)
_PER_HAND = EMBEDDING_SIZE + 21 * 2
POSE_SIZE = 2 * _PER_HAND
_TINY = 1e-9


def embed(landmarks: Floats) -> Floats:
    """Twenty distances between one hand's landmarks, as a vector of unit length."""
    distances = np.linalg.norm(landmarks[_PAIRS[:, 0]] - landmarks[_PAIRS[:, 1]], axis=1)
    embedding: Floats = distances / (np.linalg.norm(distances) + _TINY)
    return embedding


def describe_pose(hands: Sequence[Floats]) -> Floats:
    """The landmark MLP's input: one or two hands, left to right, in one frame of reference.

    It is flat, since the largest set of landmarks that it learns from has no depth.
    """
    flat = sorted((hand[:, :2] for hand in hands), key=lambda hand: float(hand[0, 0]))
    points = np.stack(flat)
    points = points - points.mean(axis=(0, 1))
    points /= np.abs(points).max() + _TINY
    pose = np.zeros((2, _PER_HAND), np.float32)
    for slot, hand in zip(pose, points, strict=False):
        slot[:EMBEDDING_SIZE] = embed(hand) * 4  # to about the range of the points
        slot[EMBEDDING_SIZE:] = hand.ravel()
    return pose.ravel()
