import base64
import json
from contextlib import contextmanager
from itertools import groupby

import pytest

from jutsud.capture import sources
from jutsud.capture.errors import CameraError
from jutsud.capture.frame import Frame
from jutsud.cli import lessons
from jutsud.learn import steps, store
from jutsud.learn.table_use import signs_to_calibrate
from jutsud.sign_guide import DESCRIPTIONS
from jutsud.signs import SEALS
from tests.learn import fakes


def turn(shape, seconds=2.0):
    """The countdown, in which the hands are still on their way, and then the sign."""
    return [("on the way", 3.1), (shape, seconds)]


def test_the_whole_calibration_takes_about_a_minute(tmp_path, models, steps_of, read):
    shapes = {seal: seal for seal in SEALS} | {"ram": "ram+tiger"}
    spans = [*turn("chin", 3.1), *(span for seal in SEALS for span in turn(shapes[seal]))]
    assert sum(seconds for _, seconds in spans) < 70
    video = fakes.write_video(tmp_path / "me.avi", *spans)
    told = steps_of("calibrate", "none", *SEALS, "--source", video)
    assert [step["sign"] for step in told if step["event"] == "sign"] == ["none", *SEALS]
    assert {len(store.load(seal)) for seal in SEALS} == {20}
    assert told[-1]["before"] < told[-1]["after"] == 1
    assert (read("ram+tiger"), read("on the way")) == ("ram", "none")


def test_the_steps_that_the_dojo_shows(tmp_path, models, steps_of):
    video = fakes.write_video(tmp_path / "me.avi", *turn("clap", 1), (None, 0.7), ("clap", 5))
    told = [
        steps.decode(json.dumps(step))
        for step in steps_of("teach", "clap", "--source", video, "--preview")
    ]
    kinds = groupby(type(step).__name__ for step in told if not isinstance(step, steps.Picture))
    assert [kind for kind, _ in kinds] == [
        *("Plan", "Sign", "Countdown", "Progress", "Fitting", "Result")
    ]
    assert [step.seconds_left for step in told if isinstance(step, steps.Countdown)] == [3, 2, 1]
    progress = [step for step in told if isinstance(step, steps.Progress)]
    assert (progress[-1].done, progress[-1].rejected) == (50, 7)
    assert "Too dark" in progress[12].hint
    picture = next(step for step in told if isinstance(step, steps.Picture) and step.box)
    assert base64.b64decode(picture.jpeg_base64).startswith(b"\xff\xd8")


def test_a_sign_that_never_comes_is_passed_over(tmp_path, models, jutsud):
    spans = [*turn(None, 3.1), *turn(None, 8.1), *turn("ox")]
    video = fakes.write_video(tmp_path / "me.avi", *spans)
    result = jutsud("calibrate", "none", "rat", "ox", "--source", video)
    assert DESCRIPTIONS["ox"] in result.stdout
    assert result.stderr.startswith("rat is left out")
    assert store.kept_signs() == ("ox",)


def test_the_daemon_lends_its_camera_and_then_picks_up_the_result(models, jutsud, monkeypatch):
    happened = []

    @contextmanager
    def borrowed_camera():
        happened.append("borrowed")
        yield "its camera"
        happened.append("given back")

    def read_source(source, rotate):
        try:
            yield from (Frame(n / 10, fakes.picture("clap", n)) for n in range(1000))
        finally:
            happened.append(f"closed {source}")

    monkeypatch.setattr(lessons, "borrowed_camera", borrowed_camera)
    monkeypatch.setattr(sources, "read_source", read_source)
    monkeypatch.setattr(lessons, "reload_if_running", lambda: happened.append(store.taught_signs()))
    jutsud("teach", "clap")
    assert happened == ["borrowed", "closed its camera", "given back", ("clap",)]


def test_a_camera_that_fails_half_way_loses_no_finished_sign(models, jutsud, monkeypatch):
    def read_source(*_):
        yield from (Frame(n / 10, fakes.picture("rat", n)) for n in range(60))
        raise CameraError("It was unplugged.")

    monkeypatch.setattr(sources, "read_source", read_source)
    assert "unplugged" in jutsud("calibrate", "rat", "ox").stderr
    assert store.kept_signs() == ("rat",)


