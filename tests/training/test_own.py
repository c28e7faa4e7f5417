import json
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from jutsud import paths
from jutsud.errors import JutsudError
from jutsud.table.loading import parse_table
from jutsud.vision.network import Network
from jutsud.vision.observation import Box
from jutsud.vision.pipeline import Vision
from jutsud.vision.reader import CROP_FILE, softmax
from training import corpus as corpus_files
from training.own import head
from training.own.building import build
from training.own.combos import Stitcher, learnable
from training.own.footage import listed, read_footage
from training.splice import Takes, splice_video

ROOT = Path(__file__).parents[2]
COMBO = ["palm", "ok", "peace"]
JUTSUS = "jutsus: {play: {signs: [palm, ok, peace], do: {key: a}}}\n"


def run(*arguments):
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)
    assert done.returncode == 0, done.stderr
    return done


def test_the_walk_in_the_docs(corpus, tmp_path):
    def video(name, signs):
        return splice_video(tmp_path / f"{name}.mp4", signs, root=corpus)

    signs, models, table = tmp_path / "my signs", tmp_path / "módels", tmp_path / "table.yaml"
    camera = video("camera", [sign for sign in COMBO for _ in range(8)])
    run("jutsud", "record", signs, *COMBO, "--clips", 1, "--source", camera)
    table.write_text(JUTSUS)
    said = run("training.own", signs, "--out", models, "--combos", table, "--effort", 0.01).stdout
    table.write_text(JUTSUS + "settings:" + said.split("your table:")[1], "utf-8")

    casts = video("casts", [*COMBO, None, None, None, *COMBO[::-1], None, None, None, "palm"])
    replayed = run("jutsud", "replay", casts, "--config", table, "--json")
    events = [json.loads(line) for line in replayed.stdout.splitlines()]
    assert [event.get("sign") or event["jutsu"] for event in events] == [*COMBO, "play"]
    assert events[-1]["t"] >= 4  # after the timeout, as only the combo LSTM answers
    assert Vision(models).model_id != Vision().model_id
    shipped = {file.name for file in paths.MODELS.iterdir() if file.suffix != ".md"}
    assert {file.name for file in models.iterdir()} == shipped | {"combo.tflite", "combo.json"}


def test_a_correction_changes_the_logits_and_nothing_else(tmp_path):
    rng, shipped = np.random.default_rng(0), Network(paths.MODELS / CROP_FILE)
    picture = rng.integers(0, 256, shipped.shape)
    logits, joints, features = shipped(picture)
    weights = rng.normal(0, 0.01, (len(features), len(logits)))
    biases, content = rng.normal(size=len(logits)), shipped.content
    for times in (1, 2):  # tuned models can be tuned again
        content = head.corrected(content, weights, biases)
        (tmp_path / CROP_FILE).write_bytes(content)
        expected = logits + times * (features @ weights + biases), joints, features
        for got, wanted in zip(Network(tmp_path / CROP_FILE)(picture), expected, strict=True):
            np.testing.assert_allclose(got, wanted, atol=1e-3)


def test_a_correction_mends_what_is_wrong_and_keeps_the_rest():
    kinds = np.arange(300) % 3
    features = np.eye(3)[kinds] + np.random.default_rng(0).normal(0, 0.1, (300, 3))
    logits = 3 * np.eye(3)[np.minimum(kinds, 1)]  # takes the third kind for the second
    wanted = np.where(kinds[:, None] == 2, [0, 0, 1], softmax(logits))
    weights, biases = head.correction(features, logits, wanted)
    assert ((logits + features @ weights + biases).argmax(axis=1) == kinds).all()


def yolo_set(root, description, label="1 0.5 0.4 0.2 0.3\n", place="train/images"):
    for folder, name in [(place, "a.jpg"), (place.replace("images", "labels"), "a.txt")]:
        (root / folder).mkdir(parents=True, exist_ok=True)
        (root / folder / name).write_text(label)
    (root / "list.txt").write_text(f"./{place}/a.jpg\n")
    (root / "data.yaml").write_text(description, "utf-8")
    return root / "data.yaml"


@pytest.mark.parametrize(
    ("description", "place"),
    [
        ("train: ../train/images\nval: ../valid/images\nnames: [ox, Sheep]", "train/images"),
        ("path: set\ntrain: images\ntest:\nnames: {0: gassho, 1: ram}", "set/images/deep"),
        ("\ufeffpath: /moved\ntrain: [images/a]\nval: images/a\nnames: [0, ram]", "images/a"),
        ("train: list.txt\nnames: [ox, ram]", "images"),
    ],
)
def test_yolo_sets_as_tools_write_them(tmp_path, description, place):
    file = yolo_set(tmp_path, description, place=place)
    (photo,) = listed(file)
    assert photo.path.resolve() == tmp_path / place / "a.jpg"
    assert (photo.label, photo.boxes) == ("ram", (Box(0.5, 0.4, 0.2, 0.3),))
    assert listed(tmp_path) == [photo]


