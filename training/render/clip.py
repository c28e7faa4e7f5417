"""Video of one person who holds poses and moves between them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from jutsud.signs import SWIPES
from training.render.catalogue import posed
from training.render.geometry import Rng, smoothstep
from training.render.gestures import palm
from training.render.movement import HANDS_DOWN, between
from training.render.person import Person
from training.render.pose import Pose
from training.render.scene import Scene, Stage
from training.render.sprite import seeded

Step = tuple[str | None, float]  # a label, or None for hands down, and its seconds

_CHEST = np.array([0.0, -1.0, 25.0])
# From the middle of a sweep to its end. The player faces the lens, so their left is its right.
SWEEPS_CM = dict(zip(SWIPES, ((20, 0, 0), (-20, 0, 0), (0, 15, 0), (0, -15, 0)), strict=True))
_MOVE_S, _SWEEP_S, _SHUTTER_S = (0.15, 0.4), (0.22, 0.36), 1 / 60


@dataclass(frozen=True, slots=True)
class Passage:
    label: str | None
    seconds: float
    pose_at: Callable[[float], Pose]  # from the share of the passage that has gone by
    moving: bool = False


def held(label: str | None, seconds: float, pose: Pose) -> Passage:
    return Passage(label, seconds, lambda _: pose)


def _passage(label: str | None, seconds: float, rng: Rng, person: Person) -> Passage:
    if label is None:
        return held(label, seconds, HANDS_DOWN)
    if label not in SWEEPS_CM:
        return held(label, seconds, posed(label, rng, person.build, person.left_handed))
    middle = palm(rng).settled(person.build).moved((-5 if SWEEPS_CM[label][0] else -16, 0, 28))
    middle = middle.mirrored() if person.left_handed else middle
    reach = np.array(SWEEPS_CM[label]) * rng.uniform(0.9, 1.15)
    half = min(rng.uniform(*_SWEEP_S) / max(seconds, 1e-6), 1) / 2

    def pose_at(share: float) -> Pose:
        way = 2 * float(smoothstep(0.5 - half, 0.5 + half, share)) - 1
        return middle.turned((0, 0, -0.8 * reach[0] * way)).moved(reach * way)

    return Passage(label, seconds, pose_at, moving=True)


def _with_movements(holds: Sequence[Passage], rng: Rng, person: Person) -> Iterator[Passage]:
    for index, hold in enumerate(holds):
        if index:
            start, end = holds[index - 1].pose_at(1), hold.pose_at(0)
            move = partial(between, start, end, part_cm=rng.uniform(1.5, 6), build=person.build)
            yield Passage(None, rng.uniform(*_MOVE_S), move, moving=True)
        yield hold


def perform(
    stage: Stage, holds: Sequence[Passage], rng: Rng, fps: float
) -> Iterator[tuple[Scene, str | None]]:
    rates_hz, phases = rng.uniform(0.2, 1.6, (2, 6)), rng.uniform(0, 7, (2, 6))
    frame, start_s = 0, 0.0
    for passage in list(_with_movements(holds, rng, stage.person)):
        while (now_s := frame / fps) < start_s + passage.seconds - 1e-9:
            tremor = np.sin(2 * np.pi * rates_hz * now_s + phases).sum(axis=0)
            exposure = np.array([-0.5, 0, 0.5] if passage.moving else [0]) * _SHUTTER_S
            shares = np.clip((now_s - start_s + exposure) / passage.seconds, 0, 1)
            poses = [
                passage.pose_at(share).turned(0.2 * tremor[:3]).moved(0.1 * tremor[3:])
                for share in shares
            ]
            yield stage.film(poses, rng), passage.label
            frame += 1
        start_s += passage.seconds


def _beside(passage: Passage, other: Pose) -> Passage:
    def pose_at(share: float) -> Pose:
        own = passage.pose_at(share)
        if passage.label is None:
            return Pose(other.left or own.left, other.right or own.right)
        return Pose(own.left or other.left, own.right or other.right)

    return replace(passage, pose_at=pose_at)


def render_clip(
    steps: Sequence[Step],
    seed: int,
    size: tuple[int, int] = (640, 480),
    fps: float = 10,
    other_hand: str | None = None,
) -> Iterator[tuple[Scene, str | None]]:
    """Each frame with the label that is being held, which is None on the way to the next.

    `other_hand` is a gesture that the idle hand keeps up all the while.
    """
    rng = seeded("clip", seed)
    person = Person.random(rng)
    stage = Stage.random(rng, person, size, _CHEST + rng.normal(0, 2, 3), rng.uniform(55, 78))
    holds = [_passage(*step, rng, person) for step in steps]
    if other_hand:
        other = posed(other_hand, rng, person.build, not person.left_handed)
        holds = [_beside(hold, other) for hold in holds]
    return perform(stage, holds, rng, fps)
