"""Where the overlay is and how large, kept so that it holds at any resolution."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Self

from PySide6.QtCore import QMargins, QPoint, QRect, QSize
from PySide6.QtGui import QGuiApplication, QScreen

from jutsud import paths
from jutsud.ui.scroll import SIZE
from jutsud.ui.stored import Stored

LEAST_SCALE, MOST_SCALE = 0.5, 3.0
_MARGINS = QMargins(12, 12, 12, 12)


@dataclass(frozen=True, slots=True)
class Placement:
    screen: str = ""  # its name; the main screen stands in while it is unplugged
    x: float = 0.5  # from 0, against the left edge, to 1, against the right
    y: float = 0.0
    scale: float = 1.0

    def find_screen(self) -> QScreen:
        named = (screen for screen in QGuiApplication.screens() if screen.name() == self.screen)
        return next(named, QGuiApplication.primaryScreen())

    def geometry(self) -> QRect:
        area = _area(self.find_screen())
        size = SIZE * min(self.scale, area.width() / SIZE.width())
        room = area.size() - size
        offset = QPoint(round(self.x * room.width()), round(self.y * room.height()))
        return QRect(area.topLeft() + offset, size)

    def moved(self, corner: QPoint, screen: QScreen) -> Self:
        """With its top left corner there, or as near as keeps all of it on that screen."""
        moved = replace(self, screen=screen.name())
        area = _area(screen)
        room = (area.size() - moved.geometry().size()).expandedTo(QSize(1, 1))
        x, y = (corner - area.topLeft()).x(), (corner - area.topLeft()).y()
        return replace(moved, x=_clamp(x / room.width(), 0, 1), y=_clamp(y / room.height(), 0, 1))

    def scaled(self, scale: float) -> Self:
        largest = min(MOST_SCALE, _area(self.find_screen()).width() / SIZE.width())
        return replace(self, scale=round(_clamp(scale, LEAST_SCALE, largest), 3))

    def on_next_screen(self) -> Self:
        screens = QGuiApplication.screens()
        following = screens[(screens.index(self.find_screen()) + 1) % len(screens)]
        return replace(self, screen=following.name())


def load_placement(complain: Callable[[str], None]) -> Placement:
    return Placement(**_file(complain).entries.get("placement", {}))


def save_placement(placement: Placement, complain: Callable[[str], None]) -> None:
    _file(complain).put("placement", asdict(placement))


def adopt_place(name: str) -> None:
    """Takes over a `place` of tray.json, such as `top_left`, unless the overlay was moved since."""
    file = _file(lambda _: None)  # the overlay reports any trouble with it
    if "placement" not in file.entries:
        row, _, column = name.partition("_")
        x = {"left": 0.0, "right": 1.0}.get(column, 0.5)
        file.put("placement", asdict(Placement(x=x, y=float(row == "bottom"))))


def _file(complain: Callable[[str], None]) -> Stored:
    return Stored(paths.data_dir() / "overlay.json", _is_valid, complain)


def _is_valid(_: str, value: object) -> bool:
    match value:
        case {
            "screen": str(),
            "x": int() | float() as x,
            "y": int() | float() as y,
            "scale": int() | float() as scale,
            **others,
        }:
            return not others and 0 <= x <= 1 and 0 <= y <= 1 and LEAST_SCALE <= scale <= MOST_SCALE
    return False


def _area(screen: QScreen) -> QRect:
    return screen.availableGeometry().marginsRemoved(_MARGINS)


def _clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))