def test_an_outline_becomes_a_box_and_an_empty_label_no_sign(tmp_path):
    file = yolo_set(tmp_path, "train: train\nnames: [ox]", "0 0.25 0.25 0.75 0.25 0.5 0.5")
    for name in ("images/empty.jpg", "labels/empty.txt", "images/unlabelled.jpg"):
        (tmp_path / "train" / name).touch()
    assert [(photo.label, photo.boxes) for photo in listed(file)] == [
        ("ox", (Box(0.5, 0.375, 0.5, 0.25),)),
        ("none", ()),
    ]


@pytest.mark.parametrize(
    ("description", "label", "cause"),
    [
        ("train: [", "", "does not describe"),
        ("", "", "does not describe"),
        ("train: train", "", "names: Field required"),
        ("train: elsewhere\nnames: [ox]", "", "elsewhere, which is missing"),
        ("train: train\nnames: [ox]", "0 120 80 40 40", "a.txt:1: expected"),
        ("train: train\nnames: [ox]", "\n0 0.5 0.5 0.2", "a.txt:2: expected"),
        ("train: train\nnames: [ox]", "0", "a.txt:1: expected"),
        ("train: train\nnames: [ox]", "3 0.5 0.5 0.2 0.2", "no class 3"),
        ("train: train\nnames: [cat]", "0 0.5 0.5 0.2 0.2", "no picture with a box"),
    ],
)
def test_a_bad_yolo_set_names_its_fault(tmp_path, description, label, cause):
    with pytest.raises(JutsudError, match=cause):
        listed(yolo_set(tmp_path, description, label))


def test_the_detector_boxes_what_has_no_box(corpus, tmp_path, caplog):
    photos = [p for p in corpus_files.photos(corpus) if p.label == "dog"][:6]
    (tmp_path / "inu").mkdir()
    for number, photo in enumerate(photos):
        (tmp_path / "inu" / f"{number}.jpg").write_bytes(photo.path.read_bytes())
    (tmp_path / "inu" / "9.jpg").write_text("not a picture")
    found = read_footage(listed(tmp_path), Vision())["dog"]
    given = read_footage(photos, Vision())["dog"]
    assert [shot.hands[0][0] for shot in given] == [photo.boxes[0] for photo in photos]
    centres = [[(s.hands[0][0].cx, s.hands[0][0].cy) for s in shots] for shots in (found, given)]
    np.testing.assert_allclose(*centres, atol=0.1)
    assert "9.jpg" in caplog.text


def test_with_no_hands_nothing_is_written(tmp_path):
    (tmp_path / "ram").mkdir()
    cv2.imwrite(str(tmp_path / "ram" / "1.png"), np.zeros((48, 64, 3), np.uint8))
    with pytest.raises(JutsudError, match="frames with hands"):
        list(build(listed(tmp_path), paths.MODELS, tmp_path / "out"))
    assert not any((tmp_path / "out").iterdir())


def test_the_shipped_models_are_never_overwritten(tmp_path):
    with pytest.raises(JutsudError, match="another folder"):
        list(build([], tmp_path, paths.MODELS))


def test_only_jutsus_that_were_recorded_and_can_be_told_apart_are_learnt():
    table = parse_table("""
jutsus:
  recorded: {signs: [ox, dog], do: {key: a}}
  unrecorded: {signs: [ox, rat], do: {key: a}}
  twice: {signs: [dog, dog], do: {key: a}}
profiles:
  game:
    jutsus:
      same: {signs: [ox, dog], do: {key: b}}
      other: {signs: [dog, ox], do: {key: b}}
""")
    assert learnable(table, {"ox", "dog"}) == [("ox", "dog"), ("dog", "ox")]
    with pytest.raises(JutsudError, match="cover 0"):
        learnable(table, {"boar"})


def test_a_near_miss_is_never_a_combo_and_a_stray_sign_never_makes_a_longer_one():
    combos = [("a", "b"), ("c", "a", "b")]
    stitcher = Stitcher(combos, Takes((sign, [np.zeros(20)]) for sign in "abc"), seed=0)
    short, long, misses = ({"".join(stitcher.signs(c)) for _ in range(300)} for c in range(3))
    assert short == {"ab", "bab"}
    assert long == {"cab", "acab", "bcab"}
    assert {"a", "ba", "ca", "cb"} <= misses
    assert not any(miss.endswith("ab") for miss in misses)
