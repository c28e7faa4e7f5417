"""Pictures in the terminal, two pixels to a character."""

from pathlib import Path

import numpy as np
from PIL import Image
from rich.color import Color
from rich.style import Style
from rich.text import Text

_OPAQUE = 128


def half_blocks(picture: Path, columns: int) -> Text:
    with Image.open(picture) as opened:
        return draw(opened, columns)


def draw(picture: Image.Image, columns: int) -> Text:
    """Transparent parts stay blank, so a terminal with no colour still shows the outline."""
    rows = max(1, round(columns * picture.height / picture.width / 2))
    pixels = np.asarray(picture.convert("RGBA").resize((columns, 2 * rows))).tolist()
    lines = [
        Text.assemble(*map(_cell, upper, lower))
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    ]
    return Text("\n", no_wrap=True).join(lines)


def _cell(upper: list[int], lower: list[int]) -> tuple[str, Style]:
    top, bottom = (Color.from_rgb(*p[:3]) if p[3] >= _OPAQUE else None for p in (upper, lower))
    if top is not None:
        return "▀", Style(color=top, bgcolor=bottom)
    return (" ", Style()) if bottom is None else ("▄", Style(color=bottom))
