import errno
import os
import sys

import pytest

from jutsud.atomic import set_aside, write_atomically
from jutsud.errors import JutsudError

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and permissions")


@posix
def test_a_new_file_and_its_folder_are_private(tmp_path):
    path = tmp_path / "folder" / "file"
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)


@posix
def test_a_link_and_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o644)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o644)


def test_a_full_disk_changes_nothing_and_leaves_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "folder" / "file"
    write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(JutsudError, match=r"file: No space left"):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]


def test_setting_aside_overwrites_no_earlier_file(tmp_path):
    path, kept = tmp_path / "file", []
    for data in (b"first", b"second"):
        path.write_bytes(data)
        kept.append(set_aside(path))
    assert [file.read_bytes() for file in kept] == [b"first", b"second"]
    assert not path.exists()
