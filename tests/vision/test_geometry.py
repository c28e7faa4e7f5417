"""The parts of vision that need no model."""

import numpy as np
import pytest

from jutsud.signs import CLASSES
from jutsud.vision import tuning
from jutsud.vision.boxes import overlap
from jutsud.vision.change import Thumbnail
from jutsud.vision.detector import Detection, decode
from jutsud.vision.embedding import describe_pose, embed
from jutsud.vision.imaging import CROP_PX, cut, window
from jutsud.vision.levelling import level
from jutsud.vision.looks import shrink
from jutsud.vision.observation import Box
from jutsud.vision.player import Player
from jutsud.vision.reader import fuse

HAND = np.random.default_rng(0).random((21, 3), np.float32)


def test_the_embedding_is_the_twenty_distances_at_unit_length():
    line = np.zeros((21, 3), np.float32)
    line[:, 2] = np.arange(21)
    gaps = np.array([4, 8, 12, 16, 4, 8, 12, 16, 20, 4, 4, 3, 3, 3, 3, 3, 6, 10, 14, 18])
    assert embed(line) == pytest.approx(gaps / np.linalg.norm(gaps))


def test_the_embedding_ignores_place_size_turn_and_mirror():
    other = (HAND[:, [1, 0, 2]] * [-3, 3, 3] + 7).astype(np.float32)
    assert embed(other) == pytest.approx(embed(HAND), abs=1e-5)


def test_a_pose_does_not_depend_on_which_hand_was_found_first():
    assert describe_pose([HAND, HAND + 1]) == pytest.approx(describe_pose([HAND + 1, HAND]))
    assert describe_pose([HAND, HAND + 1]) != pytest.approx(describe_pose([HAND, HAND + 3]))


@pytest.mark.parametrize(("left", "top", "lit"), [(2, 2, 16), (-2, -3, 2), (8, 9, 2), (-9, 30, 0)])
def test_a_window_is_black_past_the_edge(left, top, lit):
    part = window(np.ones((10, 10, 3), np.uint8), left, top, 4, 4)
    assert part.shape == (4, 4, 3)
    assert part[..., 0].sum() == lit


def test_a_point_in_a_crop_maps_back_to_the_frame():
    image = np.zeros((360, 640, 3), np.uint8)
    image[98:102, 398:402] = 255
    crop = cut(image, Box(0.6, 0.3, 0.1, 0.25))
    y, x = (np.argwhere(crop.image[..., 0] > 127).mean(axis=0) + 0.5) / CROP_PX
    (point,) = crop.to_frame(np.array([[x, y, 0]], np.float32))
    assert point[:2] * (640, 360) == pytest.approx((400, 100), abs=1)


