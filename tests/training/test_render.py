from itertools import groupby

import cv2
import numpy as np
import pytest

from jutsud import paths, sign_guide
from jutsud.errors import JutsudError
from jutsud.signs import BUILT_IN, GESTURES, SEALS
from training.render import LABELS, NEGATIVES, assets, render_clip, render_hands, render_scene
from training.render.catalogue import posed
from training.render.contact import gap_cm
from training.render.likeness import like_a_gesture, like_a_seal
from training.render.sign_page import sign_page
from training.render.sign_pictures import sign_picture
from training.render.skeleton import Build

SMALL = (160, 120)


def pose_of(label, seed):
    return posed(label, np.random.default_rng(seed), Build.average(), mirrored=False)


def points_of(label, seed):
    return pose_of(label, seed).points(Build.average())


@pytest.mark.parametrize("skin", ["mesh", "capsules"])
@pytest.mark.parametrize("label", LABELS)
def test_joints_lie_on_the_drawn_hands_and_in_their_boxes(mesh, label, skin):
    sprite = render_hands(label, 1, size=96, skin=skin)
    joints = sprite.joints[:, 1:, :2].reshape(-1, 2)
    joints = joints[~np.isnan(joints[:, 0])]
    columns, rows = (joints * 96).astype(int).T
    assert sprite.image.shape == (96, 96, 4)
    assert sprite.image[rows, columns, 3].min() > 100
    assert (sprite.image[..., 3] == 0).any()
    for x, y in joints:
        assert any(
            abs(x - box.cx) < box.w / 2 + 0.01 and abs(y - box.cy) < box.h / 2 + 0.01
            for box in sprite.boxes
        )


def test_a_seed_gives_one_picture(mesh):
    first, again, other = (render_hands("tiger", seed, 64).image for seed in (5, 5, 6))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("margin", [1.4, 4])
def test_a_sprite_is_centred_on_its_box(mesh, margin):
    (box,) = render_hands("dog", 0, 64, margin).boxes
    assert (box.cx, box.cy, max(box.w, box.h)) == pytest.approx((0.5, 0.5, 1 / margin))


def test_a_body_fills_in_behind_the_same_hands(mesh):
    alone, with_body = (render_hands("ram", 0, 64, 3, body=body) for body in (False, True))
    assert with_body.boxes == alone.boxes
    assert with_body.image[..., 3].mean() > 1.3 * alone.image[..., 3].mean()


@pytest.mark.parametrize(
    ("labels", "hands", "boxes"), [(SEALS, 2, 1), (GESTURES, 1, 1), (["apart"] * 30, 2, 2)]
)
def test_only_seals_are_joined(mesh, labels, hands, boxes):
    for seed, label in enumerate(labels):
        sprite = render_hands(label, seed, 32)
        assert np.isfinite(sprite.joints[:, 0, 0]).sum() == hands
        assert (len(sprite.boxes), sprite.joined) == (boxes, labels is SEALS)


@pytest.mark.parametrize("seal", SEALS)
def test_a_seals_hands_touch_without_passing_through_each_other(seal):
    gaps = [gap_cm(points_of(seal, seed).reshape(-1, 3)) for seed in range(20)]
    assert max(gaps) < 0.3
    assert np.median(gaps) > -1.1


def test_ram_holds_one_hand_higher_and_tiger_neither():
    def rises(seal):
        return [np.ptp(points_of(seal, seed)[:, 8, 1]) for seed in range(30)]

    assert np.percentile(rises("tiger"), 90) < 1 < np.percentile(rises("ram"), 10)


def test_signs_are_kept_out_of_the_made_up_negatives():
    assert all(like_a_seal(pose_of(seal, 3)) for seal in SEALS)
    assert all(like_a_gesture(pose_of(gesture, 3)) for gesture in GESTURES)
    for label in ("near", "random", "transition"):
        assert label in NEGATIVES
        assert not any(like_a_seal(pose_of(label, seed)) for seed in range(20))


def test_an_unknown_label_or_skin_is_named():
    with pytest.raises(ValueError, match="'tigre'"):
        render_hands("tigre", 0)
    with pytest.raises(ValueError, match="'fur'"):
        render_hands("tiger", 0, skin="fur")


def test_a_changed_mesh_file_is_refused(tmp_path):
    (tmp_path / "hand.glb").write_bytes(b"glTF")
    with pytest.raises(JutsudError, match="delete it"):
        assets.fetch_hand(tmp_path / "hand.glb")


def test_a_missing_npm_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(JutsudError, match="npm is not installed"):
        assets.fetch_hand(tmp_path / "hand.glb")


def test_a_scene_has_the_hands_in_view(mesh):
    for seed, seal in enumerate(SEALS):
        scene = render_scene(seal, seed, SMALL)
        assert (scene.image.shape, len(scene.boxes), scene.joined) == ((120, 160, 3), 1, True)


def test_a_clip_holds_each_step_and_moves_between(mesh):
    frames = list(render_clip([(None, 0.2), ("ram", 0.5), ("palm", 0.3)], 0, SMALL))
    runs = [(label, len(list(run))) for label, run in groupby(label for _, label in frames)]
    assert [label for label, _ in runs] == [None, "ram", None, "palm"]
    assert runs[1::2] == [("ram", 5), ("palm", 3)]
    assert frames[0][0].boxes == ()
    assert all(scene.joined for scene, label in frames if label == "ram")


@pytest.mark.parametrize(
    ("swipe", "way"),
    [
        ("swipe_left", (1, 0)),
        ("swipe_right", (-1, 0)),
        ("swipe_up", (0, -1)),
        ("swipe_down", (0, 1)),
    ],
)
def test_a_swipe_goes_the_players_way_in_an_unmirrored_picture(mesh, swipe, way):
    first, *_, last = (scene.boxes[0] for scene, _ in render_clip([(swipe, 0.6)], 0, SMALL))
    assert np.dot((last.cx - first.cx, last.cy - first.cy), way) > 0.25


def test_every_sign_has_a_description_and_a_picture():
    assert set(sign_guide.DESCRIPTIONS) == {*BUILT_IN, "clap"}
    for sign in sign_guide.DESCRIPTIONS:
        assert cv2.imread(str(sign_guide.picture(sign)), -1).shape == (256, 256, 4)
    assert sign_guide.picture("../demo") is None


def test_the_shipped_picture_and_page_are_up_to_date(mesh):
    shipped = cv2.imread(str(sign_guide.picture("tiger")), -1)
    assert cv2.absdiff(shipped, sign_picture("tiger")).mean() < 2
    assert (paths.DATA.parents[1] / "docs" / "signs.md").read_text(encoding="utf-8") == sign_page()
