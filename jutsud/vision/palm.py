"""Follows a point on the palm by optical flow, which is many times steadier than a network."""

import math
from dataclasses import dataclass
from typing import Any, cast

import cv2
import numpy as np

from jutsud.capture.frame import Image
from jutsud.vision.imaging import window
from jutsud.vision.observation import Floats, Palm
from jutsud.vision.sighting import Sighting

_PALM_JOINTS = [0, 5, 9, 13, 17]  # the wrist and the knuckles, which fingers do not move
_PATCH_SIZES = 2.0  # the side of the patch that is followed, in hand sizes
_PATCH_PX = 128
_WINDOW_PX = 15
_SPREAD = 0.16  # of the points round the palm's centre, in hand sizes
_POINTS = np.array([(x, y) for x in (-1, -0.5, 0, 0.5, 1) for y in (-1, -0.5, 0, 0.5, 1)])
_AGREE = 0.03  # in hand sizes: how near to the median a point's flow is, if it followed the hand
_NEW_PATCH_SIZES = 0.03  # until it has moved this far, flow is from one patch, and cannot drift
_LOST_SIZES = 0.4  # from where the networks put the palm
_PULL = 0.5  # towards that place, for each hand size moved
_RESIZING = 0.05  # of the way to the box's size, each frame


@dataclass(frozen=True, slots=True)
class _Patch:
    grey: Image
    corner: Floats  # in the frame's pixels
    side: int

    @classmethod
    def around(cls, image: Image, centre: Floats, side: int) -> "_Patch":
        left, top = corner = np.round(centre - side / 2)
        grey = cv2.cvtColor(window(image, int(left), int(top), side, side), cv2.COLOR_BGR2GRAY)
        small = cv2.resize(grey, (_PATCH_PX, _PATCH_PX), interpolation=cv2.INTER_AREA)
        return cls(cast(Image, small), corner, side)

    def inside(self, points: Floats) -> Floats:
        return np.asarray((points - self.corner) * _PATCH_PX / self.side, np.float32)


def _palm_px(sighting: Sighting, frame_px: Floats) -> Floats:
    box, hands = sighting.found.box, sighting.hands()
    centre: Any = box.cx, box.cy
    if len(hands) == 1:
        centre = hands[0].landmarks[_PALM_JOINTS, :2].mean(axis=0)
    return np.asarray(centre * frame_px, np.float32)


def _size_px(sighting: Sighting, frame_px: Floats) -> float:
    return math.sqrt(sighting.found.box.w * sighting.found.box.h * frame_px.prod())


class PalmFollower:
    """For one track."""

    _position: Floats  # in the frame's pixels
    _anchor: Floats  # the position when the patch was cut
    _patch: _Patch

    def __init__(self, image: Image, sighting: Sighting) -> None:
        self._frame_px = np.array(image.shape[1::-1], np.float32)
        self._size = _size_px(sighting, self._frame_px)
        self._box_px = self._centre_px(sighting)
        self._start(image, _palm_px(sighting, self._frame_px))

    def follow(self, image: Image, sighting: Sighting) -> Palm:
        self._size += _RESIZING * (_size_px(sighting, self._frame_px) - self._size)
        seen = _palm_px(sighting, self._frame_px)
        before, self._box_px = self._box_px, self._centre_px(sighting)
        flowed = self._flowed(image, self._position)
        if flowed is None or self._sizes(flowed - seen) > _LOST_SIZES:  # too fast for flow alone
            guess = self._position + self._box_px - before
            flowed = self._flowed(image, guess)
            if flowed is None or self._sizes(flowed - seen) > _LOST_SIZES:
                flowed = guess if self._sizes(guess - seen) < _LOST_SIZES else seen
                self._start(image, flowed)
        self._position = flowed
        if (moved := self._sizes(flowed - self._anchor)) > _NEW_PATCH_SIZES:
            self._start(image, flowed + np.float32(min(_PULL * moved, 1)) * (seen - flowed))
        x, y = (self._position / self._frame_px).tolist()
        return Palm(x, y, self._size / float(self._frame_px[1]))

    def _centre_px(self, sighting: Sighting) -> Floats:
        box = sighting.found.box
        return np.asarray((box.cx, box.cy) * self._frame_px, np.float32)

    def _sizes(self, way: Floats) -> float:
        return math.hypot(*way) / self._size

    def _start(self, image: Image, position: Floats) -> None:
        self._anchor = self._position = position
        self._patch = _Patch.around(image, position, max(round(_PATCH_SIZES * self._size), 8))

    def _flowed(self, image: Image, guess: Floats) -> Floats | None:
        """Where the anchor is now, if most points agree on it."""
        now = _Patch.around(image, guess, self._patch.side)
        start = self._patch.inside(self._anchor + _SPREAD * self._size * _POINTS)
        end, found, _ = cv2.calcOpticalFlowPyrLK(
            self._patch.grey, now.grey, start, start.copy(),
            winSize=(_WINDOW_PX, _WINDOW_PX), maxLevel=2, minEigThreshold=1e-6,
        )  # fmt: skip
        if not found.any():
            return None
        flows = (end - start)[found.ravel() > 0] * now.side / _PATCH_PX
        agree = np.linalg.norm(flows - np.median(flows, axis=0), axis=1) < _AGREE * self._size
        if agree.sum() < len(_POINTS) / 3:
            return None
        flow = np.median(flows[agree], axis=0) + now.corner - self._patch.corner
        return np.asarray(self._anchor + flow, np.float32)
