"""Rows, columns and frames, and the order in which Tab goes through them."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

# A part of a row or column: with a number it stretches, and None is empty space that does.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        inner, stretch = part if isinstance(part, tuple) else (part, 0)
        if inner is None:
            layout.addStretch(1)
        elif isinstance(inner, QWidget):
            layout.addWidget(inner, stretch)
        else:
            layout.addLayout(inner, stretch)


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    _fill(layout := QHBoxLayout(), parts, spacing, margin)
    return layout


def column(*parts: Part, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    _fill(layout := QVBoxLayout(), parts, spacing, margin)
    return layout


def box(layout: QLayout, role: str = "", width_px: int = 0) -> QFrame:
    frame = QFrame()
    frame.setObjectName(role)
    frame.setLayout(layout)
    if width_px:
        frame.setFixedWidth(width_px)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear_layout(inner)


def order_tabs(root: QWidget) -> None:
    """Has Tab follow the layouts. By itself it follows the order in which things were made."""
    found: list[QWidget] = []

    def visit_layout(layout: QLayout) -> None:
        for item in filter(None, map(layout.itemAt, range(layout.count()))):
            if widget := item.widget():
                visit(widget)
            elif inner := item.layout():
                visit_layout(inner)

    def visit(widget: QWidget) -> None:
        if isinstance(widget, QScrollArea) and (content := widget.widget()):
            visit(content)
        elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            found.append(widget)
        elif layout := widget.layout():
            visit_layout(layout)

    visit(root)
    for before, after in pairwise(found):
        QWidget.setTabOrder(before, after)
