"""Video of a player at a desk, who types, uses the mouse, sways and now and then drinks."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from training.render import desk
from training.render.catalogue import posed
from training.render.geometry import Rng, pick
from training.render.movement import between
from training.render.person import Person
from training.render.pose import Hand, Pose
from training.render.scene import Scene, Stage
from training.render.setting import DESK, Setting
from training.render.sprite import seeded

_AIM = np.array([0.0, -10.0, 25.0])
_SPELL_S, _BREAK_S, _MOVE_S = (3, 7), (1.5, 3), 0.5
_KEYSTROKE_DEG, _SWAY_CM, _MOUSE_CM = 7, 1.2, 2.5


def _spell(rng: Rng, person: Person) -> tuple[Pose, float]:
    """A pose, and for how many seconds it is kept."""
    keys = desk.resting(posed("typing", rng, person.build, False), person.build, 1)
    assert keys.right is not None
    chance = rng.random()
    if chance < 0.15:
        lifted = posed(pick(rng, "mug", "chin"), rng, person.build, False).right
        return Pose(keys.left, lifted), rng.uniform(*_BREAK_S)
    mouse = keys.right.moved((-14, 0, 0))
    return Pose(keys.left, mouse if chance < 0.6 else keys.right), rng.uniform(*_SPELL_S)


def _tapping(hand: Hand | None, rng: Rng) -> Hand | None:
    assert hand is not None
    taps = np.radians(rng.normal(0, _KEYSTROKE_DEG, (5, 1))) * (1, 0, 0.5, 0)
    return replace(hand.moved(rng.normal(0, 0.2, 3)), angles=hand.angles + taps)


def render_play(
    seconds: float, seed: int, size: tuple[int, int] = (640, 480), fps: float = 10
) -> Iterator[Scene]:
    rng = seeded("play", seed)
    person = Person.random(rng)
    pose, lasts_s = _spell(rng, person)
    seated = Stage.random(rng, person, size, _AIM, rng.uniform(65, 85))
    stage = seated.within(Setting.of(DESK, rng), _AIM, pose.points(person.build))
    furniture = stage.body[len(seated.body) :]
    rates_hz, phases = rng.uniform(0.1, 0.7, (2, 6)), rng.uniform(0, 7, (2, 6))
    before, began_s = pose, -_MOVE_S
    for now_s in np.arange(0, seconds, 1 / fps):
        if now_s > began_s + lasts_s:
            before, began_s, (pose, lasts_s) = pose, now_s, _spell(rng, person)
        share = (now_s - began_s) / _MOVE_S
        now = between(before, pose, share, 0, person.build) if share < 1 else pose
        wave = np.sin(2 * np.pi * rates_hz * now_s + phases).mean(axis=0) * np.tile((1, 0.2, 1), 2)
        right = now.right and now.right.moved(_MOUSE_CM * wave[3:])
        body = [replace(m, vertices=m.vertices + _SWAY_CM * wave[:3]) for m in seated.body]
        busy = Pose(_tapping(now.left, rng), _tapping(right, rng))
        yield replace(stage, body=[*body, *furniture]).film([busy], rng)
