"""What a pose is, and the words in which poses are written.

Each hand is described in its own space, where x points in towards the other hand: the world's for
the right hand, its mirror for the left. So one description serves either hand.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from training.render.contact import settle
from training.render.geometry import MIRROR, Array, Rng, Vector, frame, turn, turn_between, unit
from training.render.skeleton import HIGHEST, LOWEST, POINTS, Build, articulate

LEFT, RIGHT = 0, POINTS  # added to a landmark's number, to say whose it is
Link = tuple[int, int, float]  # two landmarks, and the cm between them
Digit = tuple[float, float, float, float]  # degrees, as the skeleton orders them

KNUCKLE = (0.15, 8.4, 0.0)
GRIP = (0.0, 7.9, 2.9)  # the middle of what a fist holds
_MAX_WRIST_BEND_DEG = 82
_BENDS = np.s_[1:, [0, 2, 3]]  # of a hand's angles: the four fingers', without their spread


@dataclass(frozen=True, slots=True)
class Hand:
    rotation: Array
    wrist: Array
    angles: Array  # 5 x 4, radians
    to_elbow: Array
    prop: str | None = None

    def points(self, build: Build) -> Array:
        return articulate(self.rotation, self.wrist, self.angles, build.fixed, build.lengths)[0]

    def moved(self, by: Vector) -> "Hand":
        return replace(self, wrist=self.wrist + by)

    def turned(self, rotation: Array, about: Vector = (0, 0, 0)) -> "Hand":
        wrist = rotation @ (self.wrist - about) + about
        return Hand(
            rotation @ self.rotation, wrist, self.angles, rotation @ self.to_elbow, self.prop
        )

    def towards(self, other: "Hand", share: float) -> "Hand":
        return Hand(
            turn(share * turn_between(self.rotation, other.rotation)) @ self.rotation,
            self.wrist + share * (other.wrist - self.wrist),
            self.angles + share * (other.angles - self.angles),
            unit(self.to_elbow + share * (other.to_elbow - self.to_elbow)),
            (self if share < 0.5 else other).prop,
        )


@dataclass(frozen=True, slots=True)
class Pose:
    """Once placed, the origin is midway between the shoulders."""

    left: Hand | None
    right: Hand | None
    links: Sequence[Link] = ()  # what `settled` has yet to bring together

    @property
    def hands(self) -> tuple[Hand | None, Hand | None]:
        return self.left, self.right

    def mirrored(self) -> "Pose":
        return Pose(self.right, self.left)

    def moved(self, by: Vector) -> "Pose":
        left = self.left and self.left.moved(MIRROR * by)
        return Pose(left, self.right and self.right.moved(by), self.links)

    def turned(self, axis_deg: Vector) -> "Pose":
        return Pose(
            self.left and self.left.turned(turn(-MIRROR * axis_deg)),
            self.right and self.right.turned(turn(axis_deg)),
            self.links,
        )

    def points(self, build: Build) -> Array:
        """2 x POINTS x 3 in the world; NaN for a hand that is absent."""
        left, right = (
            hand.points(build) if hand else np.full((POINTS, 3), np.nan) for hand in self.hands
        )
        return np.stack([left * MIRROR, right])

    def settled(self, build: Build) -> "Pose":
        present = self.left or self.right
        assert present is not None
        both = [hand or present.moved((0, -500, 0)) for hand in self.hands]
        rotations = np.stack([hand.rotation for hand in both])
        wrists = np.stack([hand.wrist for hand in both])
        angles = np.clip(np.stack([hand.angles for hand in both]), LOWEST, HIGHEST)
        links = np.array(self.links, float).reshape(-1, 3)
        settle(rotations, wrists, angles, build.fixed, build.lengths, build.girth, links)
        left, right = (
            hand and Hand(rotation, wrist, bends, reachable(hand.to_elbow, rotation), hand.prop)
            for hand, rotation, wrist, bends in zip(
                self.hands, rotations, wrists, angles, strict=True
            )
        )
        return Pose(left, right)

    def jittered(self, rng: Rng, amount: float = 1.0) -> "Pose":
        def jitter(hand: Hand) -> Hand:
            knuckle = hand.wrist + hand.rotation @ KNUCKLE
            hand = hand.turned(turn(rng.normal(0, 3 * amount, 3)), knuckle)
            spread_deg = np.array([(6, 4, 6, 8)] + [(4, 1.8, 4, 4)] * 4)
            return replace(
                hand,
                wrist=hand.wrist + rng.normal(0, 0.15 * amount, 3),
                angles=hand.angles + np.radians(rng.normal(0, spread_deg * amount)),
                to_elbow=unit(hand.to_elbow + rng.normal(0, 0.09 * amount, 3)),
            )

        return Pose(self.left and jitter(self.left), self.right and jitter(self.right), self.links)

    def slackened(self, rng: Rng) -> "Pose":
        """Each hand rolled and shifted a little, its straight fingers bent and its curled lax."""
        lax, droop = rng.uniform(0, 0.4), np.radians(rng.uniform(0, 14))

        def slacken(hand: Hand) -> Hand:
            roll = hand.rotation[:, 1] * rng.normal(0, 16) + rng.normal(0, 6, 3)
            turned = hand.turned(turn(roll), hand.wrist + hand.rotation @ KNUCKLE)
            bends = hand.angles[_BENDS] * (1 - lax * rng.uniform(0.3, 1.3, (4, 1)))
            angles = hand.angles.copy()
            angles[_BENDS] = np.maximum(bends, droop * rng.random((4, 1)))
            angles[0] += np.radians(rng.normal(0, 12, 4))
            return replace(turned.moved(rng.normal(0, 0.4, 3)), angles=angles)

        left, right = (hand and slacken(hand) for hand in self.hands)
        return Pose(left, right, self.links)


def reachable(to_elbow: Array, rotation: Array) -> Array:
    """The nearest direction of the forearm that a wrist allows."""
    straight = -rotation[:, 1]
    if to_elbow @ straight >= np.cos(np.radians(_MAX_WRIST_BEND_DEG)):
        return to_elbow
    limit = np.radians(_MAX_WRIST_BEND_DEG)
    return np.asarray(frame(straight, to_elbow) @ (0, np.cos(limit), np.sin(limit)))


def hand(
    digits: Sequence[Digit],
    at: Vector,
    point: Vector,
    palm: Vector,
    elbow: Vector,
    anchor: Vector = KNUCKLE,
    prop: str | None = None,
) -> Hand:
    """A hand with its `anchor` at `at`, that points, faces and has its elbow these ways."""
    rotation = frame(point, palm)
    return Hand(rotation, at - rotation @ anchor, np.radians(digits), unit(elbow), prop)


def tips_meet(*tips: int) -> list[Link]:
    return [(LEFT + tip, RIGHT + tip, 1.15) for tip in tips]
