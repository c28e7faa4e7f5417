import errno
import json
import os
import subprocess
import sys
import zipfile

import pytest

from jutsud.errors import JutsudError
from jutsud.learn import disk, store
from jutsud.learn.personal import load_vision
from tests.learn import fakes


def files():
    return {path.name: path.read_bytes() for path in disk.folder().iterdir() if path.name != "lock"}


def test_a_start_reads_no_crop_and_a_new_lesson_only_its_own(lesson_from, models):
    lesson_from("calibrate", ram="ram")
    first = fakes.FakeVision.reads
    lesson_from("calibrate", dog="dog")
    second = fakes.FakeVision.reads
    lesson_from("calibrate", ox="ox")
    assert fakes.FakeVision.reads - second == second - first
    third = fakes.FakeVision.reads
    assert load_vision(models).adapter is not None
    assert fakes.FakeVision.reads == third


def test_it_is_fitted_again_from_the_crops_when_the_models_change(lesson_from, models, read):
    lesson_from("calibrate", ram="ram+tiger")
    lesson_from("teach", "clap", clap="clap")
    fakes.write_models(models, "second")
    assert (read("ram+tiger"), read("clap")) == ("ram", "clap")


def test_models_with_another_networks_anchors_say_so(lesson_from, models):
    lesson_from("calibrate", ram="ram")
    (models / "id").write_text("second")
    with pytest.raises(JutsudError, match=r"training\.anchors"):
        load_vision(models)


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:-30], flip_a_bit])
def test_a_damaged_file_is_set_aside_and_named(damage, lesson_from, read, caplog):
    lesson_from("calibrate", ram="ram+tiger")
    path = store.path_of("clap")
    for number in (1, 2):
        lesson_from("teach", "clap", clap="clap")
        path.write_bytes(damaged := damage(path.read_bytes()))
        assert store.taught_signs() == ()
        assert f"{path.name}.damaged-{number}" in caplog.text
        assert files()[f"{path.name}.damaged-{number}"] == damaged
    assert (read("clap"), read("ram+tiger")) == ("none", "ram")


def test_a_lesson_never_overwrites_a_damaged_file(lesson_from):
    lesson_from("calibrate", ram="ram")
    store.path_of("ram").write_bytes(b"damaged")
    lesson_from("calibrate", ram="ram")
    assert b"damaged" in files().values()


def test_damaged_fits_are_made_again(lesson_from, read, caplog):
    lesson_from("teach", "clap", clap="clap")
    for path in disk.folder().glob("*.npz"):
        path.write_bytes(path.read_bytes()[:100])
    assert read("clap") == "clap"
    assert "fit.npz.damaged-1" in caplog.text


def test_a_newer_format_is_refused_and_left_alone(lesson_from, jutsud, read, caplog):
    lesson_from("calibrate", dog="dog+monkey")
    with zipfile.ZipFile(store.path_of("ram"), "w") as archive:
        archive.writestr("about.json", json.dumps({"format": store.FORMAT + 1}))
    before = files()
    assert "newer jutsud" in lesson_from("calibrate", ram="ram", fails=True).stderr
    assert "newer jutsud" in jutsud("calibrate", "--reset", fails=True).stderr
    assert read("dog+monkey") == "dog"
    assert "newer jutsud" in caplog.text
    assert files() == before


def fill_the_disk(monkeypatch, after):
    room = iter(range(after))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)


def test_a_disk_that_fills_up_half_way_changes_nothing(lesson_from, monkeypatch):
    lesson_from("calibrate", ram="ram", dog="dog")
    before = files()
    fill_the_disk(monkeypatch, after=1)
    result = lesson_from("calibrate", ram="ram+tiger", dog="dog+monkey", fails=True)
    assert os.strerror(errno.ENOSPC) in result.stderr
    assert files() == before


def test_a_full_disk_does_not_stop_a_refit(lesson_from, models, read, monkeypatch):
    lesson_from("teach", "clap", clap="clap")
    fakes.write_models(models, "second")
    fill_the_disk(monkeypatch, after=0)
    assert read("clap") == "clap"


def test_commands_at_the_same_time_lose_nothing():
    code = (
        "import sys; from jutsud.learn import store\n"
        "for n in range(20): store.save({sys.argv[1]: [bytes([n])], 'shared': [b'x'] * (n + 1)})\n"
        "assert 'numpy' not in sys.modules"
    )
    commands = [subprocess.Popen([sys.executable, "-c", code, name]) for name in "abc"]
    assert [command.wait() for command in commands] == [0, 0, 0]
    assert store.load_all() == {name: [bytes([19])] for name in "abc"} | {"shared": [b"x"] * 20}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_the_owner_can_read_what_is_kept(lesson_from):
    lesson_from("teach", "clap", clap="clap")
    assert {path.stat().st_mode & 0o077 for path in [disk.folder(), *disk.folder().iterdir()]} == {
        0
    }


def test_a_start_with_nothing_learned_writes_nothing(models, home):
    assert load_vision(models).adapter is None
    assert store.taught_signs() == ()
    assert list(home.iterdir()) == []
