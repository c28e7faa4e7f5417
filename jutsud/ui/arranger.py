"""A stand-in for the overlay, which the player drags and resizes.

The overlay itself never takes a click or the focus. It finds its place in the file written here.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import (
    QGuiApplication,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QShortcut,
    QWheelEvent,
)
from PySide6.QtWidgets import QHBoxLayout, QWidget

from jutsud.ui import brush, scroll, theme
from jutsud.ui.placement import Placement, load_placement, save_placement
from jutsud.ui.widgets import button

_HINT = "Drag the scroll to move it, or an end to resize it"
_SCALE_STEP = 1.1
_KEY_STEP_PX = 16
_SNAP_PX = 12  # to the middle of the screen
_GRIP = 0.05  # of the width, at each end
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


@dataclass(frozen=True, slots=True)
class _Drag:
    pointer: QPoint  # both as they were at the press
    geometry: QRect
    end: int  # -1 or 1 for the left or right end, 0 for the paper


class Arranger(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Move the overlay")
        self.setAccessibleDescription(f"{_HINT}. The arrow keys move it too.")
        self.setWindowFlags(Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint)
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self.setMouseTracking(True)
        self.placement = Placement()
        self._hint = _HINT
        self._drag: _Drag | None = None

        choices: dict[str, Callable[[], object]] = {
            "Smaller": partial(self._resize_by, 1 / _SCALE_STEP),
            "Larger": partial(self._resize_by, _SCALE_STEP),
            "Next screen": lambda: self._keep(self.placement.on_next_screen()),
            "Reset": lambda: self._keep(Placement()),
            "Done": self.close,
        }
        self.buttons = {text: button(text, pressed) for text, pressed in choices.items()}
        self.buttons["Done"].setObjectName("main")
        self._row = QHBoxLayout(self)
        self._row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        for choice in self.buttons.values():
            choice.setCursor(Qt.CursorShape.ArrowCursor)
            self._row.addWidget(choice)
        QShortcut(QKeySequence("Esc"), self).activated.connect(self.close)
        for key, step in _ARROWS.items():
            QShortcut(QKeySequence(key), self).activated.connect(partial(self._nudge, *step))

    def present(self) -> None:
        self.buttons["Next screen"].setVisible(len(QGuiApplication.screens()) > 1)
        self._place(load_placement(self._complain))
        self.show()
        self.raise_()
        self.activateWindow()
        self.buttons["Done"].setFocus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag = _Drag(event.globalPosition().toPoint(), self.geometry(), self._end_at(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._place(self._dragged(self._drag, event.globalPosition().toPoint()))
        else:
            shapes = Qt.CursorShape
            self.setCursor(shapes.SizeHorCursor if self._end_at(event) else shapes.SizeAllCursor)

    def mouseReleaseEvent(self, _: QMouseEvent) -> None:
        self._drag = None
        self._keep(self.placement)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._resize_by(_SCALE_STEP ** (event.angleDelta().y() / 120))

    def paintEvent(self, _: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF() * scroll.scale_of(self)
        page = scroll.write_page(lambda painter: scroll.draw_heading(painter, self._hint), ratio)
        with brush.painting(self) as painter:
            painter.setTransform(scroll.transform_of(self))
            scroll.draw_scroll(painter, page, 1)

    def _end_at(self, event: QMouseEvent) -> int:
        along = event.position().x() / self.width()
        return (along > 1 - _GRIP) - (along < _GRIP)

    def _dragged(self, drag: _Drag, pointer: QPoint) -> Placement:
        was, travel = drag.geometry, pointer - drag.pointer
        if drag.end:  # the other end stays where it is
            sized = self.placement.scaled(
                (was.width() + drag.end * travel.x()) / scroll.SIZE.width()
            )
            growth_px = sized.geometry().width() - was.width()
            corner = was.topLeft() - QPoint(growth_px if drag.end < 0 else 0, 0)
            return sized.moved(corner, sized.find_screen())
        screen = QGuiApplication.screenAt(pointer) or self.placement.find_screen()
        moved = self.placement.moved(was.topLeft() + travel, screen)
        centred = replace(moved, x=0.5)
        return centred if abs(centred.geometry().x() - moved.geometry().x()) < _SNAP_PX else moved

    def _nudge(self, right: int, down: int) -> None:
        corner = self.placement.geometry().topLeft() + QPoint(right, down) * _KEY_STEP_PX
        self._keep(self.placement.moved(corner, self.placement.find_screen()))

    def _resize_by(self, factor: float) -> None:
        self._keep(self.placement.scaled(self.placement.scale * factor))

    def _keep(self, placement: Placement) -> None:
        self._place(placement)
        save_placement(placement, self._complain)

    def _place(self, placement: Placement) -> None:
        self.placement, geometry = placement, placement.geometry()
        if geometry.size() != self.maximumSize():
            self.setFixedSize(geometry.size())
            self._fit_buttons(scroll.scale_of(self))
            self.setMask(scroll.transform_of(self).map(scroll.outline(1)))
        self.move(geometry.topLeft())

    def _fit_buttons(self, scale: float) -> None:
        self._row.setContentsMargins(*(round(px * scale) for px in (36, 72, 36, 24)))
        self._row.setSpacing(round(8 * scale))
        lettering = f"font-size: {round(5 + 10 * scale)}px; padding: {round(7 * scale)}px 0"
        self.setStyleSheet(f"{theme.WINDOW_STYLE} QPushButton {{ {lettering}; }}")

    def _complain(self, text: str) -> None:
        self._hint = text
        self.update()
