"""The overlay's window: on top, click-through, never focused, and asleep between casts."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QMargins, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QHideEvent, QImage, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QStyle, QWidget

from jutsud.daemon.protocol import Event, JutsuCast, Jutsus, Progress, Status
from jutsud.ui import brush, scroll

_Align = Qt.AlignmentFlag
PLACES = {
    "top_left": _Align.AlignTop | _Align.AlignLeft,
    "top": _Align.AlignTop | _Align.AlignHCenter,
    "top_right": _Align.AlignTop | _Align.AlignRight,
    "bottom_left": _Align.AlignBottom | _Align.AlignLeft,
    "bottom": _Align.AlignBottom | _Align.AlignHCenter,
    "bottom_right": _Align.AlignBottom | _Align.AlignRight,
}
_FRAME_MS = 50
_ROLL_S = 0.2
_FLASH_S = 1.4
_LONGEST_S = 3600.0
_NOTHING = QRegion(-1, -1, 1, 1)  # an empty region would mean "no mask"


@dataclass(frozen=True, slots=True)
class _Message:
    title: str
    text: str


_Page = Progress | JutsuCast | _Message


def _untimed(page: _Page | None) -> object:
    return (page.signs, page.next_signs) if isinstance(page, Progress) else page


class _Pane(QWidget):
    def __init__(self, kind: Qt.WindowType, draw: Callable[[QWidget], None]) -> None:
        super().__init__()
        self._draw = draw
        self.setWindowFlags(
            kind
            | Qt.WindowType.FramelessWindowHint
            | Qt.WindowType.NoDropShadowWindowHint
            | Qt.WindowType.WindowStaysOnTopHint
            | Qt.WindowType.WindowTransparentForInput
            | Qt.WindowType.WindowDoesNotAcceptFocus
        )
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setFixedSize(scroll.SIZE)
        self.setMask(_NOTHING)

    def paintEvent(self, _: QPaintEvent) -> None:
        self._draw(self)


class Overlay(_Pane):
    """Stays mapped at one size while idle, masked to nothing, so that OBS keeps hold of it.

    On X11 OBS offers only managed windows, and the manager keeps those under a full-screen
    game. So there an unmanaged twin covers this one for as long as the scroll shows.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        platform = QGuiApplication.platformName()
        # OBS lists no tool window on Windows. Elsewhere a tool window keeps out of the task bar.
        kind = Qt.WindowType.Window if platform == "windows" else Qt.WindowType.Tool
        super().__init__(kind, self._draw_on)
        self.setWindowTitle("jutsud overlay")
        unmanaged = kind | Qt.WindowType.BypassWindowManagerHint
        self._twins = [_Pane(unmanaged, self._draw_on)] if platform == "xcb" else []
        if self._twins:
            # The manager's black frame follows the mask late, and a compositor can leave it on
            # screen. A capture takes no notice of opacity.
            self.setWindowOpacity(0)
        self._clock = clock
        self._place = "bottom"
        self._signs_of: dict[str, list[str]] = {}
        self._practice = False
        self._page: _Page | None = None
        self._since = self._until = self._advanced = clock()
        self._unrolled = 0.0
        self._written = QImage()
        self._is_stale = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.advance)

    def move_to(self, place: str) -> None:
        self._place = place
        area = self.screen().availableGeometry().marginsRemoved(QMargins(24, 24, 24, 24))
        direction = Qt.LayoutDirection.LeftToRight
        for pane in (self, *self._twins):
            pane.move(QStyle.alignedRect(direction, PLACES[place], self.size(), area).topLeft())

    def take(self, event: Event) -> None:
        match event:
            case Status():
                self._practice = event.practice
            case Jutsus():
                self._signs_of = event.signs
            case JutsuCast():
                self._turn_to(event, _FLASH_S)
            case Progress(signs=[_, *_]) if not self._practice:  # it would cover the dojo
                self._turn_to(event, event.time_left_s if event.counting_down else _LONGEST_S)
            case Progress() if isinstance(self._page, Progress):
                self._until = self._clock()
                self.advance()

    def announce(self, title: str, text: str = "", for_s: float = 1.5) -> None:
        self._turn_to(_Message(title, text), for_s)

    def _turn_to(self, page: _Page, for_s: float) -> None:
        if not self.isVisible():
            return
        if self._page is None:
            self.move_to(self._place)  # a game may have changed the screen's size
            self.raise_()
            for twin in self._twins:
                # Openbox's frame lets clicks through only if it sees the window start to.
                for passing in (False, True):
                    self.windowHandle().setFlag(Qt.WindowType.WindowTransparentForInput, passing)
                twin.show()
                twin.raise_()
        if _untimed(page) != _untimed(self._page):
            self._written = scroll.write_page(partial(self._write, page), self.devicePixelRatioF())
            self._is_stale = True
        self._page, self._since = page, self._clock()
        self._until = self._since + for_s
        self.advance()

    def advance(self) -> None:
        """Bring the picture up to the clock, and sleep until it next changes."""
        now = self._clock()
        was = self._unrolled
        step = min(now - self._advanced, 0.1) / _ROLL_S if 0 < was < 1 else 0.3
        self._advanced = now
        self._unrolled = min(1.0, was + step) if now < self._until else max(0.0, was - step)
        if self._unrolled == 0:
            self._page = None
        whole = self._is_stale or self._unrolled != was or not isinstance(self._page, Progress)
        self._is_stale = False
        for pane in (self, *self._twins):
            if self._unrolled != was:
                pane.repaint()  # under the old mask, or a capture keeps what the new one hides
                pane.setMask(scroll.outline(self._unrolled) if self._page else _NOTHING)
            pane.update(self.rect() if whole else scroll.TIME_BAR.toRect())
        if self._page is None:
            self._timer.stop()
            for twin in self._twins:
                twin.hide()
            return
        counting = isinstance(self._page, Progress) and self._page.counting_down
        moving = self._unrolled < 1 or counting or isinstance(self._page, JutsuCast)
        self._timer.start(_FRAME_MS if moving else round(1000 * (self._until - now)) + 1)

    def hideEvent(self, _: QHideEvent) -> None:
        self._until = self._clock()
        self.advance()

    def _write(self, page: _Page, painter: QPainter) -> None:
        match page:
            case Progress():
                scroll.draw_progress(painter, page)
            case JutsuCast():
                note = "The dojo is open: nothing is pressed" if self._practice else ""
                scroll.draw_cast(painter, page.jutsu, self._signs_of.get(page.jutsu, []), note)
            case _Message():
                scroll.draw_message(painter, page.title, page.text)

    def _draw_on(self, pane: QWidget) -> None:
        if (page := self._page) is None:
            return
        elapsed_s = self._clock() - self._since
        with brush.painting(pane) as painter:
            scroll.draw_scroll(painter, self._written, self._unrolled)
            if isinstance(page, JutsuCast):
                scroll.draw_flash(painter, elapsed_s / _FLASH_S)
            elif isinstance(page, Progress):
                left_s = page.time_left_s - (elapsed_s if page.counting_down else 0)
                if left_s > 0:
                    scroll.draw_time_left(painter, left_s / max(left_s, page.time_allowed_s))
