"""The shipped models. They have trained on these people: accuracy is in docs/figures.md."""

import shutil
from contextlib import closing

import cv2
import numpy as np
import pytest

from jutsud import paths
from jutsud.capture.frame import Frame
from jutsud.capture.pictures import read_picture
from jutsud.errors import JutsudError
from jutsud.signs import HELD_SIGNS
from jutsud.vision.landmarks import Landmarker
from jutsud.vision.network import Network
from jutsud.vision.pipeline import Vision
from training import corpus as index
from training import splice


@pytest.fixture(scope="module")
def photos(corpus):
    return [photo for photo in index.photos(corpus) if photo.boxes]


@pytest.fixture
def picture(photos):
    def of(sign, nth=10):
        own = [p for p in photos if p.label == sign and p.person not in ("p2", "p3", "p4")]
        return splice.fitted(read_picture(own[len(own) // 2 + nth % 5].path))

    return of


@pytest.fixture
def passes(monkeypatch):
    """The input shape of each network that runs."""
    shapes, run = [], Network.__call__
    monkeypatch.setattr(Network, "__call__", lambda net, x: shapes.append(x.shape) or run(net, x))
    return shapes


@pytest.mark.parametrize("sign", HELD_SIGNS)
def test_each_sign_is_read_in_a_mirror_too(photos, sign):
    own = [photo for photo in photos if photo.label == sign]
    images = [read_picture(photo.path) for photo in own[:: len(own) // 10][:10]]
    vision = Vision()
    for versions in (images, [cv2.flip(image, 1) for image in images]):
        assert [vision.observe_picture(image).best for image in versions].count(sign) >= 8


@pytest.mark.parametrize("value", [0, 128, 255])
def test_a_blank_picture_has_no_hand(value):
    seen = Vision().observe_picture(np.full((480, 640, 3), value, np.uint8))
    assert (seen.box, seen.hands, seen.best) == (None, (), None)


def test_a_held_sign_has_landmarks_and_soon_costs_nothing(picture, passes):
    vision, image = Vision(), picture("peace")
    seen = [vision.observe(Frame(n / 10, image)) for n in range(3)]
    passes.clear()
    seen += [vision.observe(Frame(n / 10, image)) for n in range(3, 8)]
    assert passes == []
    assert [(one.t, one.best) for one in seen] == [(n / 10, "peace") for n in range(8)]
    (hand,) = seen[-1].hands
    assert np.linalg.norm(hand.embedding) == pytest.approx(1)
    assert hand.landmarks[:, :2].mean(axis=0) == pytest.approx(
        (seen[-1].box.cx, seen[-1].box.cy), abs=0.04
    )


def test_with_hands_down_it_dozes_and_a_sign_still_wakes_it(corpus, picture, passes):
    vision, rest = Vision(), splice.picture(None, corpus)
    for n in range(80):
        if n == 40:
            passes.clear()
        vision.observe(Frame(n / 10, np.roll(rest, 3 * n, axis=1)))
    assert passes.count((192, 256, 3)) <= 20  # the detector, on every other frame
    assert (224, 224, 3) not in passes  # the landmarker
    assert [vision.observe(Frame(8 + n / 10, picture("ox"))) for n in range(2)][-1].best == "ox"


@pytest.mark.parametrize("rest_frames", [40, 41])
def test_hands_that_come_up_during_a_doze_are_read_at_once(corpus, picture, rest_frames):
    vision, rest = Vision(), splice.fitted(splice.picture(None, corpus))
    for n in range(rest_frames):
        vision.observe(Frame(n / 10, np.roll(rest, n % 2, axis=1)))
    raised = rest.copy()
    raised[200:, 180:460] = cv2.resize(picture("ox"), (280, 280))
    assert vision.observe(Frame(rest_frames / 10, raised)).box


def test_it_stays_with_the_player_when_someone_behind_signs(picture):
    image = picture("snake")
    image[:120, :160] = cv2.resize(picture("ox"), (160, 120), interpolation=cv2.INTER_AREA)
    assert Vision().observe_picture(image).best == "snake"


@pytest.mark.parametrize("file", ["detector.tflite", "crop.tflite", "pose.tflite", "fusion.json"])
@pytest.mark.parametrize("damage", ["missing", "garbage", "another model"])
def test_a_damaged_model_is_named(tmp_path, file, damage):
    models = shutil.copytree(paths.MODELS, tmp_path / "modèles")
    (models / file).unlink()
    if damage != "missing":
        other = (models / "lstm.tflite").read_bytes()
        (models / file).write_bytes(b"junk" * 99 if damage == "garbage" else other)
    with pytest.raises(JutsudError, match=file):
        Vision(models)


def test_our_landmarks_match_mediapipes_own(photos, missing):
    try:
        from training.mediapipe_hands import MediaPipeHands

        theirs = MediaPipeHands(0.5)
    except OSError as error:
        missing(f"MediaPipe needs a system library: {error}")
    vision, same_network = Vision(), Landmarker(paths.DATA / "hand_landmark_full.tflite")
    shipped, like_for_like = [], []
    with closing(theirs):
        for photo in [p for p in photos if p.label in ("palm", "peace", "ok", "rock")][::6]:
            image = splice.fitted(read_picture(photo.path), (512, 512))
            found, ours = theirs(image), vision.observe_picture(image).hands
            if len(found) == len(ours) == 1:
                length = np.ptp(found[0][:, :2], axis=0).max()
                full = same_network.refine(image, ours[0].landmarks)
                for errors, hand in [(shipped, ours[0].landmarks), (like_for_like, full)]:
                    errors.append(np.linalg.norm(hand - found[0], axis=1).mean() / length)
    assert len(shipped) > 20
    assert np.median(like_for_like) < 0.04  # of the hand's length
    assert np.median(shipped) < 0.06  # the lite network
