"""The shipped models on the corpus's frames, which for the letters no model was trained on."""

import json
import shutil
from pathlib import Path

import cv2

from jutsud import paths
from jutsud.capture.frame import FPS
from jutsud.capture.pictures import read_picture
from jutsud.learn import disk, store
from jutsud.learn.anchors import load_anchors
from jutsud.learn.personal import load_vision
from jutsud.learn.readings import read_jpegs
from jutsud.learn.trial import read_as
from jutsud.signs import SEALS
from jutsud.vision.pipeline import Vision
from training import splice
from training.corpus import photos
from training.evaluate.personal import STAND_INS, WATER_DRAGON, by_label

FORMAT_1 = Path(__file__).parent / "format_1"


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


def test_what_the_first_release_stored_opens_whole_and_can_be_taught_over(jutsud):
    """The first release wrote these files, from rendered hands."""
    shutil.copytree(FORMAT_1, disk.folder())
    kept, vision = store.load_all(), load_vision()
    assert {sign: len(jpegs) for sign, jpegs in kept.items()} == {"ram": 5, "tiger": 5, "拍手": 5}
    assert list(vision.adapter.learned) == list(kept)
    for sign, jpegs in kept.items():
        readings = read_jpegs(vision, sign, jpegs).as_taken()
        assert {read_as(reading, vision.adapter, 0.6) for reading in readings} == {sign}
    for file in FORMAT_1.iterdir():
        assert (disk.folder() / file.name).read_bytes() == file.read_bytes()
    store.save({"拍手": kept["ram"]}, "teach")
    jutsud("teach", "--undo")
    assert store.load_all() == kept


def test_a_player_who_is_two_seals_late_teaches_nothing_wrong(corpus, tmp_path, steps_of):
    """Dog then shows monkey, its look-alike. The player catches up for ram alone."""
    shown = by_label(photo for photo in photos(corpus) if photo.person == "p4")
    for index, seal in enumerate(SEALS):
        (tmp_path / seal).mkdir()
        late = shown[SEALS[index - 2]][10:16]
        for number, photo in enumerate(late + (shown[seal][16:22] if seal == "ram" else [])):
            shutil.copy(photo.path, tmp_path / seal / f"{number}.jpg")
    assert set(steps_of("calibrate", "--from", tmp_path)[-1]["learned"]) <= {"ram"}
    vision = load_vision()
    read = [vision.observe_picture(read_picture(shown[seal][70].path)).best for seal in SEALS]
    assert read == list(SEALS)
