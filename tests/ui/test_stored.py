import json

import pytest

from jutsud.ui.dojo.best_times import BestTimes

CLONE = ("ram", "snake", "tiger")


def test_only_a_quicker_time_is_kept(home):
    times = BestTimes(pytest.fail)
    assert [times.submit(CLONE, s) for s in (2.0, 2.5, 1.99, 1.5, 0)] == [1, 0, 0, 1, 0]
    saved = json.loads((home / "best-times.json").read_text())
    assert saved == {"format": 1, "entries": {"ram snake tiger": 1.5}}
    assert [file.name for file in home.iterdir()] == ["best-times.json"]


def test_two_dojos_lose_nothing_of_each_other():
    one, other = BestTimes(pytest.fail), BestTimes(pytest.fail)
    one.submit(CLONE, 1.0)
    assert not other.submit(CLONE, 2.0)
    other.submit(["ox", "dog"], 3.0)
    assert BestTimes(pytest.fail).of(CLONE) == 1.0


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff\x00\xfe", b"[]", b"[" * 100_000, b'{"format": 1, "entries": {"ox": "fast"}}'],
    ids=["empty", "binary", "list", "deep", "no time"],
)
def test_a_damaged_file_is_set_aside_and_named(home, damage):
    (home / "best-times.json").write_bytes(damage)
    told = []
    BestTimes(told.append).submit(CLONE, 2.0)
    assert (home / "best-times.json.damaged-1").read_bytes() == damage
    assert len(told) == 1
    assert "best-times.json" in told[0]
    assert BestTimes(pytest.fail).of(CLONE) == 2.0


def test_a_newer_file_is_left_alone(home):
    (home / "best-times.json").write_text('{"format": 2}')
    told = []
    times = BestTimes(told.append)
    times.submit(CLONE, 2.0)
    assert (home / "best-times.json").read_text() == '{"format": 2}'
    assert times.of(CLONE) == 2.0
    assert "newer" in told[0]


def test_a_folder_that_cannot_be_used_is_told(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("JUTSUD_HOME", str(home / "file" / "below"))
    told = []
    times = BestTimes(told.append)
    times.submit(CLONE, 2.0)
    assert times.of(CLONE) == 2.0
    assert "best-times.json" in told[0]
