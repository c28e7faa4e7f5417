import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from jutsud.errors import JutsudError
from jutsud.signs import SEALS
from training import corpus as corpus_files
from training.corpus import Photo
from training.images import library
from training.reference import catalogue, cnn, combo_lstm, lone_detector, measuring, mlp, pictures


def test_a_left_out_person_is_in_no_training_set():
    people = [("p1", "p1"), ("p2", "p2"), ("p3", "p2"), ("p4", "p4")]
    photos = [Photo(Path(), "ox", (), who, fold=fold) for who, fold in people for _ in range(10)]
    photos += [Photo(Path(), "none", ())] * 10
    splits = {split.name: split for split in measuring.splits(photos, 0)}
    assert list(splits) == ["random", "p1", "p2", "p4"]
    for split in splits.values():
        assert not set(split.train) & set(split.test)
        assert {photos[index].label for index in split.test} == {"ox"}
    assert len(splits["random"].train) == 40
    assert {photos[index].person for index in splits["p2"].test} == {"p2"}
    assert {photos[index].person for index in splits["p2"].train} == {"p1", "p4", ""}


def test_no_hand_found_counts_as_wrong():
    scores = np.zeros((4, len(SEALS)), np.float32)
    scores[[0, 1, 2], [0, 0, 1]] = 0.9, 0.3, 0.9
    assert measuring.figures(scores, [SEALS[0]] * 4, 0.6) == {
        "frames": 4,
        "top-1": 0.5,
        "hand found": 0.75,
        "top-1 where found": 2 / 3,
        "right and over threshold": 0.25,
    }


def test_the_mlp_reads_shapes_and_the_way_between_wrists():
    hand = np.random.default_rng(0).normal(size=(21, 3))
    hand -= hand[0]
    alone, both = mlp.describe([hand]), mlp.describe([3 * hand + (3, 4, 0), hand])
    assert np.linalg.norm(alone[:63].reshape(21, 3), axis=1).max() == pytest.approx(1)
    assert not alone[63:].any()
    np.testing.assert_allclose(both, [*alone[:63], *alone[:63], 3, 4, 0, 5], atol=1e-6)


@pytest.mark.parametrize(
    ("build", "widths"),
    [
        (lambda: mlp.build(130), [128, 64, 12]),
        (cnn.build, [64, 128, 256, 512, 1024, 1024, 13]),
        (lambda: combo_lstm.build(10), [256, 256, 128, 64, 10]),
    ],
)
def test_the_layers_are_those_described(build, widths):
    found = [getattr(layer, "units", getattr(layer, "filters", 0)) for layer in build().layers]
    assert list(filter(None, found)) == widths


def test_the_combo_lstm_rate_drops_after_those_epochs():
    rates = [combo_lstm.rate_at(epoch) for epoch in (0, 29, 30, 50, 120, 200, 299)]
    assert rates == [1e-3, 1e-3, 1e-4, 1e-5, 5e-6, 5e-7, 5e-7]


def test_the_mlp_learns_and_finds_its_landmarks_once(corpus, tmp_path, monkeypatch):
    photos = [p for p in corpus_files.photos(corpus) if p.person == "p2"]
    photos = [p for p in photos if p.label in ("bird", "boar")][::10]
    model = mlp.Mlp(photos, 126, 1, tmp_path / "cache.json")
    everything = np.arange(len(photos))
    model.fit(everything[::2])
    labels = [photo.label for photo in photos[1::2]]
    assert measuring.figures(model.read(everything[1::2]), labels, 0.6)["top-1"] > 0.8
    monkeypatch.setattr(mlp, "read_picture", None)
    mlp.Mlp(photos, 130, 1, tmp_path / "cache.json")


def test_the_lone_detector_is_taught_the_box_and_the_seal(corpus, monkeypatch):
    """Its own targets, put in place of its output, must decode to the right seal."""

    class Echo:
        def __init__(self, *_):
            pass

        def fit(self, example, train):
            _, (self.heat, self.reach) = next(pictures.batches(example, train, 1, 0))

        def predict(self, images):
            return 10 * self.heat - 5, np.log(self.reach[..., :4].clip(0.1))

    monkeypatch.setattr(pictures, "Learner", Echo)
    monkeypatch.setattr(lone_detector.detector, "build", lambda marks: [None])
    photo = next(p for p in corpus_files.photos(corpus) if p.label == "dog")
    model, only = lone_detector.LoneDetector([photo], 0, 0), np.array([0])
    model.fit(only)
    assert measuring.figures(model.read(only), ["dog"], 0.9)["right and over threshold"] == 1


def test_the_command_writes_each_split(corpus, tmp_path):
    arguments = ["mlp130", "--every", "150", "--effort", "0", "--out", str(tmp_path)]
    command = [sys.executable, "-m", "training.reference", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=corpus_files.ROOT)
    assert done.returncode == 0, done.stderr
    assert list(json.loads((tmp_path / "mlp130.json").read_text())) == ["random", "p1", "p2", "p4"]
    assert "top-1 where found" in done.stdout


def test_the_peer_needs_its_model(corpus):
    with pytest.raises(JutsudError, match="--model"):
        catalogue.run("peer", None, None, 1, 1, 0)


def test_our_random_split_trains_on_none_of_its_test_photos(corpus, monkeypatch):
    tested, *others = [p for p in corpus_files.photos(corpus) if p.label == "dog"][::200]
    monkeypatch.setattr(library, "boxed_photos", lambda: [tested, *others])
    monkeypatch.setattr(library, "labelled_boxes", dict)
    monkeypatch.setattr(library.corpus, "clips", list)
    shots = list(library.corpus_shots({tested.path: measuring.RANDOM}))
    shelf, rng = library.Library(shots, measuring.RANDOM), np.random.default_rng(0)
    assert {id(shelf.draw("seal", rng)[0]) for _ in range(100)} == set(map(id, shots[1:]))
