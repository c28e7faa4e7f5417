"""Picture files of any kind, as upright BGR images."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from jutsud.capture.frame import Image
from jutsud.errors import JutsudError

LONGEST_SIDE_PX = 1920  # larger pictures are shrunk: vision reads far fewer pixels than that
MOST_PIXELS = 250_000_000  # a phone's 200 MP photo passes
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "AVIF", "PPM")
_BACKDROP = (128, 128, 128, 255)  # shows through transparent parts

Pillow.MAX_IMAGE_PIXELS = MOST_PIXELS // 2  # Pillow refuses at twice its limit


def read_picture(path: Path) -> Image:
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # of odd EXIF data and of size
            Pillow.open(path, formats=_FORMATS) as picture,
        ):
            # A JPEG can be decoded at a fraction of its size, in a fraction of the time.
            scale = min(1.0, LONGEST_SIDE_PX / max(picture.size))
            picture.draft(None, (int(picture.width * scale) or 1, int(picture.height * scale) or 1))
            rgb = _as_rgb(ImageOps.exif_transpose(picture))
    except UnidentifiedImageError:
        raise JutsudError(f"{path}: not a picture. Use {', '.join(_FORMATS)}.") from None
    except Pillow.DecompressionBombError:
        raise JutsudError(f"{path}: over {MOST_PIXELS // 10**6} megapixels. Shrink it.") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        cause = getattr(error, "strerror", None) or f"the picture is damaged: {error}"
        raise JutsudError(f"{path}: {cause}") from None
    rgb.thumbnail((LONGEST_SIDE_PX, LONGEST_SIDE_PX))
    return np.ascontiguousarray(np.asarray(rgb)[..., ::-1])


def _as_rgb(picture: Pillow.Image) -> Pillow.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        picture = Pillow.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        backdrop = Pillow.new("RGBA", picture.size, _BACKDROP)
        picture = Pillow.alpha_composite(backdrop, picture.convert("RGBA"))
    return picture.convert("RGB")
