from jutsud.capture.pictures import read_picture
from jutsud.capture.video import read_video
from jutsud.learn import store
from tests.learn import fakes


def test_pictures_are_timed_and_never_overwrite(tmp_path, jutsud):
    video = fakes.write_video(tmp_path / "me.avi", (None, 3.1), ("ram", 1), (None, 0.1))
    folder = tmp_path / "my signs"
    words = ["record", folder, "Sheep", "--source", video, "--pictures", 3, "--every", 0.5]
    jutsud(*words)
    first = {path: path.read_bytes() for path in sorted((folder / "ram").iterdir())}
    assert [read_picture(path).mean() > 20 for path in first] == [True, True, False]
    jutsud(*words)
    assert len(list((folder / "ram").iterdir())) == 6
    assert {path: path.read_bytes() for path in first} == first


def test_recorded_clips_can_be_taught_from(tmp_path, models, jutsud, read):
    video = fakes.write_video(tmp_path / "me.avi", *[(None, 3.1), ("clap", 1.5)] * 2)
    folder = tmp_path / "100%d \u58ec"
    jutsud("record", folder, "clap", "--source", video, "--clips", 2, "--seconds", 1.5)
    assert [len(list(read_video(path))) for path in (folder / "clap").iterdir()] == [15, 15]
    jutsud("teach", "clap", "--from", folder)
    assert len(store.load("clap")) == 30
    assert read("clap") == "clap"


def test_a_source_that_ends_early_is_a_failure_that_keeps_what_it_has(tmp_path, jutsud):
    video = fakes.write_video(tmp_path / "me.avi", ("ram", 3.5))
    result = jutsud("record", tmp_path / "out", "ram", "--source", video, fails=True)
    assert "Only 2 of 20" in result.stderr
    assert len(list((tmp_path / "out" / "ram").iterdir())) == 2


def test_a_name_cannot_lead_out_of_the_folder(tmp_path, jutsud):
    assert "cannot name a sign" in jutsud("record", tmp_path, "../up", fails=True).stderr
