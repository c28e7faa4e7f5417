"""Binding by pressing: a veil over the window that takes the next chord or mouse button."""

import sys

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from jutsud.table.keys import MODIFIERS
from jutsud.ui import brush, medallion, theme
from jutsud.ui.layouts import column, row
from jutsud.ui.widgets import button, label
from jutsud.ui.words import key_label

_TIMEOUT_MS = 15_000

_Key = Qt.Key
_Button = Qt.MouseButton
# On macOS Qt swaps the names of Control and Command.
_CONTROL, _META = ("cmd", "ctrl") if sys.platform == "darwin" else ("ctrl", "cmd")
_NAMES: dict[int, str] = {
    _Key.Key_Control: _CONTROL, _Key.Key_Meta: _META, _Key.Key_Super_L: "cmd",
    _Key.Key_Super_R: "cmd_r", _Key.Key_Shift: "shift", _Key.Key_Alt: "alt",
    _Key.Key_AltGr: "alt_gr", _Key.Key_Return: "enter", _Key.Key_Enter: "numpad_enter",
    _Key.Key_Escape: "esc", _Key.Key_Space: "space", _Key.Key_Tab: "tab", _Key.Key_Backtab: "tab",
    _Key.Key_Backspace: "backspace", _Key.Key_Delete: "delete", _Key.Key_Insert: "insert",
    _Key.Key_Up: "up", _Key.Key_Down: "down", _Key.Key_Left: "left", _Key.Key_Right: "right",
    _Key.Key_Home: "home", _Key.Key_End: "end", _Key.Key_PageUp: "page_up",
    _Key.Key_PageDown: "page_down", _Key.Key_CapsLock: "caps_lock", _Key.Key_NumLock: "num_lock",
    _Key.Key_ScrollLock: "scroll_lock", _Key.Key_Print: "print_screen", _Key.Key_Pause: "pause",
    _Key.Key_Menu: "menu", _Key.Key_MediaPlay: "media_play_pause",
    _Key.Key_MediaTogglePlayPause: "media_play_pause", _Key.Key_MediaNext: "media_next",
    _Key.Key_MediaPrevious: "media_previous", _Key.Key_MediaStop: "media_stop",
    _Key.Key_VolumeUp: "media_volume_up", _Key.Key_VolumeDown: "media_volume_down",
    _Key.Key_VolumeMute: "media_volume_mute",
    **{_Key.Key_F1 + offset: f"f{offset + 1}" for offset in range(24)},
}  # fmt: skip
# The number pad's keys, as Qt names them with Num Lock on and off.
_NUMPAD = {
    **{str(digit): str(digit) for digit in range(10)},
    "+": "add", "-": "subtract", "*": "multiply", "/": "divide", ".": "decimal", ",": "decimal",
}  # fmt: skip
if sys.platform != "darwin":  # a Mac has no Num Lock, and counts its arrows as the pad's
    _NUMPAD |= {
        "insert": "0", "end": "1", "down": "2", "page_down": "3", "left": "4", "right": "6",
        "home": "7", "up": "8", "page_up": "9", "delete": "decimal",
    }  # fmt: skip
_BUTTONS = {
    _Button.LeftButton: "mouse_left", _Button.RightButton: "mouse_right",
    _Button.MiddleButton: "mouse_middle", _Button.BackButton: "mouse4",
    _Button.ForwardButton: "mouse5",
}  # fmt: skip
# Qt's names do not tell the sides apart. These are Windows' scan codes, X's key codes and macOS's
# virtual keys.
_RIGHT_HAND = {
    "win32": {0x36, 0xE01D, 0x11D, 0xE038, 0x138, 0xE05C, 0x15C},
    "darwin": {0x36, 0x3C, 0x3D, 0x3E},
}.get(sys.platform, {62, 105, 108, 134})
# A US keyboard's shifted symbols: each one's scan code, and the key that bears it.
_US_SHIFTED = {
    symbol: (first + offset, key)
    for first, symbols, keys in [
        (2, "!@#$%^&*()_+", "1234567890-="), (26, "{}", "[]"), (39, ':"~', ";'`"),
        (43, "|", "\\"), (51, "<>?", ",./"),
    ]
    for offset, (symbol, key) in enumerate(zip(symbols, keys, strict=True))
}  # fmt: skip
_SCAN_CODE_OFFSET = 8 if sys.platform == "linux" else 0


