"""The shipped models on rendered and spliced video."""

import cv2
import numpy as np
import pytest

from jutsud import paths
from jutsud.capture.frame import Frame
from jutsud.capture.video import read_video
from jutsud.rules import Rules
from jutsud.sequence.events import Cast
from jutsud.signs import GESTURES
from jutsud.table.loading import load_table
from jutsud.vision.network import Network
from jutsud.vision.pipeline import Vision
from training import corpus as index
from training import splice
from training.images import conditions
from training.images.sprites import TEST_SEEDS
from training.render import render_clip, render_play, render_scene

TABLE = load_table(paths.STARTER_TABLE)


def timed(images, fps=10):
    return [Frame(n / fps, image) for n, image in enumerate(images)]


def casts(frames, **options):
    events = Rules(TABLE).play(map(Vision(**options).observe, frames))
    return [(event.jutsu.name, event.t) for event in events if isinstance(event, Cast)]


def names(found):
    return [name for name, _ in found]


def assert_the_schedule_changes_no_cast(frames, least):
    full, frugal = casts(frames, frugal=False), casts(frames)
    assert len(full) >= least
    assert names(frugal) == names(full)
    assert [t for _, t in frugal] == pytest.approx([t for _, t in full], abs=0.11)


def test_the_schedule_changes_no_cast_of_the_demo():
    assert_the_schedule_changes_no_cast(list(read_video(paths.DATA / "demo.mp4")), least=2)


def test_the_schedule_changes_no_spliced_cast_even_after_a_long_rest(corpus):
    photos = [p for p in index.photos(corpus) if p.person == "p1" or p.label in GESTURES]
    jutsus = [TABLE.jutsus[name] for name in ("chidori", "fireball", "play_pause")]
    signs = [sign for jutsu in jutsus for sign in (*[None] * 4, *jutsu.signs)]
    shown = splice.spliced([*signs, None], splice.photo_takes(photos), frames=5)
    assert_the_schedule_changes_no_cast(timed(splice.picture(p, corpus) for p in shown), least=3)


@pytest.mark.parametrize(("other_hand", "seed"), [("palm", 0), ("palm", 1), ("fist", 2)])
def test_a_gesture_counts_while_the_other_hand_is_up(mesh, other_hand, seed):
    steps = [(None, 1.5), *((sign, 0.6) for sign in TABLE.jutsus["play_pause"].signs)]
    clip = render_clip(steps, TEST_SEEDS + seed, (480, 360), other_hand=other_hand)
    assert names(casts(timed(scene.image for scene, _ in clip))) == ["play_pause"]


@pytest.mark.parametrize("light", ["coloured_light", "infra_red", "near_dark"])
def test_the_demo_casts_the_same_in_a_gamers_light(light):
    frames, change = list(read_video(paths.DATA / "demo.mp4")), getattr(conditions, light)
    lit = [Frame(frame.t, change(frame.image, np.random.default_rng(1))) for frame in frames]
    assert names(casts(lit)) == names(casts(frames))


def test_a_player_who_types_casts_nothing_and_most_work_is_skipped(mesh, monkeypatch):
    frames = timed(scene.image for scene in render_play(12, TEST_SEEDS, (480, 360)))
    pixels, run = [], Network.__call__
    monkeypatch.setattr(Network, "__call__", lambda net, x: pixels.append(x.size) or run(net, x))
    assert casts(frames) == []
    frugal = sum(pixels)
    assert casts(frames, frugal=False) == []
    assert frugal < 0.45 * (sum(pixels) - frugal)


def test_the_palm_is_still_at_rest_and_follows_a_move_in_the_same_frame(mesh):
    still, rng = render_scene("fist", TEST_SEEDS + 3).image, np.random.default_rng(0)
    path = np.array([0] * 20 + list(np.linspace(0, 60, 21)) + [60] * 10)
    moved = (cv2.warpAffine(still, np.array([[1, 0, x], [0, 1, 0]]), (640, 480)) for x in path)
    vision = Vision()
    vision.steering = True
    seen = [vision.observe(f) for f in timed((conditions.noisy(i, 3, rng) for i in moved), 30)]
    assert len({one.track for one in seen}) == 1
    x = np.array([one.palm.x for one in seen]) * 640
    assert max(x[2:20].std(), x[-8:].std()) < 0.15
    assert np.diff(x) == pytest.approx(np.diff(path), abs=0.7)


def test_there_is_no_palm_unless_something_steers(mesh):
    seen = Vision().observe(Frame(0, render_scene("fist", TEST_SEEDS + 3).image))
    assert (seen.best, seen.palm) == ("fist", None)
