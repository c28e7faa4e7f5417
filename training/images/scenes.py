"""One example for the detector."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np

from jutsud.capture.frame import Image
from jutsud.signs import NO_SIGN
from jutsud.vision.boxes import overlap
from jutsud.vision.detector import STRIDE_PX, TRAINED_PX
from jutsud.vision.observation import Box, Floats
from training.corpus import NOT_A_SEAL
from training.images import collage, conditions
from training.images.example import Example
from training.images.library import Library
from training.images.sprites import Sprites

SIZE_PX = TRAINED_PX
_CELLS = SIZE_PX // STRIDE_PX
_CENTRES = np.arange(_CELLS) + 0.5
_KINDS = ("seal", "gesture", "gesture", "other", "any")

Hands = list[tuple[Box, str]]


def signing(label: str) -> list[float]:
    """What the shipped detector says of a box, beside where it is."""
    return [0 if label == NO_SIGN else 0.4 if label == NOT_A_SEAL else 1]


def _moved(hands: Iterable[tuple[Box, str]], image: Image, matrix: collage.Matrix) -> Hands:
    return [(collage.moved(box, image, matrix, SIZE_PX), label) for box, label in hands]


def _frame(library: Library, rng: np.random.Generator) -> tuple[Image, Hands]:
    """A real frame, nearer or further."""
    kind = _KINDS[rng.integers(len(_KINDS))]
    shot = library.draw(kind, rng)[0] if library.has(kind) else library.scene(rng)
    if shot.hands:
        shot = conditions.varied_shot(shot, 0, rng)
    zoom = 256 / max(shot.image.shape) * np.exp(rng.normal(0, 0.3))
    source = collage.centre_px(Box(0.5, 0.5, 0, 0), shot.image)
    target = SIZE_PX * rng.uniform(0.35, 0.65, 2)
    if shot.hands and rng.random() < 0.45:
        box = shot.hands[0][0]
        zoom = min(collage.log_uniform(12, 220, rng) / collage.length_px(box, shot.image), 2.2)
        source, target = collage.centre_px(box, shot.image), SIZE_PX * rng.uniform(0.25, 0.8, 2)
    matrix = collage.placing(source, target, zoom, 0.1, rng)
    image = collage.warp_shot(shot, matrix, SIZE_PX)
    if rng.random() < 0.75:
        height, width = shot.image.shape[:2]
        corners = np.array([(0, 0, 1), (width, 0, 1), (width, height, 1), (0, height, 1)])
        inside = np.zeros((SIZE_PX, SIZE_PX), np.uint8)
        cv2.fillConvexPoly(inside, (corners @ matrix.T).astype(np.int32), 255)
        if not inside.all():
            around = collage.backdrop(library, SIZE_PX, rng)
            image = collage.blend(image, around, cv2.erode(inside, np.ones((3, 3))))
    return image, _moved(shot.hands, shot.image, matrix)


def _pasted(
    library: Library, sprites: Sprites, back: Image, there: Hands, rng: np.random.Generator
) -> tuple[Image, Hands]:
    """With more hands on it, rendered or cut from a photo, unless they would hide those there."""
    target = SIZE_PX * rng.uniform((0.15, 0.2), (0.85, 0.9))
    size_px = collage.log_uniform(16, 220, rng)
    real = rng.random() < 0.3 and library.has("seal")
    if real:
        shot = library.draw("seal", rng)[0]
        picture, hands = shot.image, list(shot.hands)
    else:
        index = int(rng.integers(sprites.count))
        picture, hands = sprites.images[index], list(sprites.hands(index))
    zoom = min(size_px / collage.length_px(hands[0][0], picture), 2.6)
    matrix = collage.placing(collage.centre_px(hands[0][0], picture), target, zoom, 0.12, rng)
    hands = _moved(hands, picture, matrix)
    new = hands[0][0]
    reach = Box(new.cx, new.cy, 1.3 * new.w, 1.3 * new.h)
    hidden = [one for one in there if overlap(one[0], reach) > 0]
    if any(box.w * box.h > 0.1 * new.w * new.h for box, _ in hidden):
        return back, there
    if real:
        mask = collage.soft_mask(new, SIZE_PX, rng.uniform(0.1, 0.7))
        image = collage.blend(collage.warp_shot(shot, matrix, SIZE_PX), back, mask)
    else:
        if zoom < 0.6:
            picture, matrix = cv2.resize(picture, None, fx=0.5, fy=0.5), matrix * (2, 2, 1)  # type: ignore[assignment]
        front = collage.warp(picture, matrix, SIZE_PX)
        image = conditions.over_backdrop(front, sprites.setting(index), back, rng)
    return image, [one for one in there if one not in hidden] + hands


def targets(hands: Hands, marks: Callable[[str], list[float]]) -> list[Floats]:
    """Per cell: [nearness to a box's centre, its marks], and [its reach, the cell's weight]."""
    heat = np.zeros((_CELLS, _CELLS, 1 + len(marks(NO_SIGN))), np.float32)
    reach = np.zeros((_CELLS, _CELLS, 5), np.float32)
    for box, label in hands:
        if not (0 < box.cx < 1 and 0 < box.cy < 1):
            continue
        dx, dy = _CENTRES[None] - box.cx * _CELLS, _CENTRES[:, None] - box.cy * _CELLS
        w, h = box.w * _CELLS / 2, box.h * _CELLS / 2
        spread_x, spread_y = np.clip([w / 3.5, h / 3.5], 0.6, 2)
        near = np.exp(-((dx / spread_x) ** 2) / 2) * np.exp(-((dy / spread_y) ** 2) / 2)
        near /= near.max()
        mine = (near > heat[..., 0]) & (near > 0.02)
        rows, columns = np.nonzero(mine)
        x, y, close = dx[0, columns], dy[rows, 0], near[mine]
        heat[mine, 0], heat[mine, 1:] = close, marks(label)
        reach[mine, :4] = np.column_stack([w + x, h + y, w - x, h - y]).clip(0.1)
        reach[mine, 4] = close / near.sum()
    return [heat, reach]


def example(
    library: Library,
    sprites: Sprites,
    rng: np.random.Generator,
    marks: Callable[[str], list[float]] = signing,
) -> Example:
    image, hands = _frame(library, rng)
    if rng.random() < 0.15:
        image, hands = collage.backdrop(library, SIZE_PX, rng), []
    if rng.random() < 0.15:  # a patch with no hand, or it learns to find patches
        patch = Box(*rng.uniform(0.1, 0.9, 2), *rng.uniform(0.1, 0.35, 2))
        if not any(overlap(box, patch) > 0 for box, _ in hands):
            mask = collage.soft_mask(patch, SIZE_PX, 0.2)
            image = collage.blend(collage.backdrop(library, SIZE_PX, rng), image, mask)
    for _ in range(rng.choice([0, 0, 1, 1, 2]) if hands else rng.choice([0, 1, 1, 1])):
        image, hands = _pasted(library, sprites, image, hands, rng)
    return Example(*conditions.filmed(image, rng, 0.6), tuple(targets(hands, marks)))
