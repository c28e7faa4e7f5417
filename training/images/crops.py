"""One example for the crop network."""

import numpy as np

from jutsud.capture.frame import Image
from jutsud.signs import CLASSES, NO_SIGN, SEALS
from jutsud.vision.imaging import CROP_MARGIN, CROP_PX
from jutsud.vision.observation import Box, Floats
from jutsud.vision.reader import INPUT_PX
from training.corpus import NOT_A_SEAL
from training.images import collage, conditions
from training.images.example import Example
from training.images.library import Library
from training.images.sprites import Sprites

_KINDS = ("seal", "gesture", "other", "empty", "rendered")
_SHARES = np.cumsum([0.18, 0.1, 0.1, 0.09])
_UNKNOWN_JOINTS = np.zeros((2, 21, 3), np.float32)


def allowed(label: str) -> Floats:
    """1 for each class that would be a right answer."""
    right = [c not in SEALS if label == NOT_A_SEAL else c == label for c in CLASSES]
    return np.array(right, np.float32)


def _framing(box: Box, image: Image, rng: np.random.Generator) -> collage.Matrix:
    """As the daemon would cut it, from a box that is somewhat off."""
    zoom = CROP_PX / CROP_MARGIN / collage.length_px(box, image) * np.exp(rng.normal(0, 0.14))
    target = INPUT_PX * (0.5 + rng.normal(0, 0.05, 2))
    return collage.placing(collage.centre_px(box, image), target, zoom, 0.16, rng)


def _real(library: Library, kind: str, rng: np.random.Generator) -> tuple[Image, str]:
    shot, index = library.draw(kind, rng)
    shot = conditions.varied_shot(shot, index, rng)
    box, label = shot.hands[index]
    matrix = _framing(box, shot.image, rng)
    image = collage.warp_shot(shot, matrix, INPUT_PX)
    if rng.random() < 0.4:  # or it learns the few people's shirts
        inside = collage.moved(box, shot.image, matrix, INPUT_PX)
        mask = collage.soft_mask(inside, INPUT_PX, rng.uniform(0.08, 0.3))
        image = collage.blend(image, collage.backdrop(library, INPUT_PX, rng), mask)
    return image, label


def _rendered(
    library: Library, sprites: Sprites, rng: np.random.Generator
) -> tuple[Image, str, Floats]:
    index = int(rng.integers(sprites.count))
    sprite, hands, joints = sprites.images[index], list(sprites.hands(index)), sprites.joints[index]
    joints = joints[~np.isnan(joints[:, 0, 0])]
    box, label = hands[rng.integers(len(hands))]
    if len(hands) > 1 and rng.random() < 0.6:  # the detector took two hands apart for a pair
        low, high = joints.min(axis=(0, 1))[:2] - 0.02, joints.max(axis=(0, 1))[:2] + 0.02
        box, label = Box(*(low + high) / 2, *high - low), NO_SIGN
    elif len(hands) > 1:
        away = np.linalg.norm(joints[..., :2].mean(axis=1) - (box.cx, box.cy), axis=1)
        joints = joints[[away.argmin()]]
    matrix = _framing(box, sprite, rng)
    back = collage.backdrop(library, INPUT_PX, rng)
    front = collage.warp(sprite, matrix, INPUT_PX)
    image = conditions.over_backdrop(front, sprites.setting(index), back, rng)
    points = joints * len(sprite)
    flat = (points[..., :2] @ matrix[:, :2].T + matrix[:, 2]) / INPUT_PX - 0.5
    depth = (points[..., 2:] - points[..., 2].mean()) * np.hypot(*matrix[:, 0]) / INPUT_PX
    placed = np.concatenate([flat, depth], axis=-1)
    # One hand fills both slots; two go in the order of their wrists, from the left.
    return image, label, placed[np.argsort(placed[:, 0, 0])[[0, -1]]].astype(np.float32)


def example(library: Library, sprites: Sprites, rng: np.random.Generator) -> Example:
    """Its labels are the allowed classes, and the joints (all zero where they are not known)."""
    kind, joints = _KINDS[np.searchsorted(_SHARES, rng.random())], _UNKNOWN_JOINTS
    if kind == "empty":
        image, label = collage.backdrop(library, INPUT_PX, rng, least_px=30), NO_SIGN
    elif library.has(kind):
        image, label = _real(library, kind, rng)
    else:
        image, label, joints = _rendered(library, sprites, rng)
    for _ in range(rng.choice(4, p=(0.8, 0.14, 0.04, 0.02))):  # the frame's edges
        np.rot90(image, rng.choice([0, 1, 2, 2, 2, 3]))[: rng.integers(4, 42)] = 0
    if rng.random() < 0.2:  # hide a part, so that no single finger decides
        (x, y), (w, h) = rng.integers(0, INPUT_PX, 2), rng.integers(15, 50, 2)
        image[y : y + h, x : x + w] = rng.integers(0, 256, 3)
    return Example(*conditions.filmed(image, rng, 0.25), (allowed(label), joints.ravel()))
