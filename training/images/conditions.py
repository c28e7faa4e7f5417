"""A gamer's room, laid over any picture: coloured lamps, infra-red, darkness, glare and gloves.

Training draws on these, and `training.evaluate` measures each on whole frames.
"""

import colorsys
from dataclasses import replace
from typing import Any, cast

import cv2
import numpy as np

from jutsud.capture.frame import Image
from jutsud.vision.levelling import level
from jutsud.vision.observation import Box
from training.images import collage
from training.images.camera import compressed, degrade, noisy
from training.images.library import Shot, shot
from training.render.setting import BACKLIT, against_light

Rng = np.random.Generator
_MOST_SKIN = 0.72  # of a box
_SKIN_SPREAD = 7.0  # of skin's colour about its median, in levels of Cr and Cb


def _lamp(rng: Rng) -> Any:
    """Gains for blue, green and red. The weakest is 0.04 to 0.45 of the strongest."""
    hue = rng.choice([0, 2 / 3, 2 / 3, 0.78, rng.random(), rng.random()]) + rng.normal(0, 0.03)
    return np.array(colorsys.hsv_to_rgb(hue % 1, 1 - collage.log_uniform(0.04, 0.45, rng), 1)[::-1])


def coloured_light(image: Image, rng: Rng) -> Image:
    """One lamp, or one on each side."""
    lamps = np.array([[_lamp(rng), _lamp(rng)] if rng.random() < 0.3 else [_lamp(rng)]])
    light = cv2.resize((255 * lamps).astype(np.uint8), image.shape[1::-1])
    lit = cv2.multiply(image, light, scale=rng.uniform(0.6, 1.2) / 255)
    return compressed(noisy(cast(Image, lit), rng.uniform(0, 2.5), rng), rng.integers(70, 95))


def other_hues(image: Image, rng: Rng) -> Image:
    """Every colour turned round the colour wheel, so that a hand may have any."""
    turn = cv2.Rodrigues(np.full(3, rng.uniform(0.5, 2 * np.pi - 0.5) / np.sqrt(3)))[0]
    vivid = rng.uniform(1, 2.2)
    return cast(Image, cv2.transform(image, vivid * turn + (1 - vivid) / 3))


def infra_red(image: Image, rng: Rng) -> Image:
    """Grey, with pale skin and dyes, lit from the camera so that the edges fall away."""
    red = rng.uniform(0.6, 1)
    grey = cv2.transform(image, np.array([[0, 1 - red, red]] * 3))
    curve = rng.uniform(1, 1.25) * np.linspace(0, 1, 256) ** rng.uniform(0.55, 1)
    grey = cv2.LUT(grey, (255 * curve).clip(0, 255).astype(np.uint8))
    edge = rng.uniform(0.5, 1)
    across = [edge, 1, 1, edge]
    beam = np.repeat(255 * np.outer(across, across)[..., None], 3, axis=2)
    beam = cv2.resize(beam.astype(np.uint8), image.shape[1::-1])
    return noisy(cast(Image, cv2.multiply(grey, beam, scale=1 / 255)), rng.uniform(0, 4), rng)


def near_dark(image: Image, rng: Rng) -> Image:
    """A twentieth to a sixth of the light, with a sensor's noise."""
    dim = cv2.convertScaleAbs(image, alpha=collage.log_uniform(0.05, 0.16, rng), beta=4)
    return compressed(noisy(cast(Image, dim), rng.uniform(1, 3), rng), rng.integers(70, 95))


def glare(image: Image, rng: Rng) -> Image:
    """What is bright bleeds over what is beside it, and veils the whole lens."""
    small = cv2.resize(cv2.subtract(image, np.full_like(image, 200)), (24, 24))
    halo = cv2.resize(cv2.GaussianBlur(small, (0, 0), rng.uniform(0.7, 2.5)), image.shape[1::-1])
    hazy = cv2.addWeighted(image, 1, halo, rng.uniform(0.3, 1.8), rng.uniform(0, 25))
    return noisy(cast(Image, hazy), rng.uniform(0.5, 2.5), rng)


def lamp_behind(image: Image, hands: Box, rng: Rng) -> Image:
    """A photo darkened, as a camera does when a lamp shines into it from beside the hands."""
    reach = collage.length_px(hands, image)
    radius, angle = reach * rng.uniform(0.2, 0.7), rng.uniform(0, np.pi)
    away = (radius + 0.55 * reach) * np.array([np.cos(angle), -np.sin(angle)])
    x, y = (away + collage.centre_px(hands, image)).astype(int).tolist()
    dim = cv2.convertScaleAbs(image, alpha=collage.log_uniform(0.12, 0.4, rng))
    return glare(cast(Image, cv2.circle(dim, (x, y), int(radius), (255,) * 3, cv2.FILLED)), rng)


