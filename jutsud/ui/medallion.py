"""A sign as a picture: the hands on a disc of ink, stamped with the seal's zodiac character."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPainter, QPainterPath, QRadialGradient

from jutsud import sign_guide
from jutsud.signs import SEALS
from jutsud.ui import brush, theme
from jutsud.ui.words import readable

_KANJI = dict(zip(SEALS, "子丑寅卯辰巳午未申酉戌亥", strict=True))


@cache
def kanji(sign: str) -> str:
    """Empty for what is no seal, and where no installed font has the character."""
    character = _KANJI.get(sign, "")
    drawable = character and QFontMetrics(theme.serif(12)).inFontUcs4(ord(character))
    return character if drawable else ""


@lru_cache(maxsize=128)
def _picture(sign: str, side_px: int) -> QImage | None:
    path = sign_guide.picture(sign)
    if path is None:
        return None
    # Scaled here, once: the painter's own scaling is too coarse for thumbnails.
    return QImage(path).scaledToWidth(side_px, Qt.TransformationMode.SmoothTransformation)


def draw_sign(painter: QPainter, rect: QRectF, sign: str, rim: QColor = theme.INK) -> None:
    """A sign without a picture, such as a taught one, shows its name."""
    side, centre = rect.width(), rect.center()
    disc = QPainterPath()
    disc.addEllipse(centre, side * 0.47, side * 0.47)
    shade = QRadialGradient(centre, side / 2)
    shade.setColorAt(0, theme.DUSK.lighter(125))
    shade.setColorAt(1, theme.INK)
    painter.fillPath(disc, shade)
    picture = _picture(sign, round(side * painter.device().devicePixelRatioF()))
    if picture is not None:
        with brush.saved(painter):
            painter.setClipPath(disc, Qt.ClipOperation.IntersectClip)
            painter.drawImage(brush.square(centre, side * 0.94), picture)
    else:
        lines = readable(sign).split(maxsplit=1)
        for index, line in enumerate(lines):
            lowered = QPointF(0, side * 0.25 * (index - (len(lines) - 1) / 2))
            inside = brush.square(centre + lowered, side * 0.76)
            brush.write(painter, inside, line, theme.serif(side * 0.21), theme.PAPER)
    brush.ring(painter, centre, side * 0.47, max(2.0, side * 0.06), rim)
    if side >= 44 and kanji(sign):
        stamp_side = 10 + side * 0.16
        corner = rect.bottomRight() - QPointF(stamp_side, stamp_side) * 0.52
        draw_stamp(painter, brush.square(corner, stamp_side), kanji(sign))


def draw_stamp(painter: QPainter, rect: QRectF, character: str) -> None:
    brush.fill_rounded(painter, rect, rect.width() * 0.16, theme.VERMILION)
    brush.write(painter, rect, character, theme.serif(rect.height() * 0.74), theme.PAPER)


def draw_sealing_circle(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    """The twelve seals round a wheel."""
    with brush.saved(painter):
        painter.translate(centre)
        painter.setPen(colour)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for part in (1.0, 0.97, 0.73, 0.5):
            painter.drawEllipse(QPointF(), radius * part, radius * part)
        for seal in SEALS:
            painter.drawLine(brush.polar(radius * 0.73, 0), brush.polar(radius * 0.73, 1 / 3))
            painter.drawLine(brush.polar(radius * 0.73, 1 / 24), brush.polar(radius, 1 / 24))
            cell = brush.square(brush.polar(radius * 0.85, 0), radius * 0.24)
            brush.write(painter, cell, kanji(seal) or "•", theme.serif(radius * 0.17), colour)
            painter.rotate(30)
