"""What a jutsu does, as a sentence and as a row of key caps."""

from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import assert_never
from urllib.parse import urlsplit

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from jutsud.table import model
from jutsud.table.values import AUTO
from jutsud.ui import brush, theme
from jutsud.ui.words import duration, key_label

STEERED = {
    "mouse": "the game's camera",
    "pointer": "the pointer",
    "left_stick": "the left stick",
    "right_stick": "the right stick",
    "scroll": "the scroll wheel",
}
_PAUSES = {"on": "Pause jutsud", "off": "Resume jutsud", "toggle": "Pause or resume jutsud"}
_CAP_HEIGHT_PX = 28
_GAP_PX = 6
_DOTS_PX = 20
_MOST_DRAWN = 40


def phrase(action: model.Action) -> tuple[str, Sequence[str]]:
    """The words, and the keys that follow them."""
    match action:
        case model.Key() | model.Click():
            return "Press", action.chord
        case model.Hold():
            return "Hold", action.chord
        case model.Toggle():
            return "Toggle", action.chord
        case model.Type():
            return f"Type “{action.text[:80]}”", ()
        case model.Scroll():
            return f"Scroll {'down' if action.notches < 0 else 'up'} {abs(action.notches)}", ()
        case model.Move():
            return "Move the mouse", ()
        case model.Steer():
            return f"Steer {STEERED[action.output]}", ()
        case model.Wait():
            return f"Wait {duration(action.for_s)}", ()
        case model.Run():
            return f"Start {PureWindowsPath(action.argv[0]).name}", ()
        case model.Open():
            # The rest of a link may hold a secret, and the window may be on a stream.
            shown = action.target.partition("?")[0].rpartition("@")[2]
            host = shown.partition("://")[2].partition("/")[0]
            return f"Open {host or PureWindowsPath(shown).name}", ()
        case model.Request():
            return f"Call {urlsplit(action.url).hostname}", ()
        case model.SwitchProfile():
            return "Follow the focus" if action.name == AUTO else f"Switch to {action.name}", ()
        case model.Pause():
            return _PAUSES[action.mode], ()
    assert_never(action)


def _phrases(actions: Sequence[model.Action]) -> list[tuple[str, list[str]]]:
    found = []
    for index, (words, keys) in enumerate(map(phrase, actions)):
        then = "then" if words == "Press" else f"then {words[0].lower()}{words[1:]}"
        found.append((then if index else words, [key_label(key) for key in keys]))
    return found


def describe(actions: Sequence[model.Action]) -> str:
    """As in "Press Ctrl + 1, then wait 1 s"."""
    return ", ".join(f"{words} {' + '.join(keys)}".strip() for words, keys in _phrases(actions))


def _draw_cap(painter: QPainter, rect: QRectF, text: str, font: QFont) -> None:
    depth = rect.height() * 0.11
    brush.fill_rounded(painter, rect, depth * 1.8, theme.SEPIA)
    top = rect.adjusted(0, 0, 0, -depth)
    brush.fill_rounded(painter, top, depth * 1.8, theme.PAPER)
    brush.write(painter, top.adjusted(3, 0, -3, 0), text, font, theme.INK)


def draw_actions(painter: QPainter, rect: QRectF, actions: Sequence[model.Action]) -> None:
    """As many as fit, from the left."""
    usual, bold = QFont(painter.font()), QFont(painter.font())
    usual.setBold(False)
    bold.setBold(True)
    left = rect.left()
    cells = [
        cell
        for words, keys in _phrases(actions[:_MOST_DRAWN])
        for cell in [(words, usual), *((key, bold) for key in keys)]
    ]
    for index, (text, font) in enumerate(cells, 1):
        width = QFontMetricsF(font).horizontalAdvance(text) + 1
        width = max(_CAP_HEIGHT_PX, width + 16) if font is bold else width
        room = rect.right() - left
        if width > room - (_DOTS_PX if index < len(cells) else 0):
            cut = QFontMetricsF(usual).elidedText(f"{text} …", Qt.TextElideMode.ElideRight, room)
            text = cut if font is usual and room > 60 else "…"
            rest = QRectF(left, rect.top(), max(room, 14), rect.height())
            brush.write(painter, rest, text, usual, theme.MIST, brush.LEFT)
            return
        cell = QRectF(left, rect.center().y() - _CAP_HEIGHT_PX / 2, width, _CAP_HEIGHT_PX)
        if font is bold:
            _draw_cap(painter, cell, text, font)
        else:
            brush.write(painter, cell, text, font, theme.MIST, brush.LEFT)
        left += width + _GAP_PX


class ActionsLabel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._actions: Sequence[model.Action] = ()

    def show_actions(self, actions: Sequence[model.Action]) -> None:
        if actions != self._actions:
            self._actions = actions
            self.setAccessibleName(describe(actions))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, _CAP_HEIGHT_PX + 4)

    def paintEvent(self, _: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            draw_actions(painter, QRectF(self.rect()), self._actions)
