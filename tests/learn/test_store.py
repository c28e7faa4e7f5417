import errno
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from jutsud.learn import archive, disk, store
from jutsud.learn.personal import load_vision
from jutsud.learn.readings import as_jpeg
from tests.learn import fakes


def jpeg(picture):
    return as_jpeg(fakes.crop_of(picture))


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


def test_models_with_another_networks_anchors_still_start(lesson_from, models, caplog):
    lesson_from("calibrate", ram="ram")
    (models / "id").write_text("second")
    assert load_vision(models).adapter is None
    assert "training.anchors" in caplog.text


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def zipped(about, *jpegs):
    def damage(path):
        with zipfile.ZipFile(path, "w") as file:
            file.writestr("about.json", json.dumps(about))
            for number, jpeg in enumerate(jpegs):
                file.writestr(f"{number:03}.jpg", jpeg)

    return damage


DAMAGES = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-30]),
    "a flipped bit": lambda path: path.write_bytes(flip_a_bit(path.read_bytes())),
    "a folder in its place": lambda path: (path.unlink(), path.mkdir()),
    "huge": lambda path: os.truncate(path, archive.MOST_BYTES + 1),
    "no crops": zipped({"format": 1, "crops": 0}),
    "no pictures": zipped({"format": 1, "crops": 1}, b"text"),
    "other words": zipped({"format": "one"}),
}


@pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)
def test_a_damaged_sign_costs_no_other_and_can_be_taught_again(damage, lesson_from, read, caplog):
    lesson_from("calibrate", ram="ram+tiger")
    lesson_from("teach", "clap", clap="clap")
    damage(store.path_of("clap"))
    assert (store.taught_signs(), store.lost_signs()) == ((), ("clap",))
    assert (read("clap"), read("ram+tiger")) == ("none", "ram")
    assert caplog.text.count("jutsud teach clap") == 1
    lesson_from("teach", "clap", clap="clap")
    assert (read("clap"), store.lost_signs()) == ("clap", ())


def test_a_deleted_sign_is_lost_and_a_forgotten_one_is_not(lesson_from, jutsud):
    lesson_from("teach", "clap", clap="clap")
    store.path_of("clap").unlink()
    assert store.lost_signs() == ("clap",)
    jutsud("teach", "--forget", "clap")
    assert store.lost_signs() == ()


def test_an_unreadable_sign_is_left_where_it_is(lesson_from, read, monkeypatch, caplog):
    def read_bytes(path, read=Path.read_bytes):
        if path == store.path_of("clap"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return read(path)

    lesson_from("calibrate", ram="ram+tiger")
    lesson_from("teach", "clap", clap="clap")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", read_bytes)
        assert (read("clap"), read("ram+tiger")) == ("none", "ram")
    assert "Permission denied. Run `jutsud teach clap`" in caplog.text
    assert read("clap") == "clap"


@pytest.mark.parametrize("count", [1, 2, 3, 20])
def test_no_stored_pictures_stop_a_start(count, lesson_from, read):
    lesson_from("calibrate", ram="ram+tiger")
    unlike = [jpeg(fakes.picture(f"pose {number}")) for number in range(count)]
    opposed = [jpeg(fakes.picture("pose")), jpeg(255 - fakes.picture("pose"))] * count
    undecodable = [b"\xff\xd8\xff\xd9"] * count
    store.save({"unlike": unlike, "opposed": opposed, "undecodable": undecodable}, "teach")
    assert read("ram+tiger") == "ram"


@pytest.mark.parametrize("words", [("calibrate", "--reset"), ("teach", "--forget", "clap")])
def test_deleting_leaves_no_picture_behind(words, lesson_from, jutsud):
    sign = "clap" if "clap" in words else "ram"
    for _ in range(2):
        lesson_from(words[0], sign, **{sign: sign})
    for name in ("tmp1234.unfinished", ".abcd.unfinished", f"sign-{sign}.zip.damaged-1"):
        (disk.folder() / name).write_bytes(b"pictures")
    jutsud(*words)
    assert files() == {}


def test_a_killed_first_lesson_leaves_nothing_after_a_reset(jutsud):
    disk.folder().mkdir()
    (disk.folder() / "sign-ram.zip.unfinished").write_bytes(b"pictures")
    jutsud("calibrate", "--reset")
    assert files() == {}


def test_a_lesson_never_overwrites_a_damaged_file(lesson_from):
    lesson_from("calibrate", ram="ram")
    store.path_of("ram").write_bytes(b"damaged")
    lesson_from("calibrate", ram="ram")
    assert b"damaged" in files().values()


def test_damaged_fits_are_made_again(lesson_from, read):
    lesson_from("teach", "clap", clap="clap")
    for path in disk.folder().glob("*.npz"):
        path.write_bytes(path.read_bytes()[:100])
    assert read("clap") == "clap"


def test_a_newer_format_is_refused_and_left_alone(lesson_from, jutsud, read, caplog):
    lesson_from("calibrate", dog="dog+monkey")
    with zipfile.ZipFile(store.path_of("ram"), "w") as file:
        file.writestr("about.json", json.dumps({"format": archive.FORMAT + 1}))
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
        "jpeg = bytes.fromhex('ffd8ffd9')\n"
        "for n in range(1, 11): store.save({sys.argv[1]: [jpeg] * n, 'z': [jpeg] * n}, 'teach')\n"
        "assert 'numpy' not in sys.modules"
    )
    commands = [subprocess.Popen([sys.executable, "-c", code, name]) for name in "abc"]
    assert [command.wait() for command in commands] == [0, 0, 0]
    assert {sign: len(kept) for sign, kept in store.load_all().items()} == dict.fromkeys("abcz", 10)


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
