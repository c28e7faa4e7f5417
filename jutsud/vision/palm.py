"""Follows a point on the palm by optical flow, which is many times steadier than a network.

Lengths are in hand sizes, of about 12 cm, unless their names say pixels.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from jutsud.capture.frame import Image
from jutsud.vision.imaging import window
from jutsud.vision.observation import Floats, Palm
from jutsud.vision.sighting import Sighting

_PALM_JOINTS = [0, 5, 9, 13, 17]  # the wrist, then the knuckles: fingers move none of them
_PALM_LENGTH = 2 / 3  # from the wrist to a knuckle
_BOX_SIDES = 0.8, 1.8  # of a fist's box and of a wide seal's, which bound a bad guess at joints
_SIZE_SMOOTHING = 0.1  # the weight of each frame's size

_PATCH_SIDE, _PATCH_PX, _WINDOW_PX = 2.0, 128, 15
_GRID = 0.08 * np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3)])  # what flow follows
_MOST_SCATTER = 0.03  # of a point's flow from the median, if the point is on the hand
_NEW_PATCH_AFTER = 0.03  # until the hand has moved this far, flow is from one patch: no drift
_LOST_BEYOND = 0.4  # from where the networks put the palm
_PULL = 0.5  # the share of the way to that place, for each hand size moved

# Fingers that open drag the flow along, two frames before the sign's score falls.
_SLOW_STEP = 0.04  # in a frame; the points of a faster hand stray by its blur alone
_MOST_STRAYS = 0.2  # the share of points that follow neither the hand nor the background
_OPENING_FRAMES = 4  # for how long a hand that changes shape is taken to stay where it was


@dataclass(frozen=True, slots=True)
class _Patch:
    grey: Image
    corner_px: Floats  # in the frame
    side_px: int

    @classmethod
    def around(cls, image: Image, centre_px: Floats, side_px: int) -> "_Patch":
        left, top = corner_px = np.round(centre_px - side_px / 2)
        grey = cv2.cvtColor(
            window(image, int(left), int(top), side_px, side_px), cv2.COLOR_BGR2GRAY
        )
        small = cv2.resize(grey, (_PATCH_PX, _PATCH_PX), interpolation=cv2.INTER_AREA)
        return cls(cast(Image, small), corner_px, side_px)

    def inside(self, points_px: Floats) -> Floats:
        return np.asarray((points_px - self.corner_px) * _PATCH_PX / self.side_px, np.float32)


class _Located(NamedTuple):
    """By the networks, in the frame's pixels."""

    box_centre: Floats
    palms: list[Floats]  # not the middle of a seal's box, where the background may show
    size: float


def _locate(sighting: Sighting, frame_px: Floats) -> _Located:
    """The size is from the palm's bones: the box is twice as wide for one sign as for another."""
    box, (width, height) = sighting.found.box, frame_px
    centre = np.asarray((box.cx, box.cy) * frame_px, np.float32)
    box_px = math.sqrt(box.w * width * box.h * height)
    hands = [hand.landmarks[_PALM_JOINTS] * (width, height, width) for hand in sighting.hands]
    if not hands:
        return _Located(centre, [centre], box_px / float(np.mean(_BOX_SIDES)))
    bones_px = max(np.linalg.norm(joints[1:] - joints[0], axis=1).mean() for joints in hands)
    size_px = np.clip(bones_px / _PALM_LENGTH, box_px / _BOX_SIDES[1], box_px / _BOX_SIDES[0])
    palms = [np.asarray(joints[:, :2].mean(axis=0), np.float32) for joints in hands]
    return _Located(centre, palms, float(size_px))


class PalmFollower:
    """For one track. Places are in the frame's pixels."""

    _position: Floats
    _anchor: Floats  # the position when the patch was cut
    _patch: _Patch

    def __init__(self, image: Image, sighting: Sighting) -> None:
        self._frame_px = np.array(image.shape[1::-1], np.float32)
        self._box_centre, palms, self._size_px = _locate(sighting, self._frame_px)
        self._frames_to_stay = 0  # that are left, should the hand change shape
        self._cut_patch(image, palms[0])

    def follow(self, image: Image, sighting: Sighting) -> Palm:
        before, flows = self._position, self._flows(image, self._position)
        if self._frames_to_stay and _changes_shape(flows):
            self._frames_to_stay -= 1
        else:
            self._move(image, flows, _locate(sighting, self._frame_px))
            is_slow = self._sizes(self._position - before) < _SLOW_STEP
            self._frames_to_stay = _OPENING_FRAMES if is_slow and not _changes_shape(flows) else 0
        x, y = (self._position / self._frame_px).tolist()
        return Palm(x, y, self._size_px / float(self._frame_px[1]))

    def _move(self, image: Image, flows: Floats, located: _Located) -> None:
        by_box = self._position + located.box_centre - self._box_centre
        seen = min(located.palms, key=lambda palm: self._sizes(palm - by_box))
        flowed = self._agreed_place(flows, near=seen)
        if flowed is None:  # too fast for flow alone
            flowed = self._agreed_place(self._flows(image, by_box), near=seen)
        if flowed is None:
            self._cut_patch(image, by_box if self._sizes(by_box - seen) < _LOST_BEYOND else seen)
        elif (moved := self._sizes(flowed - self._anchor)) > _NEW_PATCH_AFTER:
            self._cut_patch(image, flowed + np.float32(min(_PULL * moved, 1)) * (seen - flowed))
        else:
            self._position = flowed
        self._box_centre = located.box_centre
        self._size_px += _SIZE_SMOOTHING * (located.size - self._size_px)

    def _sizes(self, way_px: Floats) -> float:
        return math.hypot(*way_px) / self._size_px

    def _cut_patch(self, image: Image, position: Floats) -> None:
        self._anchor = self._position = position
        self._patch = _Patch.around(image, position, max(round(_PATCH_SIDE * self._size_px), 8))

    def _flows(self, image: Image, guess: Floats) -> Floats:
        """How far each point that is found has gone since the patch was cut."""
        then, now = self._patch, _Patch.around(image, guess, self._patch.side_px)
        start = then.inside(self._anchor + self._size_px * _GRID)
        end, found, _ = cv2.calcOpticalFlowPyrLK(
            then.grey, now.grey, start, start.copy(),
            winSize=(_WINDOW_PX, _WINDOW_PX), maxLevel=2, minEigThreshold=1e-6,
        )  # fmt: skip
        in_patch_px = (end - start)[found.ravel() > 0] * now.side_px / _PATCH_PX
        return np.asarray((in_patch_px + now.corner_px - then.corner_px) / self._size_px)

    def _agreed_place(self, flows: Floats, near: Floats) -> Floats | None:
        agreeing = flows[_agree(flows)]
        if len(agreeing) < len(_GRID) / 3:
            return None
        place = np.asarray(self._anchor + np.median(agreeing, axis=0) * self._size_px, np.float32)
        return place if self._sizes(place - near) < _LOST_BEYOND else None


def _agree(flows: Floats) -> NDArray[np.bool_]:
    median = np.median(flows, axis=0) if len(flows) else 0
    return np.asarray(np.linalg.norm(flows - median, axis=1) < _MOST_SCATTER)


def _changes_shape(flows: Floats) -> bool:
    stays = np.linalg.norm(flows, axis=1) < _MOST_SCATTER
    return bool(np.sum(~_agree(flows) & ~stays) > _MOST_STRAYS * len(_GRID))
