"""The shipped models on the corpus's frames, which for the letters no model was trained on."""

import json
import shutil

import cv2

from jutsud import paths
from jutsud.capture.frame import FPS
from jutsud.learn.anchors import load_anchors
from jutsud.vision.pipeline import Vision
from training import splice
from training.corpus import photos
from training.evaluate.personal import STAND_INS, WATER_DRAGON, by_label


def test_the_shipped_anchors_belong_to_the_shipped_network():
    anchors = load_anchors(paths.MODELS, Vision().model_id)
    assert len(anchors.points) == len(anchors.labels) > 1000


def test_with_clap_and_mizunoe_taught_the_water_dragon_casts(corpus, tmp_path, jutsud):
    """Spliced, and with two-handed letters standing in for the two signs."""
    everything = photos(corpus)
    shown, letters = by_label(p for p in everything if p.person == "p4"), by_label(everything)
    for sign, letter in STAND_INS.items():
        (tmp_path / sign).mkdir()
        for photo in letters[letter][::2]:
            shutil.copy(photo.path, tmp_path / sign)
        shown[sign] = letters[letter][1::2]
        jutsud("teach", sign, "--from", tmp_path)
    table, video = tmp_path / "table.yaml", tmp_path / "casts.avi"
    table.write_text(
        "jutsus:\n"
        f"  water_dragon: {{signs: {WATER_DRAGON}, do: {{key: a}}}}\n"
        "  reanimation: {signs: tiger snake dog dragon clap, do: {key: b}}\n"
    )
    signs = [*WATER_DRAGON.split(), None, "tiger", "snake", "dog", "dragon", "clap"]
    writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"MJPG"), FPS, splice.SIZE)
    for photo in splice.spliced(signs, splice.Takes(shown.items()), frames=6):
        writer.write(splice.picture(photo, corpus))
    writer.release()
    lines = jutsud("replay", video, "--config", table, "--json").stdout.splitlines()
    casts = [event["jutsu"] for event in map(json.loads, lines) if event["event"] == "cast"]
    assert len(WATER_DRAGON.split()) == 44
    assert casts == ["water_dragon", "reanimation"]
