"""Strokes, glows and lettering that every window is drawn with."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from jutsud.ui.theme import faded

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def clear_image(size: QSize, pixel_ratio: float = 1.0) -> QImage:
    image = QImage(size * pixel_ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


@contextmanager
def painting(device: QPaintDevice) -> Iterator[QPainter]:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        yield painter


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def polar(radius: float, turns: float) -> QPointF:
    """Clockwise from twelve o'clock."""
    return QPointF(math.sin(math.tau * turns), -math.cos(math.tau * turns)) * radius


def fill_rounded(painter: QPainter, rect: QRectF, radius: float, colour: QColor) -> None:
    path = QPainterPath()
    path.addRoundedRect(rect, radius, radius)
    painter.fillPath(path, colour)


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    font: QFont,
    colour: QColor,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """One line of plain text. Too long a line first shrinks by up to a third, then is cut."""
    line = " ".join(text.split())
    width = QFontMetricsF(font).horizontalAdvance(line)
    if width > rect.width():
        font = QFont(font)
        font.setPixelSize(max(1, int(font.pixelSize() * max(0.67, 0.97 * rect.width() / width))))
        line = QFontMetricsF(font).elidedText(line, Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(rect, align | Qt.TextFlag.TextDontClip, line)


def write_wrapped(
    painter: QPainter,
    rect: QRectF,
    text: str,
    font: QFont,
    colour: QColor,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
) -> None:
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(rect, align | Qt.TextFlag.TextWordWrap, text)


def glow(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    light = QRadialGradient(centre, radius)
    light.setColorAt(0, colour)
    light.setColorAt(0.55, faded(colour, colour.alphaF() * 0.45))
    light.setColorAt(1, faded(colour, 0))
    painter.fillRect(square(centre, 2 * radius), light)


def _stroke(edge: Callable[[float, float], QPointF]) -> QPainterPath:
    """A brush that lands heavily and runs dry. `edge(along, across)` places its bristles."""
    bristles = [(-0.5, -0.22, 0.86), (-0.27, 0.05, 1.0), (0.0, 0.28, 0.93), (0.23, 0.5, 0.78)]
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for low, high, reach in bristles:
        sides: tuple[list[QPointF], list[QPointF]] = ([], [])
        for step in range(49):
            part = (step / 48) ** 1.4  # most points where the round tip needs them
            along = part * reach
            weight = min(1.0, along / 0.03) ** 0.5 * (1 - 0.3 * along)
            half = (high - low) / 2 * min(1.0, (1 - part) / 0.45) ** 0.7
            for side, offset in zip(sides, (-half, half), strict=True):
                side.append(edge(along, ((low + high) / 2 + offset) * weight))
        path.addPolygon(QPolygonF(sides[0] + sides[1][::-1]))
    return path


@cache
def _unit_dash() -> QPainterPath:
    return _stroke(QPointF)


@cache
def _ring(radius: float, width: float) -> QPainterPath:
    return _stroke(lambda along, across: polar(radius + across * width, 0.58 + 0.99 * along))


def dash(painter: QPainter, rect: QRectF, colour: QColor) -> None:
    """A brush stroke from left to right."""
    into_rect = QTransform(rect.width(), 0, 0, rect.height(), rect.x(), rect.center().y())
    painter.fillPath(into_rect.map(_unit_dash()), colour)


def ring(painter: QPainter, centre: QPointF, radius: float, width: float, colour: QColor) -> None:
    """A circle in one brush stroke."""
    painter.fillPath(_ring(radius, width).translated(centre), colour)
