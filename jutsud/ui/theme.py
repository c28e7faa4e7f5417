"""The look: ink on paper, a vermilion stamp, and the blue of chakra."""

from PySide6.QtGui import QColor, QFont

INK = QColor("#15131d")
NIGHT = QColor("#232031")
DUSK = QColor("#3a3550")
MIST = QColor("#a9a3bd")
PAPER = QColor("#f1e4c3")
OLD_PAPER = QColor("#d9c394")
SEPIA = QColor("#6b5536")
VERMILION = QColor("#d2382b")
BROCADE = QColor("#7c1d22")
GOLD = QColor("#eab54e")
CHAKRA = QColor("#54d2ff")
DEEP_CHAKRA = QColor("#1466c4")
EMBER = QColor("#ff8a70")

_SERIFS = ["Noto Serif CJK JP", "Yu Mincho", "Hiragino Mincho ProN", "Georgia", "DejaVu Serif"]


def faded(colour: QColor, opacity: float) -> QColor:
    copy = QColor(colour)
    copy.setAlphaF(min(1.0, max(0.0, opacity)))
    return copy


def serif(size_px: float) -> QFont:
    font = QFont(_SERIFS)
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(max(1, round(size_px)))
    font.setBold(True)
    return font


def spoken(name: str) -> str:
    """`water_dragon` as "Water dragon". Capitals that the user typed stay."""
    words = " ".join(name.replace("_", " ").split()) or name
    return words[:1].upper() + words[1:]


WINDOW_STYLE = f"""
QWidget {{ background: {INK.name()}; color: {PAPER.name()}; font-size: 14px; }}
QLabel {{ background: transparent; }}
QLabel#title {{ font-family: {", ".join(f'"{name}"' for name in _SERIFS)}, serif;
               font-size: 26px; font-weight: bold; }}
QLabel#clock {{ font-size: 26px; font-weight: bold; color: {CHAKRA.name()}; }}
QLabel#message {{ font-size: 17px; }}
QLabel#aside {{ color: {MIST.name()}; }}
QFrame#banner {{ background: {NIGHT.name()}; border-left: 3px solid {GOLD.name()}; }}
QListWidget, QLineEdit, QPlainTextEdit {{
    background: {NIGHT.name()}; border: none; border-radius: 6px; padding: 6px; outline: none; }}
QListWidget::item {{ padding: 7px 6px; border-radius: 4px; }}
QListWidget::item:hover {{ background: {DUSK.name()}; }}
QListWidget::item:selected {{ background: {PAPER.name()}; color: {INK.name()}; }}
QPushButton {{ background: {DUSK.name()}; border: 1px solid transparent; border-radius: 6px;
              padding: 8px 14px; outline: none; }}
QPushButton#main {{ background: {VERMILION.name()}; color: white; font-weight: bold; }}
QPushButton:hover, QPushButton:focus {{ border-color: {GOLD.name()}; }}
QPushButton:disabled, QPushButton#main:disabled {{
    background: {NIGHT.name()}; color: {MIST.name()}; }}
QScrollBar:vertical {{ background: {NIGHT.name()}; width: 8px; }}
QScrollBar::handle:vertical {{ background: {DUSK.name()}; border-radius: 4px; min-height: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""
