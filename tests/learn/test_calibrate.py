import pytest

from jutsud.learn import disk, store
from jutsud.signs import HELD_SIGNS
from tests.learn import fakes


def test_a_misread_seal_is_read_right_afterwards_with_either_hand_leading(lesson_from, read):
    assert read("ram+tiger") == "tiger"
    said = lesson_from("calibrate", ram="ram+tiger").stdout
    assert "100% of the time, up from 0%" in said
    assert str(disk.folder()) in said
    assert read("ram+tiger") == read("ram+tiger", mirrored=True) == "ram"


def test_other_signs_and_other_poses_are_read_as_before(lesson_from, read):
    lesson_from("calibrate", ram="ram+tiger", dog="dog+monkey")
    assert [read(sign) for sign in HELD_SIGNS] == list(HELD_SIGNS)
    assert {read(f"pose {number}") for number in range(20)} == {"none"}


def test_a_resting_pose_stops_being_a_sign(lesson_from, read):
    assert read("chin+fist") == "fist"
    lesson_from("calibrate", none="chin+fist")
    assert (read("chin+fist"), read("fist")) == ("none", "fist")


def test_folders_go_by_any_case_or_alias_and_strays_are_named(lesson_from):
    result = lesson_from("calibrate", Sheep="ram", RAM="ram", TORA="tiger", drgon="dragon")
    assert {sign: len(jpegs) for sign, jpegs in store.load_all().items()} == {
        "ram": 24,
        "tiger": 12,
    }
    assert "did you mean 'dragon'" in result.stderr


def test_one_sign_alone_leaves_the_others_calibrated(lesson_from, read):
    lesson_from("calibrate", ram="ram+tiger")
    lesson_from("calibrate", "dog", dog="dog+monkey", ox="ox")
    assert store.kept_signs() == ("dog", "ram")
    assert (read("ram+tiger"), read("dog+monkey")) == ("ram", "dog")


def test_bad_pictures_and_those_with_no_hands_are_passed_over(tmp_path, models, steps_of):
    folder = fakes.write_pictures(tmp_path / "h\u00e4nde [x]" / "ram", "ram")
    (folder / "broken.jpg").write_bytes(b"no picture")
    (folder / ".DS_Store").write_bytes(b"litter")
    fakes.write_video(folder / "clip.avi", ("ram", 0.5), (None, 0.3))
    steps = steps_of("calibrate", "--from", folder.parent)
    (caution,) = [step["text"] for step in steps if step["event"] == "caution"]
    assert "broken.jpg" in caution
    assert [step for step in steps if step["event"] == "progress"][-1]["rejected"] == 3
    assert len(store.load("ram")) == 12 + 5


def test_calibrating_again_adds_to_the_frames_up_to_a_limit(lesson_from):
    counts = []
    for _ in range(3):
        lesson_from("calibrate", ram=["ram+tiger"] * 25)
        counts.append(len(store.load("ram")))
    assert counts == [25, 50, 60]


def test_it_is_judged_at_the_tables_confidence(tmp_path, models, steps_of):
    folder = fakes.write_pictures(tmp_path / "in" / "ram", "ram")
    table, before = tmp_path / "table.yaml", []
    for confidence in (0.6, 0.999):
        table.write_text(f"settings: {{confidence: {confidence}}}\njutsus:", encoding="utf-8")
        before.append(
            steps_of("calibrate", "--from", folder.parent, "--config", table)[-1]["before"]
        )
        steps_of("calibrate", "--reset")
    assert before == [1, 0]


def test_undo_puts_back_what_the_last_calibration_replaced(lesson_from, jutsud, read):
    lesson_from("calibrate", ram="ram+tiger", ox="ox")
    kept = store.load_all()
    assert "calibrate --undo" in lesson_from("calibrate", ram="ram", dog="dog+monkey").stdout
    lesson_from("teach", "clap", clap="clap")
    assert "dog and ram" in jutsud("calibrate", "--undo").stdout
    assert store.load_all() == kept | {"clap": store.load("clap")}
    assert (read("ram+tiger"), read("dog+monkey"), read("clap")) == ("ram", "monkey", "clap")
    assert "no lesson to undo" in jutsud("calibrate", "--undo").stdout


def test_reset_deletes_the_calibration_and_keeps_taught_signs(lesson_from, jutsud, read):
    lesson_from("calibrate", ram="ram+tiger", dog="dog+monkey")
    lesson_from("teach", "clap", clap="clap")
    jutsud("calibrate", "--reset", "sheep")
    assert (read("ram+tiger"), read("dog+monkey")) == ("tiger", "dog")
    jutsud("calibrate", "--reset")
    assert (read("dog+monkey"), read("clap")) == ("monkey", "clap")
    assert not [path for path in disk.folder().iterdir() if "dog" in path.name]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["calibrate", "tigre"], "did you mean 'tiger'"),
        (["calibrate", "swipe_left"], "movement"),
        (["calibrate", "--from", "nowhere"], "not a folder"),
        (["calibrate", "--from", "."], "no folder named after a sign"),
        (["calibrate", "--from", ".", "--reset"], "do not go together"),
        (["calibrate", "--source", "nothing.mp4"], "nothing.mp4"),
    ],
)
def test_bad_input_names_its_cause(words, cause, models, jutsud, monkeypatch):
    monkeypatch.chdir(models)
    assert cause in jutsud(*words, fails=True).stderr
    assert store.kept_signs() == ()


def test_with_no_hands_nothing_is_saved(lesson_from):
    assert "nothing is changed" in lesson_from("calibrate", ram=None, fails=True).stderr
    assert store.kept_signs() == ()
