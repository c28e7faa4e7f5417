"""What the systems' installers share."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from jutsud.atomic import write_atomically

DESCRIPTION = "Hand signs in front of a webcam press keys"


def write_all(contents: Mapping[Path, bytes]) -> list[Path]:
    for file, content in contents.items():
        write_atomically(file, content)
    return list(contents)


def remove_all(files: Iterable[Path]) -> list[Path]:
    present = [file for file in files if file.is_symlink() or file.exists()]
    for file in present:
        if file.is_dir() and not file.is_symlink():
            shutil.rmtree(file)
        else:
            file.unlink()
    return present
