"""The training command from end to end, on a few frames of each sign and for a few steps."""

import csv
import os
import subprocess
import sys
from collections import Counter

import pytest

from jutsud import paths
from jutsud.capture.video import read_video
from jutsud.learn.anchors import load_anchors
from jutsud.recognizers.parameters import load_model
from jutsud.rules import Rules
from jutsud.table.loading import load_table
from jutsud.vision.pipeline import Vision
from training import corpus as index


def copy_some_rows(source, target, kind, most):
    seen = Counter()
    with source.open(newline="") as old, target.open("w", newline="") as new:
        reader = csv.DictReader(old)
        writer = csv.DictWriter(new, reader.fieldnames)
        writer.writeheader()
        for row in reader:
            seen[kind(row)] += 1
            if seen[kind(row)] <= most:
                writer.writerow(row)


@pytest.fixture
def small_corpus(corpus, tmp_path):
    small = tmp_path / "corpus"
    small.mkdir()
    for folder in filter(os.path.isdir, corpus.iterdir()):
        (small / folder.name).symlink_to(folder)
    folds = {photo.path: photo.fold for photo in index.photos(corpus)}

    def kind(row):
        return row["label"], folds[corpus / row["file"]], bool(row["boxes"])

    copy_some_rows(corpus / "frames.csv", small / "frames.csv", kind, 2)
    copy_some_rows(corpus / "clips.csv", small / "clips.csv", lambda row: row["source"], 1)
    return small


@pytest.mark.timeout(2400)
def test_it_ships_every_model_in_a_form_that_the_daemon_runs(small_corpus, mesh, tmp_path):
    shipped = tmp_path / "models"
    folders = {"CORPUS": small_corpus, "BUILD": tmp_path / "build", "TRACES": tmp_path / "traces"}
    env = os.environ | {f"JUTSUD_{name}": str(folder) for name, folder in folders.items()}
    command = [sys.executable, "-m", "training", "--ship", "--to", shipped, "--effort", "0.0002"]
    subprocess.run(command, env=env, cwd=index.ROOT, check=True)

    ours = {file.name: file.read_bytes() for file in shipped.iterdir()}
    assert ours.keys() == {file.name for file in paths.MODELS.iterdir()} - {"README.md"}
    assert all(ours[name] != (paths.MODELS / name).read_bytes() for name in ours)
    vision, rules = Vision(shipped), Rules(load_table(paths.STARTER_TABLE), shipped)
    load_anchors(shipped, vision.model_id)
    assert load_model("lstm", shipped).per_hour.keys() == load_model("lstm").per_hour.keys()
    list(rules.play(map(vision.observe, read_video(paths.DATA / "demo.mp4"))))
    assert rules.recognizer == "lstm"
