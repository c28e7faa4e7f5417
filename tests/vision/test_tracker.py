"""Which hand is which, and which of them is read. No model is needed."""

import pytest

from jutsud.vision.detector import Detection
from jutsud.vision.leader import choose_leader
from jutsud.vision.observation import Box
from jutsud.vision.sighting import Sighting
from jutsud.vision.tracker import Tracker


def hand(x, y=0.5, side=0.15, score=0.8):
    return Detection(Box(x, y, side, side), score, 0.5)


def ids(*frames):
    """For each frame, the tracks in view from left to right."""
    tracker, seen = Tracker(), []
    for n, found in enumerate(frames):
        tracker.update(n / 10, found)
        for track in tracker.tracks:
            track.prove(0)
        in_view = [(one.candidates[0].box.cx, one.id) for one in tracker.tracks if one.in_view]
        seen.append([number for _, number in sorted(in_view)])
    return seen


def test_each_hand_keeps_its_track_whichever_is_surer():
    first, second = [hand(0.2, score=0.9), hand(0.7)], [hand(0.3), hand(0.75, score=0.9)]
    assert ids(first, second) == [[1, 2], [1, 2]]


def test_a_hand_outlasts_two_blurred_frames_but_not_half_a_second():
    assert ids([hand(0.2)], [], [], [hand(0.5)])[-1] == [1]
    assert ids([hand(0.2)], [], [], [], [], [hand(0.2)])[-1] == [2]


def test_a_weak_box_keeps_a_track_in_place_and_starts_none():
    weak = hand(0.5, score=0.15)
    assert ids([weak], [hand(0.5)], [weak], [hand(0.8, score=0.15)]) == [[], [1], [1], []]


def test_two_hands_that_join_are_one_track():
    tracker = Tracker()
    tracker.update(0, [hand(0.4), hand(0.6)])
    tracker.update(0.1, [hand(0.5, side=0.3), hand(0.42, score=0.4)])
    (pair,) = tracker.tracks
    assert [one.box.cx for one in pair.candidates] == [0.5, 0.42]


def read(left, right):
    """Each word is a hand's frame: a sign, `-` for no sign, or `.` for out of view."""
    tracker, leader, signs = Tracker(), None, []
    for n, words in enumerate(zip(left.split(), right.split(), strict=True)):
        shown = {x: word for x, word in zip((0.15, 0.85), words, strict=True) if word != "."}
        tracker.update(n / 10, [hand(x) for x in shown])
        for track in (one for one in tracker.tracks if one.in_view):
            found = track.candidates[0]
            word = shown[found.box.cx]
            track.prove(0)
            track.shows(n / 10, Sighting(found, sign=word, confidence=0.95 * (word != "-")))
        leader = choose_leader(n / 10, tracker.tracks, leader)
        signs.append(leader.sighting.sign if leader and leader.is_hands else ".")
    return " ".join(signs)


@pytest.mark.parametrize(
    ("signing", "other", "expected"),
    [
        ("ok ok - peace peace", "palm " * 5, "ok ok - peace peace"),
        ("ok ok . peace peace", "palm " * 5, "ok ok . peace peace"),
        (". . ok ok - - peace", "palm " * 7, "palm palm ok ok - - peace"),
        (". ok ok - peace", "- " * 5, "- ok ok - peace"),
        (". . ok ok - peace", "fist " * 6, "fist fist fist ok - peace"),
        ("ok " * 6, ". . palm palm palm palm", "ok ok ok ok ok ok"),
        ("ok " * 5, "- - fist - -", "ok ok ok ok ok"),
        ("ok ok - - -", "- - - peace peace", "ok ok - peace peace"),
    ],
)
def test_the_hand_that_signs_is_the_one_read(signing, other, expected):
    assert read(signing, other) == read(other, signing) == expected


def test_a_hand_that_has_waited_is_read_again_once_the_other_is_done():
    signs = read("ok ok" + " -" * 16, "palm " * 18).split()
    assert (signs[10], signs[-1]) == ("-", "palm")


@pytest.mark.parametrize(("moved_to", "sign"), [(0.6, "one"), (0.51, "fist")])
def test_a_steering_hand_keeps_its_sign_through_a_quick_move_only(moved_to, sign):
    tracker = Tracker()
    (track,) = tracker.update(0, [hand(0.5)])
    track.shows(0, Sighting(hand(0.5), scores={"one": 0.9}, sign="one", confidence=0.9))
    tracker.update(0.1, [hand(moved_to)])
    read = Sighting(hand(moved_to), scores={"fist": 0.9}, sign="fist", confidence=0.9)
    kept = track.through_blur(read)
    assert (kept.scores, kept.found) == ({sign: 0.9}, read.found)


def test_a_quick_hand_keeps_its_track_past_faint_boxes():
    left_behind = [hand(0.22, score=0.25), hand(0.45)]
    assert ids([hand(0.2)], left_behind)[-1] == [2, 1]
