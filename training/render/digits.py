"""Shapes of fingers and thumbs that poses share, in degrees."""

from training.render.geometry import Rng
from training.render.pose import Digit

THUMB_OUT: Digit = (8, 58, -5, -15)
THUMB_BESIDE: Digit = (22, 20, 12, 0)  # along the index
THUMB_RELAXED: Digit = (42, 35, 12, 12)
THUMB_OVER: Digit = (70, 50, 52, 52)  # across curled fingers
THUMB_IN: Digit = (92, 30, 52, 35)  # across the palm

CURLED: Digit = (85, 0, 104, 60)


def straight(spread: float = 0, bend: float = 0) -> Digit:
    return (bend, spread, 3, 2)


def fan(spread: float, knuckle: float = 0, middle: float = 3, end: float = 2) -> list[Digit]:
    """Four fingers bent alike, `spread` degrees from one another."""
    return [(knuckle, spread * place, middle, end) for place in (1.1, 0.1, -0.9, -2.1)]


def fist(rng: Rng) -> list[Digit]:
    return fan(0, rng.uniform(74, 96), rng.uniform(98, 110), rng.uniform(45, 75))


def relaxed(rng: Rng) -> list[Digit]:
    curl, spread = rng.uniform(8, 45), rng.uniform(0, 7)
    return [
        (curl * more * 0.8, place, curl * more, curl * 0.5)
        for more, (_, place, _, _) in zip((0.75, 1, 1.15, 1.25), fan(spread), strict=True)
    ]
