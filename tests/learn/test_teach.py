import pytest
from hypothesis import given
from hypothesis import strategies as st

from jutsud.errors import JutsudError
from jutsud.learn import disk, store
from jutsud.learn.names import new_sign_name
from jutsud.learn.personal import load_vision
from jutsud.signs import HELD_SIGNS
from jutsud.table.values import sign_name, words
from tests.learn import fakes

TABLE = "jutsus:\n  applaud:\n    signs: [ram, snake, clap]\n    do: [{key: a}]\n"


def test_a_taught_sign_is_read_and_nothing_else_changes(lesson_from, read):
    result = lesson_from("teach", "Clap", clap="clap")
    assert "left out" not in result.output
    assert read("clap") == read("clap", mirrored=True) == "clap"
    assert [read(sign) for sign in HELD_SIGNS] == list(HELD_SIGNS)
    assert {read(f"pose {number}") for number in range(20)} == {"none"}


def test_scores_stay_probabilities(lesson_from, models):
    lesson_from("teach", "clap", clap="clap")
    lesson_from("calibrate", ram="ram+tiger", tiger="tiger", none="chin")
    vision = load_vision(models)
    for shape in ["clap", "ram", "ram+tiger", "clap+ram", "chin", "pose"]:
        scores = vision.adapter.adjust(vision.glance_crop(fakes.picture(shape)))
        assert scores.min() >= 0
        assert scores.sum() == pytest.approx(1, abs=1e-4)


def test_it_can_be_taught_for_a_table_that_already_names_it(tmp_path, models, jutsud):
    table = tmp_path / "table.yaml"
    table.write_text(TABLE)
    jutsud("check", table, fails=True)
    pictures = fakes.write_pictures(tmp_path / "anything", "clap")
    jutsud("teach", "clap", "--from", pictures, "--config", table)
    jutsud("check", table)
    assert "applaud" in jutsud("teach", "--forget", "clap", "--config", table).stderr


@pytest.mark.parametrize(
    ("shape", "cause"),
    [
        ("tiger", "looked like tiger"),
        ("clap", "looked like clap"),
        ("chin", "looked like your hands at rest"),
        ([f"pose {number}" for number in range(12)], "not held clearly"),
        ([f"pose {number // 3 % 2}" for number in range(24)], "not held clearly"),
    ],
)
def test_a_sign_that_is_no_good_changes_nothing(shape, cause, lesson_from):
    lesson_from("calibrate", none="chin")
    lesson_from("teach", "clap", clap="clap")
    lesson_from("teach", "wave", wave="wave")
    kept = store.load_all()
    result = lesson_from("teach", "wave", wave=shape)
    assert cause in result.stderr
    assert "nothing is changed" in result.stdout
    assert store.load_all() == kept


def test_undo_goes_back_one_teaching_or_to_the_named_signs_last(lesson_from, jutsud, read):
    lesson_from("teach", "clap", clap="clap")
    lesson_from("teach", "clap", clap="wave")
    lesson_from("teach", "cross", cross="cross")
    jutsud("teach", "--undo", "Clap")
    assert (read("clap"), read("wave"), read("cross")) == ("clap", "none", "cross")
    jutsud("teach", "--undo")
    assert (store.taught_signs(), store.lost_signs()) == (("clap",), ())


def test_furniture_that_the_detector_takes_for_hands_is_not_taught(lesson_from):
    assert "did not see you hold it" in lesson_from("teach", "x", x="pillow", fails=True).stderr


def test_a_few_frames_of_something_else_do_not_become_the_sign(tmp_path, models, jutsud, read):
    folder = fakes.write_pictures(tmp_path / "clap", "clap", count=20)
    fakes.write_pictures(folder, "on the way", count=3)
    jutsud("teach", "clap", "--from", folder)
    assert (read("clap"), read("on the way")) == ("clap", "none")


def test_teaching_again_replaces_the_sign_without_a_warning(lesson_from, read):
    lesson_from("teach", "clap", clap="clap")
    assert "left out" not in lesson_from("teach", "clap", clap="clap").output
    lesson_from("teach", "clap", clap="wave")
    assert (read("wave"), read("clap")) == ("clap", "none")


def test_list_and_forget(lesson_from, jutsud, steps_of, read):
    for name in ("clap", "\u58ec"):
        lesson_from("teach", name, **{name: name})
    assert [line["sign"] for line in steps_of("teach", "--list")] == ["clap", "\u58ec"]
    assert "did you mean 'clap'" in jutsud("teach", "--forget", "clpa", fails=True).stderr
    jutsud("teach", "--forget", "CLAP")
    assert (read("clap"), read("\u58ec")) == ("none", "\u58ec")
    jutsud("teach", "--forget", "\u58ec")
    assert {path.name for path in disk.folder().iterdir()} <= {"lock"}


@pytest.mark.parametrize(
    "name", ["", "ram", "Sheep", "none", "swipe-up", "list", "../x", "a,b", "a" * 25, "_", "a\0"]
)
def test_names_that_a_table_could_not_use_are_refused(name):
    with pytest.raises(JutsudError):
        new_sign_name(name)


@given(st.text(st.characters(categories=["L", "N", "Pd", "Zs"]), max_size=26))
def test_every_accepted_name_works_in_a_table_and_as_a_file(text):
    try:
        name = new_sign_name(text)
    except JutsudError:
        return
    assert [sign_name(word, [name]) for word in words(name)] == [name]
    assert len(store.path_of(name).name + ".damaged-99") <= 255
