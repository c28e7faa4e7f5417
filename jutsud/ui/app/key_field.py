"""A chord, set by pressing it or from a menu of what cannot be pressed here."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from jutsud.table import keys
from jutsud.table.chords import parse_chord
from jutsud.ui.app.key_capture import KeyCapture
from jutsud.ui.layouts import row
from jutsud.ui.widgets import button, literal, tooltip
from jutsud.ui.words import key_label

_CAP_PADDING_PX = 32
_WIDEST_CAP_PX = 280
_FUNCTION_KEYS = tuple(f"f{number}" for number in range(1, 25))
_MEDIA_KEYS = tuple(key for key in keys.NAMED_KEYS if key.startswith("media_"))
_KEYBOARD: Mapping[str, Sequence[str]] = {
    "Media keys": _MEDIA_KEYS,
    "Function keys": _FUNCTION_KEYS,
    "Number pad": keys.NUMPAD_KEYS,
    "Ctrl, Shift and Alt": keys.MODIFIERS,
    "Other keys": [
        key
        for key in keys.NAMED_KEYS
        if key not in (*_MEDIA_KEYS, *_FUNCTION_KEYS, *keys.NUMPAD_KEYS, *keys.MODIFIERS)
    ],
}
_DEVICES: Mapping[str, Sequence[str]] = {
    "Mouse": keys.MOUSE_BUTTONS,
    "Gamepad buttons": keys.PAD_BUTTONS + keys.PAD_TRIGGERS,
    "Gamepad sticks": keys.PAD_STICK_DIRECTIONS,
}


def chord_of(text: object) -> keys.Chord:
    """Empty where there is none yet."""
    with suppress(ValueError):
        return parse_chord(str(text))
    return ()


def chord_text(chord: keys.Chord) -> str:
    return "+".join("plus" if key == "+" else key for key in chord)


class _KeyCap(QPushButton):
    """Its words end in dots where they do not fit."""

    def __init__(self) -> None:
        super().__init__(autoDefault=True)
        self.setObjectName("key")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._words = ""

    def show_words(self, words: str) -> None:
        self._words = words
        self.updateGeometry()
        self._fit_words()

    def sizeHint(self) -> QSize:
        height_px = super().sizeHint().height()  # first, as it brings the font up to date
        width_px = self.fontMetrics().horizontalAdvance(self._words) + _CAP_PADDING_PX + 2
        return QSize(min(width_px, _WIDEST_CAP_PX), height_px)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._fit_words()

    def _fit_words(self) -> None:
        room_px = self.width() - _CAP_PADDING_PX
        fitted = self.fontMetrics().elidedText(self._words, Qt.TextElideMode.ElideRight, room_px)
        self.setText(literal(fitted or self._words))
        self.setToolTip(tooltip(self._words) if fitted != self._words else "")


class KeyField(QWidget):
    changed = Signal(str)  # as the table spells it; empty for none

    def __init__(self, name: str, chord: keys.Chord = (), is_hotkey: bool = False) -> None:
        super().__init__()
        self._name = name
        self._is_hotkey = is_hotkey
        self.chord = chord
        self.cap = _KeyCap()
        self.cap.clicked.connect(self.capture)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        more = button("More…", lambda: None, "quiet", f"{name}: choose from a list")
        more.setMenu(self.menu)
        self.setLayout(row(self.cap, more, spacing=2))
        self.show_chord(chord)

    def show_chord(self, chord: keys.Chord) -> None:
        self.chord = chord
        words = " + ".join(map(key_label, chord)) or ("None" if self._is_hotkey else "Set the key")
        self.cap.show_words(words)
        self.cap.setAccessibleName(f"{self._name}: {words}")

    def capture(self) -> None:
        KeyCapture(self.cap, self._is_hotkey).captured.connect(self._set)

    def _set(self, chord: keys.Chord) -> None:
        self.show_chord(tuple(chord))
        self.changed.emit(chord_text(self.chord))

    def _fill_menu(self) -> None:
        for inner in self.menu.findChildren(QMenu):
            inner.deleteLater()
        self.menu.clear()
        self._add_groups(self.menu, lambda key: self._set((key,)))
        self.menu.addSeparator()
        if self.chord:
            adding = self.menu.addMenu("Add one to the combination")
            self._add_groups(adding, lambda key: self._set((*dict.fromkeys([*self.chord, key]),)))
        if self._is_hotkey:
            self.menu.addAction("No hotkey", partial(self._set, ()))

    def _add_groups(self, menu: QMenu, choose: Callable[[str], None]) -> None:
        for title, names in (_KEYBOARD if self._is_hotkey else {**_DEVICES, **_KEYBOARD}).items():
            group = menu.addMenu(title)
            for key in names:
                group.addAction(key_label(key), partial(choose, key))
