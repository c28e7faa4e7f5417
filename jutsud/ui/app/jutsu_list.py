"""Jutsus as rows of sign pictures and key caps. Only the rows in view are drawn."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QAbstractListModel, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from jutsud.ui import brush, theme
from jutsud.ui.app.draft import JutsuKey
from jutsud.ui.app.sign_lists import Index, draw_disc
from jutsud.ui.app.table_link import Entry
from jutsud.ui.summary import describe, draw_actions
from jutsud.ui.widgets import set_up_list, tooltip
from jutsud.ui.words import plain, readable, sentence

_Role = Qt.ItemDataRole
_ROW_PX = 70
_DISC_PX = 52
_STEP_PX = 57
_GAP_PX = 14


class _Rows(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.entries: Sequence[Entry] = ()
        self.most_signs = 0
        self.names_games = False
        self.warnings: Mapping[JutsuKey, list[str]] = {}

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        entry = self.entries[index.row()]
        match role:
            case _Role.DisplayRole:
                return entry.title
            case _Role.AccessibleDescriptionRole:
                return self._description(entry)
            case _Role.ToolTipRole:
                return tooltip(self._description(entry))
        return None

    def notes(self, entry: Entry) -> list[str]:
        return [sentence(plain(warning)) for warning in self.warnings.get(entry.key, ())]

    def _description(self, entry: Entry) -> str:
        signs = ", ".join(map(readable, entry.signs))
        return "\n".join(filter(None, [signs, describe(entry.do), *self.notes(entry)]))


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: QListView, rows: _Rows) -> None:
        super().__init__(view)
        self._view = view
        self._rows = rows

    def sizeHint(self, _: QStyleOptionViewItem, __: Index) -> QSize:
        return QSize(1, _ROW_PX)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry = self._rows.entries[index.row()]
        card = QRectF(option.rect).adjusted(0, 2, -2, -2)
        is_hovered = option.state & QStyle.StateFlag.State_MouseOver
        with brush.saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._view.hasFocus() and index == self._view.currentIndex():
                brush.fill_rounded(painter, card, 9, theme.GOLD)
            ground = theme.NIGHT.lighter(135) if is_hovered else theme.NIGHT
            brush.fill_rounded(painter, card.adjusted(1, 1, -1, -1), 8, ground)
            inside = card.adjusted(16, 0, -14, 0)
            name = QRectF(inside.topLeft(), QSizeF(inside.width() * 0.27, inside.height()))
            signs = name.translated(name.width() + _GAP_PX, 0)
            signs.setWidth(min(inside.width() * 0.45, self._rows.most_signs * _STEP_PX))
            does = QRectF(signs.topRight() + QPointF(_GAP_PX, 0), inside.bottomRight())
            self._draw_name(painter, name, entry, option.font)
            _draw_signs(painter, signs, entry.signs)
            painter.setFont(option.font)
            if entry.do:
                draw_actions(painter, does, entry.do)
            elif entry.remark:
                brush.write(painter, does, entry.remark, option.font, theme.MIST, brush.LEFT)

    def _draw_name(self, painter: QPainter, rect: QRectF, entry: Entry, font: QFont) -> None:
        notes = self._rows.notes(entry)
        aside = [readable(entry.profile)] if entry.profile and self._rows.names_games else []
        aside += [notes[0].partition(":")[0]] if notes else []
        title = rect.adjusted(0, 0, 0, -18 if aside else 0)
        brush.write(painter, title, readable(entry.name), theme.serif(19), theme.PAPER, brush.LEFT)
        if aside:
            small = QFont(font)
            small.setPixelSize(12)
            painter.setFont(small)
            painter.setPen(theme.GOLD if notes else theme.CHAKRA)
            line = painter.fontMetrics().elidedText(
                " ".join(" · ".join(aside).split()), Qt.TextElideMode.ElideRight, int(rect.width())
            )
            painter.drawText(rect.adjusted(0, 28, 0, 0), brush.LEFT, line)


def _draw_signs(painter: QPainter, rect: QRectF, signs: Sequence[str]) -> None:
    room = max(2, int(rect.width() // _STEP_PX))
    shown = signs if len(signs) <= room else signs[: room - 1]
    centre = QPointF(rect.x() + _DISC_PX / 2, rect.center().y())
    for sign in shown:
        draw_disc(painter, centre, _DISC_PX, sign, theme.MIST)
        centre += QPointF(_STEP_PX, 0)
    if rest := len(signs) - len(shown):
        cell = brush.square(centre, _DISC_PX)
        brush.write(painter, cell, f"+{rest}", theme.serif(18), theme.MIST)


class JutsuList(QListView):
    opened = Signal(object)  # an Entry, by a click or Enter

    def __init__(self, name: str, names_games: bool = False) -> None:
        super().__init__()
        self.setObjectName("bare")
        set_up_list(self, name)
        self.when_empty = ""
        self._rows = _Rows(self)
        self._rows.names_games = names_games
        self.setModel(self._rows)
        self.setItemDelegate(_RowPainter(self, self._rows))
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(_ROW_PX // 3)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: self.opened.emit(self.current))

    @property
    def entries(self) -> Sequence[Entry]:
        return self._rows.entries

    @property
    def current(self) -> Entry | None:
        index = self.currentIndex()
        return self.entries[index.row()] if index.isValid() else None

    def show_entries(self, entries: Sequence[Entry]) -> None:
        """The same jutsu stays current, or else the one that took its place."""
        current, row, top = (
            self.current,
            self.currentIndex().row(),
            self.verticalScrollBar().value(),
        )
        self._rows.beginResetModel()
        self._rows.entries = entries
        self._rows.most_signs = max([4, *(len(entry.signs) for entry in entries)])
        self._rows.endResetModel()
        if not (current and self.select(current.key)):
            self.setCurrentIndex(self._rows.index(max(0, min(row, len(entries) - 1))))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(top)

    def show_warnings(self, warnings: Mapping[JutsuKey, list[str]]) -> None:
        self._rows.warnings = warnings
        self.viewport().update()

    def select(self, key: JutsuKey) -> bool:
        for row, entry in enumerate(self.entries):
            if entry.key == key:
                self.setCurrentIndex(self._rows.index(row))
                self.scrollTo(self.currentIndex())
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current:
            self.opened.emit(self.current)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.entries:
            with brush.painting(self.viewport()) as painter:
                whole = QRectF(self.viewport().rect())
                brush.write(painter, whole, self.when_empty, theme.serif(18), theme.MIST)
