"""The emblem, a chakra flame in a brushed ring. States differ in shape as well as in colour."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPainterPath, QPixmap

from jutsud.daemon.protocol import State
from jutsud.ui import brush, theme

_CENTRE = QPointF(50, 50)


def _flame(painter: QPainter, colour: QColor, scale: float, lowered: float = 0) -> None:
    path = QPainterPath(QPointF(4, -33))
    path.cubicTo(2, -18, 21, -10, 21, 7)
    path.cubicTo(21, 20, 11, 28, 0, 28)
    path.cubicTo(-12, 28, -21, 20, -21, 8)
    path.cubicTo(-21, 0, -17, -6, -15, -13)
    path.cubicTo(-12, -10, -11, -7, -9, -5)
    path.cubicTo(-11, -17, -5, -27, 4, -33)
    with brush.saved(painter):
        painter.translate(50, 50 + lowered)
        painter.scale(scale, scale)
        painter.fillPath(path, colour)


def _eye(painter: QPainter, colour: QColor) -> None:
    lids = QPainterPath(QPointF(17, 50))
    lids.quadTo(50, 8, 83, 50)
    lids.quadTo(50, 92, 17, 50)
    painter.fillPath(lids, colour)


def _bars(painter: QPainter, colour: QColor, height: float) -> None:
    for left in (50 - height * 0.42, 50 + height * 0.12):
        brush.fill_rounded(painter, QRectF(left, 50 - height / 2, height * 0.3, height), 2, colour)


def emblem(state: State, side_px: int) -> QImage:
    image = brush.clear_image(QSize(side_px, side_px))
    with brush.painting(image) as painter:
        painter.scale(side_px / 100, side_px / 100)
        ground = theme.VERMILION if state == "trouble" else theme.INK
        brush.fill_rounded(painter, QRectF(0, 0, 100, 100), 50, ground)
        rim = theme.PAPER
        match state:
            case "watching":
                brush.glow(painter, _CENTRE, 46, theme.DEEP_CHAKRA)
                _flame(painter, theme.CHAKRA, 1)
                _flame(painter, QColor("white"), 0.45, lowered=12)
            case "paused":
                _bars(painter, rim := theme.MIST, 44)
            case "paused_by_jutsu":
                _eye(painter, rim := theme.GOLD)
                _bars(painter, theme.INK, 28)
            case "trouble":
                brush.fill_rounded(painter, QRectF(43, 22, 14, 37), 6, theme.PAPER)
                brush.fill_rounded(painter, QRectF(43, 65, 14, 14), 7, theme.PAPER)
            case "lent":
                brush.fill_rounded(painter, brush.square(_CENTRE, 40), 20, theme.VERMILION)
            case "locked":
                brush.ring(painter, QPointF(50, 42), 13, 9, rim := theme.MIST)
                brush.fill_rounded(painter, QRectF(30, 44, 40, 29), 5, theme.MIST)
            case "covered":
                _eye(painter, rim := theme.MIST)
                with brush.saved(painter):
                    painter.translate(_CENTRE)
                    painter.rotate(-45)
                    painter.fillRect(QRectF(-36, -10, 72, 20), theme.INK)
                    painter.fillRect(QRectF(-36, -4, 72, 8), theme.GOLD)
            case "starting":
                _flame(painter, rim := theme.MIST, 0.8)
        brush.ring(painter, _CENTRE, 42, 9, rim)
    return image


@cache
def icon(state: State) -> QIcon:
    sizes = QIcon()
    for side_px in (16, 22, 32, 64, 128):
        sizes.addPixmap(QPixmap.fromImage(emblem(state, side_px)))
    return sizes
