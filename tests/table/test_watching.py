import queue
import shutil

import pytest

from jutsud.table.watching import TableWatcher

PATIENCE_S = 60


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "config" / "table.yaml"
    path.parent.mkdir()
    path.write_text("first")
    return path


@pytest.fixture
def watch():
    watchers = []

    def start(path):
        saves = queue.Queue()
        watchers.append(TableWatcher(path, lambda: saves.put(path.exists() and path.read_text())))
        watchers[-1].start()
        return saves

    yield start
    for watcher in watchers:
        watcher.stop()


def assert_told(saves, text):
    """On a busy machine the file may stand empty for long enough to be told so first."""
    assert (saves.get(timeout=PATIENCE_S) or saves.get(timeout=PATIENCE_S)) == text


def by_rename(path, text):
    path.with_suffix(".tmp").write_text(text)
    path.with_suffix(".tmp").replace(path)


@pytest.mark.parametrize("save", [lambda path, text: path.write_text(text), by_rename])
@pytest.mark.parametrize("linked", [False, True])
def test_each_save_is_told(table, tmp_path, watch, save, linked):
    (tmp_path / "link.yaml").symlink_to(table)
    saves = watch(tmp_path / "link.yaml" if linked else table)
    for text in ("second", "third"):
        save(table, text)
        assert_told(saves, text)


def test_a_folder_that_is_removed_and_made_again(table, watch):
    saves = watch(table)
    shutil.rmtree(table.parent)
    assert saves.get(timeout=PATIENCE_S) is False
    table.parent.mkdir()
    table.write_text("back")
    assert_told(saves, "back")


def test_neighbours_and_unchanged_saves_are_not_told(table, watch):
    saves = watch(table)
    table.with_name("log").write_text("noise")
    by_rename(table, "first")
    with pytest.raises(queue.Empty):
        saves.get(timeout=1)