def test_a_dim_picture_is_levelled_to_look_like_the_lit_one():
    lit = np.random.default_rng(0).integers(0, 256, (96, 96, 3), np.uint8)
    assert np.abs(level(lit // 4).astype(int) - level(lit)).max() < 8


@pytest.mark.parametrize("lamp", [(1, 0.25, 0.12), (0.05, 0.05, 1), (1, 0.15, 0.8), (0.4, 1, 0.4)])
def test_a_coloured_lamp_is_levelled_away(lamp):
    grey = np.random.default_rng(0).integers(0, 256, (96, 96, 1), np.uint8).repeat(3, axis=2)
    assert np.abs(level((grey * lamp).astype(np.uint8)).astype(int) - level(grey)).mean() < 5


def test_a_yellow_shirt_does_not_turn_the_hands_blue():
    picture = np.full((96, 96, 3), (10, 200, 230), np.uint8)
    picture[30:60, 30:60], picture[:8] = (150, 170, 220), 0
    blue, green, red = level(picture)[45, 45]
    assert blue < green < red


def test_dark_hands_beside_a_lamp_are_lifted():
    picture = np.full((96, 96, 3), 16, np.uint8)
    picture[:20, :40], picture[-8:] = 255, 0
    assert level(picture)[48, 48, 0] > 55


@pytest.mark.parametrize(
    ("frame", "small"),
    [((480, 640), (192, 256)), ((1080, 1920), (160, 288)), ((640, 480), (256, 192)),
     ((1, 1), (224, 224)), ((2, 5000), (128, 320))],
)  # fmt: skip
def test_any_frame_shrinks_to_about_the_same_area(frame, small):
    assert shrink(np.zeros((*frame, 3), np.uint8)).shape[:2] == small


def test_the_detectors_targets_decode_to_their_boxes():
    from training.images.scenes import signing, targets

    hands = [(Box(0.3, 0.4, 0.3, 0.2), "ram"), (Box(0.8, 0.7, 0.1, 0.12), "none")]
    heat, reach = targets(hands, signing)
    heat = heat.clip(1e-4, 1 - 1e-4)
    found = decode(np.log(heat / (1 - heat)), np.log(reach[..., :4] + 1e-9), 0.3)
    found.sort(key=lambda one: one[0].cx)
    assert [round(float(scores[1])) for _, scores in found] == [1, 0]
    assert min(overlap(got, box) for (got, _), (box, _) in zip(found, hands, strict=True)) > 0.98


NEAR = Detection(Box(0.4, 0.6, 0.3, 0.3), 0.7, 0.5)
FAR = Detection(Box(0.9, 0.2, 0.06, 0.06), 0.9, 1.0)


def test_a_bystanders_hands_lose_to_the_players():
    assert Player().own(0, [FAR, NEAR]) == [NEAR]


def test_a_large_doubtful_box_does_not_make_the_player_a_bystander():
    blanket = Detection(NEAR.box, 0.6, 0.9)
    assert FAR in Player().own(0, [FAR, blanket])


@pytest.mark.parametrize(
    ("other", "lone"),
    [
        (Detection(Box(0.8, 0.6, 0.3, 0.3), 0.7, 0.1), True),
        (Detection(Box(0.8, 0.6, 0.3, 0.3), 0.55, 0.1), False),  # doubtful
        (Detection(Box(0.8, 0.6, 0.2, 0.2), 0.7, 0.1), False),  # further off
        (Detection(Box(0.6, 0.6, 0.3, 0.3), 0.7, 0.1), False),  # touching
    ],
)
def test_a_box_is_of_one_hand_if_the_other_is_plainly_elsewhere(other, lone):
    assert Player().own(0, [NEAR, other])[0].lone == lone


def test_a_bystander_is_ignored_while_the_players_hands_are_down_but_not_for_ever():
    player = Player()
    player.signed(0, NEAR.box)
    assert player.own(20, [FAR]) == []
    assert player.own(600, [FAR]) == [FAR]


def test_noise_is_no_movement_but_a_finger_is():
    rng = np.random.default_rng(0)
    before, after = rng.normal(120, 4, (2, 192, 256, 3)).astype(np.uint8)
    assert not Thumbnail(after).has_changed(Thumbnail(before))
    after[100:112, 100:103] = 40
    assert Thumbnail(after).has_changed(Thumbnail(before), Box(0.4, 0.55, 0.2, 0.2))
    assert not Thumbnail(after).has_changed(Thumbnail(before), Box(0.9, 0.1, 0.1, 0.1))
    assert not Thumbnail(after).is_cut_from(Thumbnail(before))
    assert not Thumbnail(after // 2).is_cut_from(Thumbnail(before))  # a screen's flash
    after[:, :128] = 10
    assert Thumbnail(after).is_cut_from(Thumbnail(before))


def test_a_dark_finger_is_movement_before_a_bright_window():
    before = np.full((192, 256, 3), 250, np.uint8)
    before[60:, 80:180] = 12
    after = before.copy()
    after[100:112, 100:104] = 24
    assert Thumbnail(after).has_changed(Thumbnail(before))


def test_a_hand_that_sways_keeps_its_shape_but_not_one_that_folds_a_finger():
    def hand(left, fingers):
        image = np.random.default_rng(left).normal(60, 3, (480, 640, 3)).astype(np.uint8)
        image[240:320, left : left + 96] = 190
        for finger in range(fingers):
            image[170:240, left + 24 * finger : left + 24 * finger + 16] = 190
        return Thumbnail(image)

    before, box = hand(272, 3), Box(0.5, 0.51, 0.15, 0.31)
    assert hand(281, 3).reshaping(before, box) < tuning.RESHAPED
    assert hand(272, 2).reshaping(before, box) > tuning.RESHAPED
    assert hand(330, 3).reshaping(before, box) > tuning.RESHAPED


def test_distrust_between_ram_and_tiger_moves_no_other_score():
    ram, tiger = CLASSES.index("ram"), CLASSES.index("tiger")
    logits = np.zeros(len(CLASSES), np.float32)
    logits[[ram, tiger]] = 7, 7 - np.log(9)
    trusting, wary = (fuse(logits, None, np.array([1, 0, 0, 0, trust])) for trust in (1, 0.5))
    assert (trusting[ram] / trusting[tiger], wary[ram] / wary[tiger]) == pytest.approx((9, 3))
    assert np.delete(wary, [ram, tiger]) == pytest.approx(np.delete(trusting, [ram, tiger]))
