"""The overlay's window: on top, click-through, never focused, and asleep between casts."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QHideEvent,
    QImage,
    QPainter,
    QPaintEvent,
    QRegion,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from jutsud.daemon.protocol import Event, JutsuCast, JutsuMissed, Jutsus, Progress, Status
from jutsud.errors import JutsudError
from jutsud.ui import brush, scroll
from jutsud.ui.jutsu_picture import read_picture
from jutsud.ui.placement import Placement, load_placement
from jutsud.ui.words import readable

_FRAME_MS = 50
_ROLL_S = 0.2
_FLASH_S = 1.4
_MISS_S = 3.0
_LONGEST_S = 3600.0
_NOTHING = QRegion(-1, -1, 1, 1)  # an empty region would mean "no mask"


@dataclass(frozen=True, slots=True)
class _Message:
    title: str
    text: str


_Page = Progress | JutsuCast | JutsuMissed | _Message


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

    complained = Signal(str)  # once for each cause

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
        self._placement = Placement()
        self._complaints: set[str] = set()
        self._latched = ""  # as the tag has it
        self._picture: QImage | None = None
        self._mask = _NOTHING
        self._signs_of: dict[str, list[str]] = {}
        self._practice = False
        self._page: _Page | None = None
        self._since = self._until = self._advanced = clock()
        self._unrolled = 0.0
        self._written = QImage()
        self._is_stale = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.advance)

    def take(self, event: Event) -> None:
        match event:
            case Status():
                self._practice = event.practice
                self._show_latched(" · ".join(map(readable, event.latched)))
            case Jutsus():
                self._signs_of = event.signs
            case JutsuCast():
                self._turn_to(event, _FLASH_S)
            case JutsuMissed() | Progress() if self._practice:
                pass  # the dojo shows these, and the scroll would cover it
            case JutsuMissed():
                self._turn_to(event, _MISS_S)
            case Progress(signs=[_]) if isinstance(self._page, JutsuMissed):
                pass  # the rest of a missed jutsu often begins another
            case Progress(signs=[_, *_]):
                self._turn_to(event, event.time_left_s if event.counting_down else _LONGEST_S)
        if isinstance(event, Progress) and not event.signs and isinstance(self._page, Progress):
            self._until = self._clock()
            self.advance()

    def announce(self, title: str, text: str = "", for_s: float = 1.5) -> None:
        self._turn_to(_Message(title, text), for_s)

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
        self._redraw(whole)
        if self._page is None:
            self._timer.stop()
            return
        counting = isinstance(self._page, Progress) and self._page.counting_down
        moving = self._unrolled < 1 or counting or isinstance(self._page, JutsuCast)
        self._timer.start(_FRAME_MS if moving else round(1000 * (self._until - now)) + 1)

    def setVisible(self, visible: bool) -> None:
        if visible and not self.isVisible():
            self._take_place()  # first, so that OBS finds the window at its lasting size
        super().setVisible(visible)

    def showEvent(self, _: QShowEvent) -> None:
        if self._latched:
            QTimer.singleShot(0, self, self._show_tag)

    def hideEvent(self, _: QHideEvent) -> None:
        self._until, self._unrolled = self._clock(), 0
        self.advance()

    def _show_latched(self, text: str) -> None:
        if text != self._latched:
            self._latched = text
            self._show_tag()

    def _show_tag(self) -> None:
        if self._latched and self._page is None and self.isVisible():
            self._come_to_front()
        self._redraw(whole=True)

    def _turn_to(self, page: _Page, for_s: float) -> None:
        if not self.isVisible():
            return
        if self._page is None:
            self._come_to_front()
        if _untimed(page) != _untimed(self._page):
            ratio = self.devicePixelRatioF() * scroll.scale_of(self)
            self._picture = self._picture_of(page, ratio)
            self._written = scroll.write_page(partial(self._write, page), ratio)
            self._is_stale = True
        self._page, self._since = page, self._clock()
        self._until = self._since + for_s
        self.advance()

    def _take_place(self) -> None:
        self._placement = load_placement(self._complain)
        geometry = self._placement.geometry()
        for pane in (self, *self._twins):
            pane.setFixedSize(geometry.size())
            pane.move(geometry.topLeft())

    def _come_to_front(self) -> None:
        self._take_place()  # the player may have moved it, or a game changed the screen's size
        # On macOS this would activate the application; there the window's level keeps it on top.
        if QGuiApplication.platformName() != "cocoa":
            self.raise_()
        for twin in self._twins:
            # Openbox's frame lets clicks through only if it sees the window start to.
            for passing in (False, True):
                self.windowHandle().setFlag(Qt.WindowType.WindowTransparentForInput, passing)
            twin.show()
            twin.raise_()

    def _redraw(self, whole: bool) -> None:
        covered = scroll.outline(self._unrolled) if self._page else QRegion()
        if self._latched and self.isVisible():
            covered = covered.united(self._tag_rect().toRect())
        transform = scroll.transform_of(self)
        mask = _NOTHING if covered.isEmpty() else transform.map(covered)
        for pane in (self, *self._twins):
            if mask != self._mask:
                pane.repaint()  # under the old mask, or a capture keeps what the new one hides
                pane.setMask(mask)
            pane.update(
                self.rect() if whole else transform.mapRect(scroll.TIME_BAR).toAlignedRect()
            )
        self._mask = mask
        if covered.isEmpty():
            for twin in self._twins:
                twin.hide()

    def _tag_rect(self) -> QRectF:
        return scroll.tag_rect(self._latched, at_foot=self._placement.y > 0.5)

    def _picture_of(self, page: _Page, pixel_ratio: float) -> QImage | None:
        if isinstance(page, JutsuCast) and page.picture:
            try:
                return read_picture(page.picture, scroll.PICTURE_ROOM * pixel_ratio)
            except JutsudError as error:
                self._complain(str(error))
        return None

    def _complain(self, text: str) -> None:
        if text not in self._complaints:
            self._complaints.add(text)
            self.complained.emit(text)

    def _write(self, page: _Page, painter: QPainter) -> None:
        match page:
            case Progress():
                scroll.draw_progress(painter, page)
            case JutsuCast():
                note = "Practice: nothing is pressed" if self._practice else ""
                signs = self._signs_of.get(page.jutsu, [])
                scroll.draw_cast(painter, page.jutsu, signs, note, self._picture)
            case JutsuMissed():
                scroll.draw_miss(painter, page)
            case _Message():
                scroll.draw_message(painter, page.title, page.text)

    def _draw_on(self, pane: QWidget) -> None:
        with brush.painting(pane) as painter:
            painter.setTransform(scroll.transform_of(pane))
            if self._page:
                with brush.saved(painter):
                    self._draw_page(painter, self._page)
            if self._latched:
                scroll.draw_tag(painter, self._tag_rect(), self._latched)

    def _draw_page(self, painter: QPainter, page: _Page) -> None:
        elapsed_s = self._clock() - self._since
        scroll.draw_scroll(painter, self._written, self._unrolled)
        if isinstance(page, JutsuCast):
            scroll.draw_flash(painter, elapsed_s / _FLASH_S, self._picture is not None)
        elif isinstance(page, Progress):
            left_s = page.time_left_s - (elapsed_s if page.counting_down else 0)
            if left_s > 0:
                scroll.draw_time_left(painter, left_s / max(left_s, page.time_allowed_s))
