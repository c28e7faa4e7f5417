"""Signs as pictures to click: the palette of them all, and the scroll that holds a jutsu's."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from jutsud.sign_guide import describe_sign
from jutsud.signs import BUILT_IN
from jutsud.ui import brush, medallion, theme
from jutsud.ui.widgets import tooltip
from jutsud.ui.words import readable

Index = QModelIndex | QPersistentModelIndex

_SIGN = Qt.ItemDataRole.UserRole
CELL = QSize(80, 84)
_DISC_PX = 62


@lru_cache(maxsize=256)
def _disc(sign: str, side_px: int, rim: str, pixel_ratio: float) -> QImage:
    image = brush.clear_image(QSize(side_px + 2, side_px + 2), pixel_ratio)
    with brush.painting(image) as painter:
        medallion.draw_sign(painter, QRectF(1, 1, side_px, side_px), sign, QColor(rim))
    return image


def draw_disc(painter: QPainter, centre: QPointF, side_px: int, sign: str, rim: QColor) -> None:
    """A sign's medallion, drawn once for all the lists."""
    image = _disc(sign, side_px, rim.name(), painter.device().devicePixelRatioF())
    painter.drawImage(brush.square(centre, side_px + 2).topLeft().toPoint(), image)


class _SignPainter(QStyledItemDelegate):
    def __init__(self, view: QListView, on_paper: bool) -> None:
        super().__init__(view)
        self._view = view
        self._on_paper = on_paper

    def sizeHint(self, _: QStyleOptionViewItem, __: Index) -> QSize:
        return CELL

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = QRectF(option.rect)
        centre = QPointF(cell.center().x(), cell.top() + 3 + _DISC_PX / 2)
        is_hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        is_current = self._view.hasFocus() and index == self._view.currentIndex()
        rim, ink = (theme.INK, theme.INK) if self._on_paper else (theme.MIST, theme.PAPER)
        with brush.saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if is_hovered or is_current:
                ground = theme.OLD_PAPER if self._on_paper else theme.DUSK
                brush.fill_rounded(painter, cell.adjusted(1, 1, -1, -1), 8, ground)
                rim = rim if self._on_paper else theme.GOLD
            draw_disc(painter, centre, _DISC_PX, index.data(_SIGN), rim)
            caption = QRectF(cell.x() + 1, cell.bottom() - 19, cell.width() - 2, 18)
            brush.write(painter, caption, index.data(), theme.serif(13), ink)
            if self._on_paper and (is_hovered or is_current):
                mark = brush.square(cell.topRight() + QPointF(-12, 12), 18)
                brush.fill_rounded(painter, mark, 9, theme.BROCADE)
                brush.write(painter, mark, "✕", theme.serif(11), theme.PAPER)


class _SignList(QListWidget):
    def __init__(self, name: str, on_paper: bool) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegate(_SignPainter(self, on_paper))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def mouseDoubleClickEvent(self, _: QMouseEvent) -> None:
        pass  # its first half may have opened the editor

    @property
    def signs(self) -> list[str]:
        return [self.item(row).data(_SIGN) for row in range(self.count())]

    def show_signs(self, signs: Sequence[str]) -> None:
        if list(signs) == self.signs:
            return
        self.clear()
        for sign in signs:
            item = QListWidgetItem(readable(sign), self)
            item.setData(_SIGN, sign)
            description = describe_sign(sign)
            item.setToolTip(tooltip(description))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, description)


class Palette(_SignList):
    picked = Signal(str)
    erased = Signal()

    def __init__(self) -> None:
        super().__init__("All signs. Enter adds one, and Backspace takes the last away", False)
        self._typed = ""
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setMinimumSize(4 * CELL.width() + 30, CELL.height() + 16)
        self.itemPressed.connect(lambda item: self.picked.emit(item.data(_SIGN)))

    def offer(self, taught: Sequence[str]) -> None:
        self.show_signs([*taught, *BUILT_IN])

    def keyboardSearch(self, letter: str) -> None:
        """Qt's own goes by a timer, and so runs one sign's name into the next."""
        for typed in (self._typed + letter, letter):
            if found := self.findItems(typed, Qt.MatchFlag.MatchStartsWith):
                self._typed = typed
                self.setCurrentItem(found[0])
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_picking = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
        if is_picking and self.currentRow() >= 0:
            self._typed = ""
            self.picked.emit(self.currentItem().data(_SIGN))
        elif event.key() == Qt.Key.Key_Backspace:
            self.erased.emit()
        else:
            super().keyPressEvent(event)


class SignScroll(_SignList):
    """A click takes a sign away, and a drag moves it."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(
            "This jutsu's signs. Delete removes one, Shift and an arrow moves it", True
        )
        self.setObjectName("scroll")
        self.setFixedHeight(CELL.height() + 16)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.hint = ""
        self.model().rowsMoved.connect(self.changed)
        self.itemClicked.connect(lambda item: self.remove(self.row(item)))

    def append(self, sign: str) -> None:
        self.show_signs([*self.signs, sign])
        self.scrollToItem(self.item(self.count() - 1))
        self.changed.emit()

    def remove(self, row: int) -> None:
        if self.takeItem(row):
            self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentRow()
        by = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.remove(row)
        elif by and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            if row >= 0 and 0 <= row + by < self.count():
                self.insertItem(row + by, self.takeItem(row))
                self.setCurrentRow(row + by)
                self.changed.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        whole = QRectF(self.viewport().rect())
        centre = QPointF((self.count() + 0.5) * CELL.width(), 3 + _DISC_PX / 2)
        with brush.painting(self.viewport()) as painter:
            if not self.count():
                brush.write(painter, whole, self.hint, theme.serif(16), theme.SEPIA)
            elif centre.x() + _DISC_PX / 2 < whole.right():
                brush.ring(painter, centre, _DISC_PX * 0.42, 3, theme.OLD_PAPER)
