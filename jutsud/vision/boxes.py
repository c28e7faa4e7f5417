"""How two boxes lie to each other."""

import math

from jutsud.vision.observation import Box


def overlap(a: Box, b: Box) -> float:
    """Intersection over union."""
    width = min(a.w, b.w, (a.w + b.w) / 2 - abs(a.cx - b.cx))
    height = min(a.h, b.h, (a.h + b.h) / 2 - abs(a.cy - b.cy))
    shared = max(width, 0) * max(height, 0)
    return shared / (a.w * a.h + b.w * b.h - shared)


def size(box: Box) -> float:
    return math.sqrt(box.w * box.h)


def is_inside(part: Box, whole: Box) -> bool:
    """By its centre."""
    return abs(part.cx - whole.cx) < whole.w / 2 and abs(part.cy - whole.cy) < whole.h / 2


def shift(a: Box, b: Box) -> float:
    """How far the centre has moved and the sides have grown, in hand sizes."""
    moved = math.hypot(a.cx - b.cx, a.cy - b.cy) + math.hypot(a.w - b.w, a.h - b.h) / 2
    return moved / max(size(a), size(b))