def test_giving_up_changes_nothing(models, jutsud, monkeypatch):
    def read_source(*_):
        yield from (Frame(n / 10, fakes.picture("rat", n)) for n in range(60))
        raise KeyboardInterrupt

    monkeypatch.setattr(sources, "read_source", read_source)
    jutsud("calibrate", "rat", "ox", fails=True)
    assert store.kept_signs() == ()


@pytest.fixture
def calibrate(tmp_path, models, steps_of):
    def run(signs, *spans):
        return steps_of(
            "calibrate", *signs, "--source", fakes.write_video(tmp_path / "me.avi", *spans)
        )

    return run


def asked(told):
    return [step["sign"] for step in told if step["event"] == "sign"]


def test_it_waits_for_a_beginner_who_cannot_keep_up(calibrate, read):
    late = [("rat", 12), ("fumbling", 1.5), ("dog", 3), ("fumbling more", 1.5), ("ox", 2)]
    told = calibrate(["rat", "ox"], *turn("rat"), *late)
    hints = {step["hint"] for step in told if step["event"] == "progress"}
    assert "That is your rat. Now make ox." in hints
    assert any("looks like dog" in hint for hint in hints)
    assert told[-1]["learned"] == ["rat", "ox"]
    assert len(store.load("ox")) == 20
    assert [read(shape) for shape in ("rat", "ox", "dog", "fumbling")] == [
        "rat",
        "ox",
        "dog",
        "none",
    ]


def test_a_seal_that_is_not_read_at_all_is_taken_once_it_has_been_held_a_while(calibrate, read):
    calibrate(["ox"], ("on the way", 3.1), ("fumbling", 2.5), ("my ox", 4.2))
    assert (read("my ox"), read("fumbling")) == ("ox", "none")


@pytest.mark.parametrize(
    ("shown", "learned"), [("ram+tiger", ["ram", "tiger"]), ("tiger", ["tiger"])]
)
def test_a_seal_read_as_another_has_that_one_asked_for_too(shown, learned, calibrate, read):
    told = calibrate(["ram"], *turn(shown), *turn("tiger"))
    assert (asked(told), told[-1]["learned"]) == (["ram", "tiger"], learned)
    assert read("tiger") == "tiger"


def test_it_waits_while_a_ram_that_reads_as_tiger_is_still_held(calibrate, read):
    calibrate(["ram"], *turn("ram+tiger", 7.5), ("tiger", 2.5))
    assert (read("ram+tiger"), read("tiger")) == ("ram", "tiger")


def test_a_wrong_seal_held_for_ever_is_not_learned(calibrate, read):
    calibrate(["ox"], ("dog", 20))
    assert "ox" not in store.kept_signs()
    assert read("dog") == "dog"


def test_it_asks_for_the_signs_that_the_table_uses(tmp_path, calibrate):
    table = tmp_path / "table.yaml"
    table.write_text(
        "jutsus: {a: {signs: palm swipe_left fist, do: {key: a}}}\n"
        "profiles: {game: {jutsus: {b: {signs: ok untaught_yet, do: {key: b}}}}}",
        encoding="utf-8",
    )
    spans = [*turn(None, 3.1), *turn("fist"), *turn("ok"), *turn("palm")]
    assert asked(calibrate(["--config", table], *spans)) == ["none", "fist", "ok", "palm"]


def test_a_table_of_swipes_and_taught_signs_asks_for_no_seal(tmp_path, lesson_from):
    table = tmp_path / "table.yaml"
    table.write_text("jutsus: {a: {signs: swipe_left clap, do: {key: a}}}", encoding="utf-8")
    assert signs_to_calibrate(table) == ["none", "palm"]
    lesson_from("teach", "clap", clap="clap")
    assert signs_to_calibrate(table) == ["none", "clap"]
