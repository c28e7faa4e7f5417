"""What the systems' installers share."""

from collections.abc import Iterable, Mapping
from pathlib import Path

DESCRIPTION = "Hand signs in front of a webcam press keys"


def write_all(contents: Mapping[Path, bytes]) -> list[Path]:
    for file, content in contents.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return list(contents)


def remove_all(files: Iterable[Path]) -> list[Path]:
    present = [file for file in files if file.is_symlink() or file.exists()]
    for file in present:
        file.unlink()
    return present
