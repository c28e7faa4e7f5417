"""The look: ink on paper, a vermilion stamp, and the blue of chakra."""

from string import Template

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


_STYLE = Template("""
QWidget { color: $paper; font-size: 14px; selection-background-color: $deep; outline: none; }
QWidget#window, QDialog { background: $ink; }
QScrollArea, QScrollArea > QWidget > QWidget { background: transparent; }
QToolTip { background: $night; color: $paper; border: 1px solid $dusk; padding: 4px; }

QLabel#title { font-family: $serifs; font-size: 26px; font-weight: bold; }
QLabel#heading { font-family: $serifs; font-size: 18px; font-weight: bold; }
QLabel#clock { font-size: 26px; font-weight: bold; color: $chakra; }
QLabel#message { font-size: 17px; }
QLabel#aside { color: $mist; }
QLabel#small { color: $mist; font-size: 12px; }
QLabel#good { color: $chakra; }
QLabel#warning { color: $gold; }
QLabel#problem { color: $ember; }

QFrame#bar { background: $night; border-bottom: 2px solid $brocade; }
QFrame#card { background: $night; border-radius: 8px; }
QFrame#banner { background: $night; border-left: 3px solid $gold; }
QFrame#alert { background: $night; border-left: 3px solid $vermilion; }
QFrame#toast { background: $night; border: 1px solid $gold; border-radius: 8px; }

QListView, QLineEdit, QPlainTextEdit, QComboBox, QDoubleSpinBox {
    background: $night; border: 1px solid $dusk; border-radius: 6px; padding: 6px; }
#card QListView, #card QLineEdit, #card QPlainTextEdit, #card QComboBox, #card QDoubleSpinBox {
    background: $ink; }
QListView { border-color: $night; }
QListView#bare { background: transparent; border: none; padding: 0; }
QListView#scroll { background: $paper; border: 2px solid $gold; border-radius: 4px; padding: 0;
                   border-left: 12px solid $brocade; border-right: 12px solid $brocade; }
QListView#scroll:focus { border-top-color: $chakra; border-bottom-color: $chakra; }
QLineEdit { placeholder-text-color: $mist; }
QLineEdit#title { font-family: $serifs; font-size: 20px; font-weight: bold; padding: 1px 6px; }
QListView:focus, QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus, QDoubleSpinBox:focus {
    border-color: $gold; }
QListView::item { padding: 7px 6px; border-radius: 4px; }
QListView::item:hover { background: $dusk; }
QListView::item:selected { background: $paper; color: $ink; }
QComboBox { padding: 7px 26px 7px 10px; combobox-popup: 0; }
QComboBox::drop-down { border: none; width: 0; }
QComboBox QListView { border-radius: 0; padding: 2px; }
QDoubleSpinBox { padding-right: 0; }
QDoubleSpinBox::up-button, QDoubleSpinBox::down-button { border: none; width: 24px; }

QPushButton { background: $dusk; border: 2px solid transparent; border-radius: 6px;
              padding: 6px 13px; }
QPushButton#main { background: $vermilion; color: white; font-weight: bold; }
QPushButton#quiet, QPushButton#icon { background: transparent; color: $mist; }
QPushButton#quiet { padding: 6px 8px; }
QPushButton#icon { padding: 4px 0; min-width: 26px; max-width: 26px; }
QPushButton#key { background: $paper; color: $ink; font-weight: bold; min-width: 24px;
                  border-bottom: 4px solid $sepia; padding-bottom: 4px; }
QPushButton#tab { background: transparent; color: $mist; font-family: $serifs; font-size: 16px;
                  font-weight: bold; padding: 3px 11px; }
QPushButton#tab:checked { background: $paper; color: $ink; }
QPushButton:hover, QPushButton:focus { border-color: $gold; }
QPushButton#key:focus { border-color: $chakra; }
QPushButton:disabled, QPushButton#main:disabled { background: $night; color: $faint; }
QPushButton#quiet:disabled, QPushButton#icon:disabled { background: transparent; color: $faint; }
QPushButton::menu-indicator { width: 0; }

QMenu { background: $night; border: 1px solid $dusk; padding: 4px; menu-scrollable: 1; }
QMenu::item { padding: 6px 22px 6px 12px; border-radius: 4px; }
QMenu::item:selected { background: $paper; color: $ink; }
QMenu::separator { height: 1px; background: $dusk; margin: 4px; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 12px; }
QScrollBar:horizontal { height: 12px; }
QScrollBar::handle { background: $faint; border-radius: 4px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
""")
WINDOW_STYLE = _STYLE.substitute(
    serifs=", ".join(f'"{name}"' for name in _SERIFS) + ", serif",
    ink=INK.name(),
    night=NIGHT.name(),
    dusk=DUSK.name(),
    faint=DUSK.lighter(160).name(),
    mist=MIST.name(),
    paper=PAPER.name(),
    sepia=SEPIA.name(),
    vermilion=VERMILION.name(),
    brocade=BROCADE.name(),
    gold=GOLD.name(),
    chakra=CHAKRA.name(),
    deep=DEEP_CHAKRA.name(),
    ember=EMBER.name(),
)