def dyed_hands(image: Image, hands: Box, rng: Rng) -> Image:
    """Gloves for a photo: what has the skin's colour inside the box is dyed and smoothed.

    The photo stays as it is if its colours do not tell the hands from what is behind them.
    """
    height, width = image.shape[:2]
    size, centre = np.array([hands.w, hands.h]), np.array([hands.cx, hands.cy])

    def part(reach: float) -> tuple[slice, slice]:
        ends = (np.array([centre - reach * size, centre + reach * size]) * (width, height)).clip(0)
        (left, top), (right, bottom) = ends.astype(int).tolist()
        return slice(top, bottom + 1), slice(left, right + 1)

    if not image[part(0.2)].size:
        return image
    skin = np.median(cv2.cvtColor(image[part(0.2)], cv2.COLOR_BGR2YCrCb), axis=(0, 1))
    inside = cv2.GaussianBlur(image[part(0.55)], (3, 3), 0)
    seen = cv2.cvtColor(inside, cv2.COLOR_BGR2YCrCb)
    off = np.abs(seen[..., 1:] - skin[1:].astype(np.float32)).max(axis=-1) / _SKIN_SPREAD
    mask = cv2.blur((255 * (2.2 - off).clip(0, 1)).astype(np.uint8), (3, 3))
    if mask.mean() > _MOST_SKIN * 255:
        return image
    dye = rng.uniform(30, 230) * rng.uniform(0.25, 1, 3) ** rng.uniform(0, 1.5) / max(skin[0], 20)
    glove = cast(Image, cv2.transform(seen, np.outer(dye, (1, 0, 0))))
    dyed = image.copy()
    dyed[part(0.55)] = collage.blend(glove, image[part(0.55)], mask)
    return dyed


def behind_keyboard(image: Image, hands: Box, rng: Rng) -> tuple[Image, Box]:
    """A desk's edge or a keyboard hides up to a third of the hands from below.

    The box that comes back is round what still shows.
    """
    height, width = image.shape[:2]
    hidden = hands.h * rng.uniform(0, 0.3)
    top = int(height * (hands.cy + hands.h / 2 - hidden))
    if not 0 < top < height - 1:
        return image, hands
    shade = rng.uniform(10, 60) if rng.random() < 0.6 else rng.uniform(60, 220)
    front = np.full((height - top, width, 3), shade * rng.uniform(0.75, 1, 3), np.uint8)
    if rng.random() < 0.7:
        key = max(int(collage.length_px(hands, image) * rng.uniform(0.1, 0.18)), 4)
        rows, columns = np.ogrid[: height - top, :width]
        line = rows // (key // 2)
        gaps = (rows % (key // 2) == key // 2 - 1) | ((columns + line * key // 3) % key == 0)
        front[gaps] = rng.uniform(0, 255, 3) if rng.random() < 0.3 else shade / 3
    shown = replace(hands, cy=hands.cy - hidden / 2, h=hands.h - hidden)
    return np.vstack([image[:top], front]), shown


def varied_shot(one: Shot, index: int, rng: Rng) -> Shot:
    """Now and then with gloves on that hand, a keyboard in front of it, or a lamp beside it."""
    (box, label), chance = one.hands[index], rng.random()
    if chance < 0.1:
        image = dyed_hands(one.image, box, rng)
    elif chance < 0.15:
        image = level(lamp_behind(one.image, box, rng))
    elif chance < 0.3 and len(one.hands) == 1:
        image, box = behind_keyboard(one.image, box, rng)
    else:
        return one
    hands = (*one.hands[:index], (box, label), *one.hands[index + 1 :])
    return shot(image, hands, one.source, one.fold)


def over_backdrop(sprite: Image, setting: str, back: Image, rng: Rng) -> Image:
    """Rendered hands in front of a backdrop that suits their setting."""
    if setting != BACKLIT:
        return collage.over(sprite, back, rng)
    bright = cv2.convertScaleAbs(against_light(back / np.float32(255), rng), alpha=255)
    return level(glare(collage.over(sprite, cast(Image, bright), rng), rng))


_HARD_LIGHTS = (coloured_light, coloured_light, infra_red, near_dark, near_dark, other_hues)
_HARD_SHARE = 0.36


def filmed(image: Image, rng: Rng, least_scale: float) -> tuple[Image, Image]:
    """What a network is given of the picture, and the same without any hard light."""
    if rng.random() > _HARD_SHARE:
        plain = level(degrade(image, rng, least_scale))
        return plain, plain
    light = _HARD_LIGHTS[rng.integers(len(_HARD_LIGHTS))]
    return level(degrade(image, rng, max(least_scale, 0.6), light)), level(image)