def key_of(event: QKeyEvent) -> str | None:
    """The table's name for the key itself, whatever Shift makes of it."""
    code, is_mac = event.key(), sys.platform == "darwin"
    place = event.nativeVirtualKey() if is_mac else event.nativeScanCode()
    name = _NAMES.get(code)
    if name is None and 0x20 < code <= sys.maxunicode and chr(code).isprintable():
        name = chr(code).lower()[0]
    if name is None:
        return None
    if event.modifiers() & Qt.KeyboardModifier.KeypadModifier and name in _NUMPAD:
        return f"numpad_{_NUMPAD[name]}"
    if name in ("ctrl", "shift", "alt", "cmd") and place in _RIGHT_HAND:
        return f"{name}_r"
    # On another layout the shifted symbol stays: the table takes it as the key that bears it.
    if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and name in _US_SHIFTED:
        scan_code, key = _US_SHIFTED[name]
        return key if not is_mac and place - _SCAN_CODE_OFFSET == scan_code else name
    return name


class KeyCapture(QWidget):
    """Every key can be bound, Esc and Tab too. So the ways out are a button, and waiting."""

    captured = Signal(tuple)

    def __init__(self, opener: QWidget, keyboard_only: bool = False) -> None:
        super().__init__(opener.window())
        self._opener = opener
        self._keyboard_only = keyboard_only
        self._down: list[str] = []
        self._is_over = False
        asked = "Press the keys" if keyboard_only else "Press a key or mouse button"
        self._prompt = label("title", asked, wrap=False)
        aside = label("aside", "Hold several for a combination, or wait to cancel.", wrap=False)
        cancel = button("Cancel", self._end)
        cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        lines = (row(None, part, None) for part in (self._prompt, aside, cancel))
        self.setLayout(column(None, *lines, None, spacing=14))
        self.setAccessibleName(asked)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setGeometry(opener.window().rect())
        opener.window().installEventFilter(self)
        QTimer.singleShot(_TIMEOUT_MS, self, self._time_out)
        self.show()
        self.setFocus()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self.window().rect())
        return False

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return super().event(event)
        event.accept()  # as a ShortcutOverride, this keeps the window's shortcuts from acting
        if event.type() != QEvent.Type.ShortcutOverride and not event.isAutoRepeat():
            if event.type() == QEvent.Type.KeyPress:
                self._press(key_of(event))
            else:
                self._release()
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._keyboard_only:
            self._press(_BUTTONS.get(event.button()))

    def mouseDoubleClickEvent(self, _: QMouseEvent) -> None:
        pass  # the second half of the click that opened this

    def mouseReleaseEvent(self, _: QMouseEvent) -> None:
        self._release()

    def focusOutEvent(self, _: QFocusEvent) -> None:
        self._end()

    def paintEvent(self, _: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            painter.fillRect(self.rect(), theme.faded(theme.INK, 0.98))
            centre = QPointF(self.rect().center())
            brush.glow(painter, centre, 260, theme.faded(theme.DEEP_CHAKRA, 0.5))
            medallion.draw_sealing_circle(painter, centre, 430, theme.DUSK)

    def _press(self, key: str | None) -> None:
        if key and key not in self._down:
            self._down.append(key)
            self._prompt.setText(" + ".join(map(key_label, self._down)))

    def _release(self) -> None:
        if self._down:  # else it is the key that opened this
            chord = tuple(sorted(self._down, key=lambda key: key not in MODIFIERS))
            self._end()
            self.captured.emit(chord)

    def _time_out(self) -> None:
        if not self._down:
            self._end()

    def _end(self) -> None:
        if not self._is_over:
            self._is_over = True
            self._opener.setFocus()
            self.hide()
            self.deleteLater()
