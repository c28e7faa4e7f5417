import logging
from pathlib import Path

import pytest

from jutsud.daemon import logs
from jutsud.table.problems import Problem, TableError

log = logging.getLogger("jutsud.test")


@pytest.fixture(autouse=True)
def own_logging(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", True)
    yield
    logging.getLogger("jutsud").setLevel(logging.NOTSET)


def test_the_log_rotates_and_is_read_across_its_files(home, monkeypatch):
    monkeypatch.setattr(logs, "MOST_BYTES", 500)
    with logs.logging_to_file(terminal=False):
        for number in range(200):
            log.info("line %d", number)
    assert [file.stat().st_size <= 500 for file in home.iterdir()] == [True] * 3
    assert [int(line.split()[-1]) for line in logs.last_lines(25)] == list(range(175, 200))


def test_a_tables_own_words_reach_the_terminal_alone(capsys):
    with pytest.raises(TableError), logs.logging_to_file(terminal=True):
        log.error("near 'hunter2'", extra=logs.TERMINAL_ONLY)
        raise TableError(Path("t.yaml"), [Problem(3, "near 'hunter2'")])
    assert "hunter2" in capsys.readouterr().err
    assert [line.split("ERROR ")[1] for line in logs.last_lines(9)] == [
        "Stopped: the table has errors"
    ]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_loses_lines_quietly(capsys):
    logs.log_file().symlink_to("/dev/full")
    with logs.logging_to_file(terminal=True):
        log.info("Cast clone")
    assert capsys.readouterr().err.split()[1:] == ["Cast", "clone"]
