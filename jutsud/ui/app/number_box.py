"""Number boxes that take what people type: either decimal mark, and a time in any unit."""

import math
from contextlib import suppress

from PySide6.QtCore import QLocale, QPointF, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QPaintEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from jutsud.table.values import parse_seconds
from jutsud.ui import brush
from jutsud.ui.widgets import draw_chevron


class Number(QDoubleSpinBox):
    """With `unset`, those words stand in place of the least value.

    What is typed counts once the box is left, and only if all of it is a number within range.
    Qt's own box drops the keys that it does not expect, and so makes 5 of "0,5".
    """

    def __init__(
        self, name: str, least: float, most: float, step: float, unit: str = "", unset: str = ""
    ) -> None:
        super().__init__()
        self._unit = unit
        self.setAccessibleName(name)
        self.setDecimals(0 if step >= 1 else 3)
        self.setRange(least, most)
        self.setSingleStep(step)
        self.setSpecialValueText(unset)
        self.setKeyboardTracking(False)
        self.setFixedWidth(112)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_value(self, value: float) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def textFromValue(self, value: float) -> str:
        return f"{value:g} {self._unit}".strip().replace(".", QLocale().decimalPoint())

    def valueFromText(self, text: str) -> float:
        """NaN for what is no number."""
        text = text.strip().replace(",", ".")
        if self.specialValueText() and text in ("", self.specialValueText()):
            return self.minimum()
        with suppress(ValueError):
            if self._unit == "s":
                return parse_seconds(text)
            return float(text.removesuffix(self._unit))
        return math.nan

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        is_in_range = self.minimum() <= self.valueFromText(text) <= self.maximum()
        state = QValidator.State.Acceptable if is_in_range else QValidator.State.Intermediate
        return state, text, position

    def fixup(self, text: str) -> str:
        return text

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:  # so that typing replaces it
            QTimer.singleShot(0, self, self.selectAll)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a page must change nothing on it

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with brush.painting(self) as painter:
            for down in (-1, 1):
                centre = QPointF(self.width() - 13, self.height() / 2 + 6 * down)
                draw_chevron(painter, centre, down)


def finish_typing(page: QWidget) -> None:
    """A number that is being typed counts from now on. A shortcut does not leave its box."""
    if isinstance(focused := page.focusWidget(), Number):
        focused.interpretText()
