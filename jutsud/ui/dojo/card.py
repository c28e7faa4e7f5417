"""The hanging scroll that shows the sign to make, and the row of signs under it."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from jutsud.ui import brush, medallion, theme
from jutsud.ui.words import readable

_LOW_PX = 320


@dataclass(frozen=True, slots=True)
class CardFace:
    heading: str = ""
    name: str = ""
    text: str = ""
    sign: str | None = None  # without one, the sealing circle
    figure: str = ""  # written large in that circle
    filled: float | None = None  # the bar at the foot, 0 to 1


class Card(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(272)
        self.setMinimumHeight(180)
        self.face = CardFace()

    def turn_to(self, face: CardFace) -> None:
        if face != self.face:
            self.face = face
            self.setAccessibleName(f"{face.heading} {face.name}. {face.text}")
            self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        face, whole = self.face, QRectF(self.rect())
        paper = whole.adjusted(6, 10, -6, -10)
        with brush.painting(self) as painter:
            painter.fillRect(paper, theme.BROCADE)
            painter.fillRect(paper.adjusted(7, 7, -7, -7), theme.GOLD)
            painter.fillRect(paper.adjusted(8, 8, -8, -8), theme.PAPER)
            for top in (0, whole.height() - 11):
                brush.fill_rounded(painter, QRectF(0, top, whole.width(), 11), 4, theme.SEPIA)
            is_low = paper.height() < _LOW_PX  # then the words give way to the picture
            heading_px, name_px, text_px = (0, 28, 48) if is_low else (28, 38, 72)
            column = paper.adjusted(16, max(14.0, (paper.height() - 390) / 2), -16, -22)
            disc_px = min(208.0, column.height() + 6 - heading_px - name_px - text_px)

            def band(top: float, height: float) -> QRectF:
                return QRectF(column.x(), column.y() + top, column.width(), height)

            if not is_low:
                brush.write(painter, band(0, 26), face.heading, theme.serif(16), theme.BROCADE)
            disc = brush.square(band(heading_px, disc_px).center(), disc_px)
            if face.sign:
                medallion.draw_sign(painter, disc, face.sign)
            else:
                _draw_figure(painter, disc, face.figure)
            name = band(heading_px + disc_px, name_px)
            brush.write(painter, name, face.name, theme.serif(name_px * 0.72), theme.INK)
            plain = QFont(self.font())
            plain.setPixelSize(12 if is_low else 13)
            text = QRectF(name.bottomLeft(), column.bottomRight() + QPointF(0, 10))
            brush.write_wrapped(painter, text, face.text, plain, theme.SEPIA.darker(140))
            if face.filled is not None:
                bar = band(column.height() - 2, 12)
                brush.dash(painter, bar, theme.OLD_PAPER)
                bar.setWidth(bar.width() * face.filled)
                brush.dash(painter, bar, theme.DEEP_CHAKRA)


def _draw_figure(painter: QPainter, disc: QRectF, figure: str) -> None:
    centre, radius = disc.center(), disc.width() / 2
    brush.fill_rounded(painter, disc, radius, theme.INK)
    brush.glow(painter, centre, radius, theme.DEEP_CHAKRA)
    medallion.draw_sealing_circle(painter, centre, radius * 0.94, theme.CHAKRA)
    brush.fill_rounded(painter, brush.square(centre, radius * 0.92), radius * 0.46, theme.INK)
    font = theme.serif(max(15, radius * 0.31))
    brush.write(
        painter, brush.square(centre, max(50, radius * 0.83)), figure, font, QColor("white")
    )


class SignRow(QWidget):
    """Of a row too long for the window, the part round the current sign."""

    _STEP_PX = 76
    _CAPTION_PX = 18

    def __init__(self) -> None:
        super().__init__()
        self.set_compact(False)
        self._signs: Sequence[str] = ()
        self._done = 0

    def set_compact(self, is_compact: bool) -> None:
        self._sign_px = 38 if is_compact else 60
        self.setFixedHeight(round(self._sign_px * 1.24) + self._CAPTION_PX)

    def mark(self, signs: Sequence[str], done: int) -> None:
        if (signs, done) != (self._signs, self._done):
            self._signs, self._done = signs, done
            self.setAccessibleName(f"{', '.join(map(readable, signs))}: {done} made")
            self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        count = min(len(self._signs), self.width() // self._STEP_PX)
        first = max(0, min(self._done - count // 2, len(self._signs) - count))
        left = (self.width() - (count - 1) * self._STEP_PX) / 2
        radius = self._sign_px * 0.63  # of the glow
        with brush.painting(self) as painter:
            for index in range(first, first + count):
                sign, centre = self._signs[index], QPointF(left, radius)
                left += self._STEP_PX
                colour = theme.CHAKRA if index < self._done else theme.MIST
                if index < self._done:
                    brush.glow(painter, centre, radius, theme.DEEP_CHAKRA)
                elif index == self._done:
                    brush.glow(painter, centre, radius, colour := theme.GOLD)
                painter.setOpacity(1 if index <= self._done else 0.55)
                medallion.draw_sign(painter, brush.square(centre, self._sign_px), sign, colour)
                caption = QRectF(centre.x() - 36, self.height() - 20, 72, self._CAPTION_PX)
                brush.write(painter, caption, readable(sign), theme.serif(13), colour)
