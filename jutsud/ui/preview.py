"""The preview window: what the camera sees, and what is read in it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from jutsud.daemon.protocol import Event, Preview, Status
from jutsud.ui import brush, hints, medallion, theme
from jutsud.ui.mirror import Mirror
from jutsud.ui.window import LiveWindow

_SHOWN = 3
_HEIGHT_PX = 60


class _Scores(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(_HEIGHT_PX)
        self._scores: dict[str, float] = {}

    def take(self, event: Event) -> None:
        if isinstance(event, Preview):
            self._scores = event.scores
        elif isinstance(event, Status) and hints.why_no_picture(event):
            self._scores = {}
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        column_px = self.width() / _SHOWN
        with brush.painting(self) as painter:
            for index, (sign, score) in enumerate(list(self._scores.items())[:_SHOWN]):
                painter.setOpacity(min(1.0, 0.45 + score))
                picture = QRectF(index * column_px, 0, _HEIGHT_PX, _HEIGHT_PX)
                medallion.draw_sign(painter, picture, sign, theme.MIST if index else theme.CHAKRA)
                line = QRectF(picture.right() + 8, 6, column_px - _HEIGHT_PX - 24, 26)
                name = line.adjusted(0, 0, -44, 0)
                font = theme.serif(16)
                brush.write(painter, name, theme.spoken(sign), font, theme.PAPER, brush.LEFT)
                brush.write(painter, line, f"{score:.0%}", font, theme.CHAKRA, brush.RIGHT)
                bar = QRectF(line.x(), 38, line.width(), 10)
                brush.dash(painter, bar, theme.DUSK)
                bar.setWidth(bar.width() * score)
                brush.dash(painter, bar, theme.CHAKRA)


class PreviewWindow(LiveWindow):
    def __init__(self) -> None:
        super().__init__("jutsud preview")
        self.mirror = Mirror()
        layout = QVBoxLayout(self)
        for part in (self.mirror, _Scores()):
            layout.addWidget(part)
            self.received.connect(part.take)
        self.resize(660, 570)
