"""The file that holds one sign's hand crops: a zip of JPEGs, with the format's version."""

import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from jutsud.errors import JutsudError

FORMAT = 1
MOST_BYTES = 32 * 1024 * 1024  # a lesson writes about one MB

_ABOUT = "about.json"
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"


class UnusableFileError(JutsudError):
    """Raised as such for a file that cannot be read just now, and may well be sound."""


class DamagedFileError(UnusableFileError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged.")


class NewerFormatError(UnusableFileError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is from a newer jutsud, and is left alone. Upgrade jutsud.")


@dataclass(frozen=True, slots=True)
class Archive:
    jpegs: Sequence[bytes]
    # Only in what is kept for undoing: the command that replaced these, and a rising number.
    replaced_by: str = ""
    lesson: int = 0


def pack(archive: Archive) -> bytes:
    about: dict[str, object] = {"format": FORMAT, "crops": len(archive.jpegs)}
    if archive.replaced_by:
        about |= {"replaced_by": archive.replaced_by, "lesson": archive.lesson}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        file.writestr(_ABOUT, json.dumps(about))
        for number, jpeg in enumerate(archive.jpegs):
            file.writestr(f"{number:03}.jpg", jpeg)
    return buffer.getvalue()


def read(path: Path) -> Archive | None:
    """None if there is no such file. Raises UnusableFileError."""
    data = read_bytes(path)
    if data is None:
        return None
    with checked_zip(data, path) as file:
        about = json.loads(file.read(_ABOUT))
        if about["format"] <= FORMAT:
            jpegs = [file.read(f"{number:03}.jpg") for number in range(about["crops"])]
            if not all(jpeg.startswith(_JPEG_START) and jpeg.endswith(_JPEG_END) for jpeg in jpegs):
                raise zipfile.BadZipFile
            return Archive(jpegs, str(about.get("replaced_by", "")), int(about.get("lesson", 0)))
    raise NewerFormatError(path)


def read_bytes(path: Path) -> bytes | None:
    try:
        if path.stat().st_size > MOST_BYTES or not path.is_file():
            raise DamagedFileError(path)
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UnusableFileError(f"Cannot read {path}: {error.strerror}.") from None


@contextmanager
def checked_zip(data: bytes, path: Path) -> Iterator[zipfile.ZipFile]:
    """Any failure inside is a DamagedFileError: a flipped bit can raise a dozen others."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as file:
            if sum(member.file_size for member in file.infolist()) > MOST_BYTES:
                raise zipfile.BadZipFile
            yield file
    except Exception as error:
        raise DamagedFileError(path) from error
