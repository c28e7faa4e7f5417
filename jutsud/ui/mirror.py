"""The camera's picture as in a mirror, with the box, the landmarks and a hint drawn on it."""

import base64
from collections import Counter, deque
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from jutsud.daemon.protocol import Event, Preview
from jutsud.ui import brush, medallion, theme
from jutsud.ui.words import plain

_NO_HANDS = "No hands in view: raise them in front of your chest"
_HINT_FRAMES = 9  # the commonest hint of these shows, so that one odd frame does not flicker
_BONES = [
    bone
    for chain in (
        (0, 1, 2, 3, 4), (0, 5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 16),
        (0, 17, 18, 19, 20), (5, 9, 13, 17),
    )
    for bone in pairwise(chain)
]  # fmt: skip


def _mirrored(area: QRectF, x: float, y: float) -> QPointF:
    return QPointF(area.right() - x * area.width(), area.top() + y * area.height())


class Mirror(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(240, 150)
        self.setAccessibleName("The camera's picture")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.hint = ""
        self._recent_hints: deque[str] = deque(maxlen=_HINT_FRAMES)
        self._frame: Preview | None = None
        self._image = QImage()
        self._reason = ""

    def take(self, event: Event) -> None:
        if isinstance(event, Preview):
            self._recent_hints.append(next(iter(event.hints), "" if event.box else _NO_HANDS))
            self.show_frame(event, plain(Counter(self._recent_hints).most_common(1)[0][0]))

    def show_frame(self, frame: Preview, hint: str = "") -> None:
        if hint != self.hint:
            self.setAccessibleDescription(hint)
        self._frame, self.hint = frame, hint
        self._image = QImage.fromData(base64.b64decode(frame.jpeg_base64))
        self.update()

    def blank(self, reason: str) -> None:
        """Forget the picture: an old one would look like a camera that is still on."""
        self._frame, self._image, self._reason = None, QImage(), reason
        self.hint = ""
        self.setAccessibleDescription(reason)
        self.update()

    def await_picture(self) -> None:
        """The reason why there was none no longer holds."""
        self._reason = ""
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        with brush.painting(self) as painter:
            if self._frame is None or self._image.isNull():
                brush.fill_rounded(painter, whole, 8, theme.NIGHT)
                radius = min(whole.width(), whole.height()) * 0.42
                medallion.draw_sealing_circle(painter, whole.center(), radius, theme.DUSK)
                painter.setFont(theme.serif(18))
                painter.setPen(theme.PAPER)
                wrapped = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(whole.adjusted(24, 0, -24, 0), wrapped, self._reason)
                return
            fit = Qt.AspectRatioMode.KeepAspectRatio
            area = QRectF(QPointF(), QSizeF(self._image.size()).scaled(whole.size(), fit))
            area.moveCenter(whole.center())
            corners = QPainterPath()
            corners.addRoundedRect(area, 8, 8)
            painter.setClipPath(corners)
            with brush.saved(painter):
                painter.translate(whole.width(), 0)
                painter.scale(-1, 1)
                painter.drawImage(area, self._image)
            for hand in self._frame.landmarks:
                _draw_hand(painter, [_mirrored(area, x, y) for x, y in hand])
            if self._frame.box:
                _draw_box(painter, area, *self._frame.box)
            if self.hint:
                band = QRectF(area.x(), area.bottom() - 34, area.width(), 34)
                painter.fillRect(band, theme.faded(theme.INK, 0.8))
                line = band.adjusted(8, 0, -8, 0)
                brush.write(painter, line, self.hint, theme.serif(15), theme.GOLD)


def _draw_hand(painter: QPainter, joints: list[QPointF]) -> None:
    for colour, width in ((theme.faded(theme.DEEP_CHAKRA, 0.35), 5.0), (theme.CHAKRA, 1.5)):
        painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.RoundCap))
        for start, end in _BONES:
            painter.drawLine(joints[start], joints[end])
    painter.setPen(QPen(theme.PAPER, 4, c=Qt.PenCapStyle.RoundCap))
    painter.drawPoints(QPolygonF(joints))


def _draw_box(painter: QPainter, area: QRectF, cx: float, cy: float, w: float, h: float) -> None:
    painter.setPen(QPen(theme.GOLD, 3, c=Qt.PenCapStyle.RoundCap))
    arm_px = 0.22 * min(w * area.width(), h * area.height())
    for across in (-1, 1):
        for down in (-1, 1):
            corner = _mirrored(area, cx + across * w / 2, cy + down * h / 2)
            painter.drawLine(corner, corner + QPointF(across * arm_px, 0))
            painter.drawLine(corner, corner - QPointF(0, down * arm_px))
