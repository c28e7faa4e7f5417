import random
from dataclasses import replace

import pytest

from jutsud.sequence.events import Cast, Release, Sign
from jutsud.sequence.swipes import SwipeDetector
from jutsud.vision.observation import Box, Observation
from tests.sequence.timeline import feed, frames, jutsu, rules, told

SIZE = 0.2  # of the frame's height
OUT = [0, 0, 0, 0, 0.5, 1.3, 1.8, 1.8, 1.8, 1.8]


def path(xs=None, ys=None, aspect=4 / 3, size=SIZE, from_t=0.0, scores=None):
    """A hand at these distances, in hand sizes, right of and below a point in the picture."""
    xs, ys = xs or [0] * len(ys), ys or [0] * len(xs)
    for number, (x, y) in enumerate(zip(xs, ys, strict=True)):
        t = round(from_t + number / 10, 3)
        if x is None or y is None:
            yield Observation(t, aspect=aspect)
        else:
            box = Box(0.5 + x * size / aspect, 0.42 + y * size, size / aspect, size)
            yield Observation(t, box, (), scores or {}, aspect=aspect)


def swipes(observations, mirrored=False):
    detector = SwipeDetector(mirrored)
    found = (detector.step(observation) for observation in observations)
    return " ".join(swipe.sign.removeprefix("swipe_") for swipe in found if swipe)


def back(distances):
    return [-distance for distance in distances]


@pytest.mark.parametrize("aspect", [9 / 16, 4 / 3, 16 / 9])
@pytest.mark.parametrize("size", [0.12, 0.2])
def test_directions_are_the_players(aspect, size):
    view = {"aspect": aspect, "size": size}
    assert swipes(path(OUT, **view)) == "left"
    assert swipes(path(back(OUT), **view)) == "right"
    assert swipes(path(ys=OUT, **view)) == "down"
    assert swipes(path(ys=back(OUT), **view)) == "up"


def test_a_mirrored_camera_swaps_only_left_and_right():
    assert swipes(path(OUT), mirrored=True) == "right"
    assert swipes(path(ys=OUT), mirrored=True) == "down"


SIDEWAYS = {
    "short flick": ([0, 0, 0.1, 0.7, 0.9, 0.9, 0.9], "left"),
    "lost in blur": ([0, 0, 0, None, 1.5, 1.5], "left"),
    "quick return": (OUT + OUT[::-1], "left"),
    "again": (OUT + OUT[::-1] + OUT, "left left"),
    "back after a pause": (OUT + [1.8] * 6 + OUT[::-1], "left right"),
    "wind-up": ([0, 0, 0, -0.6, -0.9, -0.9, 0, 1, 1.5, 1.5], "left"),
    "slow reach": ([0, 0, *(step * 0.3 for step in range(9)), 2.4, 2.4], ""),
    "box jumps": ([0, 0, 0, 2, 2, 2, 2], ""),
    "box flits between hands": ([0, 0, 2, 0, 2, 2, 0, 0, 2, 2, 2], ""),
    "passes through the view": ([None, None, -2, -1, 0, 1, 2, None], ""),
    "other hand comes up later": ([0, 0, 0, None, None, None, None, 2, 2, 2], ""),
}
UPRIGHT = {
    "raised": [None, None, 2.4, 1.5, 0.5, 0, 0, 0, 0],
    "raised from the desk": [2.5, 2.5, 2.5, 2.5, 1.8, 0.8, 0, 0, 0, 0],
    "dropped to the waist": [0, 0, 0, 0, 0.6, 1.5, 2, 2, 2, 2],
    "a box on something else": [0, 0, 0, 0, None, None, 1.5, 1.5, 1.5, 1.5],
    "dropped": [0, 0, 0, 0, 0.5, 1.3, 2.1, None, None, None],
    "dropped to the desk": [0, 0, 0, 0, 0.6, 1.6, 2.5, 2.5, 2.5, 2.5],
}


@pytest.mark.parametrize(("xs", "expected"), SIDEWAYS.values(), ids=SIDEWAYS)
def test_sideways(xs, expected):
    assert swipes(path(xs)) == expected


@pytest.mark.parametrize("ys", UPRIGHT.values(), ids=UPRIGHT)
def test_raising_and_dropping_the_hands_is_no_swipe(ys):
    assert swipes(path(ys=ys)) == ""


def test_a_diagonal_a_scene_cut_and_a_moving_seal_are_no_swipes():
    assert swipes(path(OUT, OUT)) == ""
    assert swipes(replace(o, brightness=0.5 if o.t < 0.45 else 0.3) for o in path(OUT)) == ""
    assert swipes(path(OUT, scores={"ram": 0.9})) == ""


def test_a_change_of_hand_is_no_swipe():
    blurred = list(path(SIDEWAYS["lost in blur"][0]))
    assert swipes(replace(o, track=1 if o.box else None) for o in blurred) == "left"
    assert swipes(replace(o, track=1 + (o.t > 0.3) if o.box else None) for o in blurred) == ""


def test_ten_minutes_of_an_unsteady_box_hold_no_swipe():
    noise = random.Random(1)
    xs, ys = ([noise.gauss(0, 0.1) for _ in range(6000)] for _ in "xy")
    assert swipes(path(xs, ys)) == ""


def test_only_swipes_that_the_table_uses_are_signs():
    assert feed(rules(jutsu("other", "ram swipe_right")), path(OUT)) == []
    events = feed(rules(jutsu("next", "swipe_left")), path(OUT))
    assert told(events, (Sign, Cast, Release)) == "swipe_left@500 next@500 up:next@500"


def test_the_shape_of_the_swiping_hand_does_no_harm():
    palm = {"palm": 0.9}
    observations = [
        *frames("rock@0", until_ms=500),
        *path([0] * 4 + OUT, from_t=0.5, scores=palm),
        *frames("fist@1900"),
    ]
    jutsus = jutsu("it", "rock swipe_left fist"), jutsu("near", "rock fist")
    assert told(feed(rules(*jutsus), observations)) == "it@2000"


def test_a_wrong_sign_is_excused_only_by_the_swipe_that_follows():
    jutsus = jutsu("swiped", "rock swipe_left"), jutsu("held", "rock fist")
    assert told(feed(rules(*jutsus), frames("rock@0 palm@400 fist@1000"))) == ""
