"""A jutsu's own picture, read at the size that it is shown."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from jutsud.errors import JutsudError

MOST_MB = 20
MOST_MEGAPIXELS = 16
_FORMATS = (b"png", b"jpeg", b"gif", b"webp", b"bmp")


def read_picture(path: str, room: QSize) -> QImage:
    """Raises JutsudError."""
    try:
        stat = Path(path).stat()
    except OSError as error:
        raise _refusal(path, error.strerror) from None
    if not Path(path).is_file():
        raise _refusal(path, "it is not a file")
    if stat.st_size > MOST_MB * 1024 * 1024:
        raise _refusal(path, f"it is over {MOST_MB} MB")
    return _decoded(path, stat.st_mtime_ns, room.width(), room.height())


@lru_cache(maxsize=32)
def _decoded(path: str, _modified_ns: int, width: int, height: int) -> QImage:
    reader = QImageReader(path)
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if reader.format().data() not in _FORMATS:
        raise _refusal(path, "use a PNG, JPEG, GIF, WebP or BMP file")
    if reader.size().width() * reader.size().height() > MOST_MEGAPIXELS * 10**6:
        raise _refusal(path, f"it is over {MOST_MEGAPIXELS} megapixels")
    image = reader.read()
    if image.isNull():
        raise _refusal(path, "it is damaged")
    fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return image.scaled(width, height, fit, smooth)


def _refusal(path: str, cause: str | None) -> JutsudError:
    return JutsudError(f"Cannot show {path}: {cause}.")
