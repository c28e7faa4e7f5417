import math
import random
from itertools import pairwise

import pytest

from jutsud.actions.steering import Steering
from jutsud.table.model import Settings, Steer
from jutsud.vision.observation import Observation, Palm

FPS = 30
SCREEN = 1920, 1080


class Rig:
    """A hand before a camera, and all that steering sends. Ways are in hand sizes."""

    def __init__(self, output, speed=1, mirrored=False, size=0.2, cursor=(0.5, 0.5)):
        self.t, self.hand, self.track, self.size = 0.0, 0j, 1, size
        self.moved, self.cursor, self.notches, self.tilts, self.sent = 0j, cursor, 0, {}, []
        self.due, self._noise = None, random.Random(0)
        self.steering = Steering(
            Steer(output=output, speed=speed), Settings(mirrored=mirrored), self
        )
        self.go(0, 0.2)

    def move(self, right, down):
        assert (type(right), type(down)) == (int, int)
        self.moved += complex(right, down)
        self.sent.append((self.now, complex(right, down)))

    def point(self, x, y):
        self.cursor = x, y

    def pointer(self):
        return self.cursor

    def size_px(self):
        return SCREEN

    def scroll(self, notches):
        self.notches += notches

    def tilt(self, stick, right, up):
        self.tilts[stick] = right, up

    def go(self, way, seconds, scores=None):
        """To the player's right and down, as a camera that does not mirror sees it."""
        frames = round(seconds * FPS)
        for _ in range(frames):
            self.hand += way / frames
            seen = self.hand + complex(self._noise.gauss(0, 0.001), self._noise.gauss(0, 0.001))
            palm = Palm(0.5 - seen.real * self.size * 3 / 4, 0.5 + seen.imag * self.size, self.size)
            held = {"ram": 0.9} if scores is None else scores
            self.steering.see(Observation(self.t, scores=held, track=self.track, palm=palm), self.t)
            self.idle(1 / FPS)

    def idle(self, seconds):
        self.now, self.t = self.t, self.t + seconds
        while (due := self.steering.tick(self.now)) is not None and due < self.t:
            assert due > self.now
            self.now = due
        self.due = due


def moved_by(way, seconds=0.4, **options):
    rig = Rig("mouse", **options)
    rig.go(way, seconds)
    rig.go(0, 0.5)
    return rig.moved


def test_the_players_own_right_and_down():
    moved = moved_by(1 + 1j)
    assert moved.real > 500
    assert moved.imag == pytest.approx(moved.real, abs=5)
    assert moved_by(1 + 1j, mirrored=True) == pytest.approx(-moved.conjugate())


def test_distance_does_not_matter_and_speed_does():
    assert moved_by(1, size=0.08) == pytest.approx(moved_by(1, size=0.3), abs=2)
    assert moved_by(1, speed=2) == pytest.approx(2 * moved_by(1), abs=2)


def test_a_slow_hand_aims_finely():
    assert 100 < moved_by(1, seconds=5).real < moved_by(1).real / 3


def test_a_swaying_hand_moves_nothing_and_costs_no_tick():
    rig = Rig("mouse")
    for frame in range(5 * FPS):
        rig.go(0.015 * math.sin(math.tau * frame / FPS) - rig.hand, 1 / FPS)
    assert (rig.sent, rig.due) == ([], None)


def test_motion_starts_at_once_and_is_even_between_frames():
    rig = Rig("mouse")
    start = rig.t
    rig.go(2, 1)
    assert rig.sent[0][0] - start < 1 / FPS
    steady = [(t, step) for t, step in rig.sent if t > start + 0.3]
    assert max(b[0] - a[0] for a, b in pairwise(steady)) < 0.01
    assert max(step.real for _, step in steady) < 2000 / 90


