"""`replay`, `classify`, `doctor`, `signs` and `demo`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from PIL import Image
from typer.testing import CliRunner

from jutsud.cli import app
from jutsud.daemon import doctor
from jutsud.learn import personal
from jutsud.signs import BUILT_IN
from jutsud.vision.hints import rotation_hint
from tests.daemon.rig import TABLE
from tests.daemon.scripted import Vision, write_signs


@pytest.fixture(autouse=True)
def models_asked_for(monkeypatch, home):
    (home / "jutsus.yaml").write_text(TABLE)
    asked = []
    for module in (personal, doctor):
        monkeypatch.setattr(module, "load_vision", lambda models: asked.append(models) or Vision())
    return asked


def jutsud(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_replay_gives_signs_and_casts_with_the_deciding_frames_time(tmp_path):
    done = jutsud("replay", write_signs(tmp_path / "a.avi", "ram snake tiger"), "--json")
    assert records(done) == [
        {"event": "sign", "t": 0.1, "sign": "ram"},
        {"event": "sign", "t": 0.6, "sign": "snake"},
        {"event": "sign", "t": 1.1, "sign": "tiger"},
        {"event": "cast", "t": 1.1, "jutsu": "clone"},
    ]


def test_replay_obeys_a_pause_and_a_profile(tmp_path):
    video = write_signs(tmp_path / "a.avi", "ox hare - boar rat - ram snake tiger")
    done = jutsud("replay", video, "--json", "--profile", "storm")
    assert [record["jutsu"] for record in records(done) if "jutsu" in record] == ["dash", "seal"]
    assert jutsud("replay", video, "--profile", "strom").exit_code == 1


def test_classify_goes_on_past_a_bad_picture_and_then_fails(tmp_path):
    rat, bad, empty = (tmp_path / name for name in ("rat.png", "bad.png", "empty.png"))
    Image.new("L", (8, 8), 10).save(rat)
    Image.new("L", (8, 8), 0).save(empty)
    bad.touch()
    done = jutsud("classify", rat, bad, empty, "--json")
    assert records(done) == [
        {"file": str(rat), "best": "rat", "sign": "rat", "confidence": 0.95},
        {"file": str(empty), "best": None, "sign": None, "confidence": 0},
    ]
    assert (done.exit_code, "bad.png: not a picture" in done.stderr) == (1, True)


def test_classify_uses_the_tables_confidence_and_models(tmp_path, home, models_asked_for):
    (home / "jutsus.yaml").write_text(TABLE.replace("mlp", "mlp, confidence: 0.99, models: ."))
    Image.new("L", (8, 8), 10).save(tmp_path / "rat.png")
    (record,) = records(jutsud("classify", tmp_path / "rat.png", "--json"))
    assert (record["best"], record["sign"], models_asked_for) == ("rat", None, [home])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")
def test_doctor_goes_through_everything_and_names_fixes(tmp_path, home):
    (home / "jutsus.yaml").write_text(TABLE.replace("snake", "snek"))
    done = jutsud("doctor", "--source", write_signs(tmp_path / "dark.avi", "rat"), "--json")
    found = {record["topic"]: record for record in records(done)}
    levels = [found[topic]["level"] for topic in ("table", "light", "input")]
    assert (levels, done.exit_code) == (["fail", "warn", "fail"], 1)
    assert "Too dark" in found["light"]["fix"] and found["input"]["fix"]
    assert {"camera", "models"} <= found.keys()


def test_doctor_tells_the_hint_on_a_turned_camera_from_that_on_light():
    turned = rotation_hint(180, 0)
    findings = doctor._picture(doctor._Sample("C920", [0.0], 0.5, [turned]))
    assert [(f.topic, f.level) for f in findings] == [("rotation", "warn"), ("light", "ok")]


def test_signs_lists_every_sign_and_knows_aliases():
    assert [record["sign"] for record in records(jutsud("signs", "--json"))] == list(BUILT_IN)
    (tiger,) = records(jutsud("signs", "Tora", "--json"))
    assert tiger["sign"] == "tiger" and Path(tiger["picture"]).is_file()
    assert "▀" in jutsud("signs", "tora", env={"FORCE_COLOR": "1", "TERM": "xterm"}).stdout
    assert "tiger" in jutsud("signs", "tigre").stderr


def test_the_demo_casts_and_leaves_nothing_behind(home):
    (home / "jutsus.yaml").unlink()
    done = jutsud("demo")
    assert (done.exit_code, "would press" in done.stdout) == (0, True)
    assert not list(home.iterdir())


def test_the_manual_names_every_command_and_option():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    for name, command in typer.main.get_command(app).commands.items():
        rows = " ".join(row for row in manual.splitlines() if row.startswith(f"| `{name}"))
        options = [p.opts[0] for p in command.params if p.opts[0][0] == "-" and not p.hidden]
        assert rows and not [option for option in options if option not in rows], name


@pytest.mark.parametrize("command", ["--help", "--version", "status", "check"])
def test_light_commands_load_nothing_heavy(command):
    traced = [sys.executable, "-X", "importtime", "-m", "jutsud", command]
    imports = subprocess.run(traced, capture_output=True, text=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "cv2", "rich", "PySide6", "ai_edge_litert"}
