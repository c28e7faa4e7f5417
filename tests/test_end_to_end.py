"""The main job, with real parts all the way: frames in, keys out."""

import json
import subprocess
import sys

import pytest

from jutsud import paths
from jutsud.capture.video import read_video
from jutsud.rules import Rules
from jutsud.sequence.events import Cast
from jutsud.table.loading import load_table, parse_table
from jutsud.vision.pipeline import Vision
from training.splice import splice_video, write_video

FIREBALL = ["snake", "ram", "monkey", "boar", "horse", "tiger"]
SIGNS = [None, *FIREBALL, None, "ram", "snake", "tiger", None, "palm", "ok", "peace", None]
CASTS = ["fireball", "clone", "play_pause"]
MLP = "settings: {recognizer: mlp}\njutsus: {a: {signs: [ox, dog], do: {key: a}}}"
JUTSUD = [sys.executable, "-m", "jutsud"]


@pytest.fixture(scope="module")
def video(corpus, tmp_path_factory):
    return splice_video(tmp_path_factory.mktemp("video") / "casts.mp4", SIGNS, root=corpus)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def events(kind, output):
    lines = [json.loads(line) for line in output.splitlines()]
    return [line["jutsu" if kind == "cast" else "sign"] for line in lines if line["event"] == kind]


def test_signs_press_real_keys_in_another_window(xvfb, video, tmp_path):
    from tests.xlistener import XListener

    # It plays in real time, so in slow motion: a busy machine skips frames.
    slow = tmp_path / "slow.mp4"
    write_video(slow, (frame.image for frame in read_video(video)), fps=3)
    with XListener() as game:
        run(*JUTSUD, "run", "--source", slow)
        assert game.story() == "down:1 up:1 down:2 up:2 down:XF86AudioPlay up:XF86AudioPlay"
        assert not any(event.send_event for event in game.events())


@pytest.mark.parametrize("recognizer", ["lstm", "mlp"])
def test_replay_reports_each_sign_and_cast(video, tmp_path, recognizer):
    table = tmp_path / "table.yaml"
    starter = paths.STARTER_TABLE.read_text(encoding="utf-8")
    table.write_text(starter.replace("settings:", f"settings:\n  recognizer: {recognizer}"))
    output = run(*JUTSUD, "replay", video, "--config", table, "--json")
    assert events("sign", output) == [sign for sign in SIGNS if sign]
    assert events("cast", output) == CASTS


def test_no_clip_of_everyday_hands_casts(corpus):
    vision, starter = Vision(), load_table(paths.STARTER_TABLE)
    fallback = starter.model_copy(update={"settings": parse_table(MLP).settings})
    clips = sorted((corpus / "clips").glob("*.mp4"))
    assert len(clips) == 50
    for clip in clips:
        vision.reset()
        seen = [vision.observe(frame) for frame in read_video(clip)]
        for table in (starter, fallback):
            assert not [e for e in Rules(table).play(seen) if isinstance(e, Cast)], clip.name


def test_the_demo_casts_with_no_camera_and_no_display():
    assert events("cast", run(*JUTSUD, "replay", paths.DATA / "demo.mp4", "--json")) == [
        "clone",
        "fireball",
        "play_pause",
    ]
