"""A lesson never makes things worse, and an honest one from a stranger still helps."""

import random

import pytest

from jutsud.learn import store
from jutsud.signs import SEALS

STRANGER = {seal: seal for seal in SEALS} | {"ram": "ram+tiger", "dog": "dog+monkey", "ox": "my ox"}

# For the nth picture, how many seals behind the player is.
LAGS = {
    "late for half": lambda n: n < 6,
    "late for most": lambda n: n < 10,
    "round three seals": lambda n: n // 3 % 3 * 4,
    "at random": lambda n: random.Random(n).randrange(12),
    **{f"always {lag}": lambda _, lag=lag: lag for lag in (1, 2, 5)},
}


def lagging(lag, shapes):
    return {
        seal: [shapes[SEALS[(index - lag(n)) % 12]] for n in range(12)]
        for index, seal in enumerate(SEALS)
    }


@pytest.mark.parametrize("calibrated", [False, True])
@pytest.mark.parametrize("lag", LAGS.values(), ids=LAGS)
def test_a_fumbled_lesson_loses_no_seal_and_adds_no_wrong_one(lag, calibrated, lesson_from, read):
    if calibrated:
        lesson_from("calibrate", **STRANGER)
    before = {seal: read(shape) for seal, shape in STRANGER.items()}
    lesson_from("calibrate", **lagging(lag, STRANGER))
    for seal, shape in STRANGER.items():
        assert read(shape) in (seal, before[seal])


def test_a_strangers_honest_lesson_is_kept_whole(lesson_from, read):
    assert [read(STRANGER[seal]) for seal in ("ram", "dog", "ox")] == ["tiger", "monkey", "none"]
    lesson_from("calibrate", **STRANGER)
    assert [read(shape) for shape in STRANGER.values()] == list(SEALS)


def test_an_unread_seal_that_is_held_a_little_too_long_still_counts(lesson_from, read):
    lesson_from("calibrate", ox="my ox", hare=["my ox"] * 3 + ["hare"] * 9)
    assert (read("my ox"), len(store.load("hare"))) == ("ox", 9)


def test_the_good_half_of_a_late_players_frames_is_kept(lesson_from):
    lesson_from("calibrate", **lagging(LAGS["late for half"], dict(zip(SEALS, SEALS, strict=True))))
    assert {sign: len(kept) for sign, kept in store.load_all().items()} == dict.fromkeys(SEALS, 6)


@pytest.mark.parametrize(
    "lesson",
    [
        {"ram": "dog"},
        {"ram": "tiger"},
        {"ram": "tiger", "tiger": "ram"},
        {"ram": "tiger", "tiger": "ox"},
        {"ram": "chin", "ox": "chin"},
        {"ram": [f"pose {number}" for number in range(12)]},
        {"none": "snake"},
        {"none": "palm"},
    ],
    ids=str,
)
def test_a_lesson_with_nothing_good_in_it_changes_nothing(lesson, lesson_from):
    result = lesson_from("calibrate", **lesson)
    assert "nothing is changed" in result.stdout
    assert "To try again: jutsud calibrate" in result.stdout
    assert store.kept_signs() == ()


@pytest.mark.parametrize(("asked", "shown"), [("ox", "rat"), ("ram", "tiger"), ("none", "snake")])
def test_still_holding_the_last_seal_does_not_take_it_away(asked, shown, lesson_from):
    result = lesson_from("calibrate", **{shown: shown, asked: shown, "hare": "hare"})
    assert f"is left out: it looked like {shown}" in result.stderr
    assert set(store.kept_signs()) == {shown, "hare"}


def test_a_look_alike_among_good_frames_is_dropped(lesson_from, read):
    lesson_from("calibrate", ram=["tiger"] * 5 + ["ram"] * 7)
    assert (len(store.load("ram")), read("tiger")) == (7, "tiger")


@pytest.mark.parametrize("shape", ["tiger", "fumbling", "clap"])
def test_a_good_calibration_outlasts_a_wrong_shape(shape, lesson_from):
    lesson_from("calibrate", ram="ram", tiger="tiger")
    lesson_from("teach", "clap", clap="clap")
    kept = store.load_all()
    lesson_from("calibrate", ram=shape)
    assert store.load_all() == kept


def test_a_wrong_shape_that_was_kept_is_put_right_by_the_next_lesson(lesson_from, read):
    odd_tiger = "ram+tiger"
    assert "Calibrate tiger too" in lesson_from("calibrate", ram=odd_tiger).stderr
    assert "too like ram" in lesson_from("calibrate", tiger=odd_tiger).stderr
    lesson_from("calibrate", ram="ram", tiger=odd_tiger)
    assert (read("ram"), read(odd_tiger)) == ("ram", "tiger")