@pytest.mark.parametrize("corner", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_the_pointer_gets_from_any_corner_to_the_opposite_one(corner):
    rig = Rig("pointer", cursor=(1 - corner[0], 1 - corner[1]))
    way = complex(2 * corner[0] - 1, 2 * corner[1] - 1)
    rig.go(1.6 * way, 0.5)
    rig.go(0, 0.3)
    assert rig.cursor == corner
    rig.go(-0.2 * way, 0.2)
    assert 0 < rig.cursor[0] < 1


def test_the_pointer_starts_where_it_is_or_else_in_the_middle():
    known, unknown = Rig("pointer", cursor=(0.1, 0.9)), Rig("pointer", cursor=None)
    assert (known.cursor, unknown.cursor) == ((0.1, 0.9), None)
    for rig in (known, unknown):
        rig.go(0.1, 0.2)
    assert known.cursor == pytest.approx((0.11, 0.9), abs=0.015)
    assert unknown.cursor == pytest.approx((0.51, 0.5), abs=0.015)


def test_the_click_lands_where_the_hand_began_to_open():
    rig = Rig("mouse")
    rig.go(0.5, 0.3)
    rig.go(0, 0.5)
    aimed = rig.moved
    rig.go(0.08j, 0.1)
    rig.go(2j, 0.4, scores={"palm": 0.9})
    assert rig.moved == aimed
    rig.steering.end()
    assert rig.moved == aimed


def test_a_hand_that_opens_on_the_move_takes_back_its_last_moment():
    rig = Rig("mouse")
    rig.go(1, 0.5)
    aimed = rig.moved
    rig.go(1 / 3, 1 / 6)
    rig.go(2j, 0.4, scores={"palm": 0.9})
    assert rig.moved.imag == pytest.approx(0, abs=5)
    rig.steering.end()
    assert rig.moved == pytest.approx(aimed, abs=25)


@pytest.mark.parametrize("scores", [{}, {"tiger": 0.9}])
def test_a_blurred_or_look_alike_frame_loses_no_motion(scores):
    rig = Rig("mouse")
    rig.go(0.5, 0.2)
    rig.go(0.5, 0.2, scores)
    rig.go(0, 0.5)
    assert rig.moved == moved_by(1)


def test_a_blur_early_in_a_brisk_move_does_not_throw_the_aim_back():
    rig = Rig("mouse")
    rig.go(0.3, 0.1)
    rig.go(0.3, 0.1, scores={"fist": 0.9})
    rig.go(0, 0.3)
    assert min(step.real for _, step in rig.sent) >= 0


def test_another_hand_or_a_jump_of_the_tracker_moves_nothing():
    rig = Rig("mouse")
    rig.track, rig.hand = 2, 0.5
    rig.go(0, 0.3)
    rig.hand = 3
    rig.go(0, 0.3)
    rig.steering.see(Observation(rig.t), rig.t)
    rig.steering.abort()
    assert rig.sent == []


@pytest.mark.parametrize("stick", ["left_stick", "right_stick"])
@pytest.mark.parametrize("stop", ["end", "abort", "no frames", "hand back"])
def test_a_stick_tilts_with_the_hand_and_always_returns(stick, stop):
    rig = Rig(stick)
    rig.go(0.34, 0.2)
    rig.go(0, 0.5)
    assert rig.tilts == {stick: pytest.approx((0.5, 0), abs=0.02)}
    rig.go(-0.34 - 2j, 0.4)
    rig.go(0, 0.3)
    assert rig.tilts[stick] == pytest.approx((0, 1), abs=0.02)
    if stop == "no frames":
        rig.idle(0.3)
    elif stop == "hand back":
        rig.go(2j, 0.4)
        rig.go(0, 0.3)
    else:
        getattr(rig.steering, stop)()
    assert rig.tilts[stick] == (0, 0)


def test_the_wheel_turns_for_as_long_as_the_hand_is_off_its_place():
    rig = Rig("scroll")
    rig.go(-1j, 0.2)
    rig.go(0, 0.3)
    before = rig.notches
    rig.go(0, 1)
    assert rig.notches - before == pytest.approx(20, abs=1)
    rig.go(1.34j, 0.2)
    rig.go(0, 0.3)
    before = rig.notches
    rig.go(0, 1)
    assert rig.notches - before == pytest.approx(-5, abs=1)
