"""Draws the overlay's scroll, and what is written on it."""

import random
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QLinearGradient,
    QPainter,
    QRegion,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from jutsud.daemon.protocol import JutsuMissed, Progress
from jutsud.ui import brush, medallion, theme
from jutsud.ui.theme import faded, serif
from jutsud.ui.words import readable

SIZE = QSize(640, 148)  # all is drawn at this size, and scaled to the window
_ROLLER_PX = 20
_PAPER = QRectF(_ROLLER_PX, 10, SIZE.width() - 2 * _ROLLER_PX, SIZE.height() - 20)
_PAGE = _PAPER.adjusted(0, 7, 0, -7)  # between the brocade edges
_SIGN_PX = 66
_SIGNS_SHOWN = 5
_JUTSUS_SHOWN = 3
_TAG_HEIGHT_PX = 22
PICTURE_ROOM = QSize(180, 106)


def scale_of(window: QWidget) -> float:
    return window.width() / SIZE.width()


def transform_of(window: QWidget) -> QTransform:
    return QTransform.fromScale(scale_of(window), window.height() / SIZE.height())


def _paper(unrolled: float) -> QRectF:
    hidden_px = round(_PAPER.width() / 2 * (1 - unrolled))
    return _PAPER.adjusted(hidden_px, 0, -hidden_px, 0)


def _rollers(unrolled: float) -> list[tuple[QRectF, QRectF]]:
    """The rod and the roll on it, at each end."""
    paper = _paper(unrolled)
    return [
        (QRectF(x + 5, 0, 10, SIZE.height()), QRectF(x, 7, _ROLLER_PX, SIZE.height() - 14))
        for x in (paper.left() - _ROLLER_PX, paper.right())
    ]


def outline(unrolled: float) -> QRegion:
    """All that `draw_scroll` covers. It is opaque, so it needs no compositor."""
    region = QRegion(_paper(unrolled).toRect())
    for rod, roll in _rollers(unrolled):
        region = region.united(rod.toRect()).united(roll.toRect())
    return region


@cache
def _blank_paper() -> QImage:
    image = QImage(_PAPER.size().toSize(), QImage.Format.Format_RGB32)
    width, height = image.width(), image.height()
    with brush.painting(image) as painter:
        shade = QLinearGradient(0, 0, width, 0)
        shade.setStops(
            [(0, theme.OLD_PAPER), (0.07, theme.PAPER), (0.93, theme.PAPER), (1, theme.OLD_PAPER)]
        )
        painter.fillRect(image.rect(), shade)
        fibres = random.Random(0)
        painter.setPen(faded(theme.SEPIA, 0.07))
        for _ in range(260):
            start = QPointF(fibres.uniform(0, width), fibres.uniform(0, height))
            painter.drawLine(start, start + QPointF(fibres.uniform(4, 22), fibres.uniform(-2, 2)))
        for band_top, thread_top in ((0, 6), (height - 7, height - 7)):
            painter.fillRect(0, band_top, width, 7, theme.BROCADE)
            painter.fillRect(0, thread_top, width, 1, theme.GOLD)
    return image


def _cylinder(painter: QPainter, rect: QRectF, colour: QColor) -> None:
    shade = QLinearGradient(rect.topLeft(), rect.topRight())
    shade.setStops([(0, colour.darker(190)), (0.35, colour.lighter(135)), (1, colour.darker(230))])
    painter.fillRect(rect, shade)


def write_page(write: Callable[[QPainter], None], pixel_ratio: float) -> QImage:
    """Lettering and pictures are slow to draw, so a page is drawn once and then only copied."""
    image = brush.clear_image(SIZE, pixel_ratio)
    with brush.painting(image) as painter:
        painter.drawImage(_PAPER, _blank_paper())
        painter.setClipRect(_PAGE)
        write(painter)
    return image


def draw_scroll(painter: QPainter, page: QImage, unrolled: float) -> None:
    """Leaves the painter clipped to the page that shows."""
    for rod, roll in _rollers(unrolled):
        _cylinder(painter, rod, theme.SEPIA)
        _cylinder(painter, roll, theme.GOLD.darker(120))
        _cylinder(painter, roll.adjusted(0, 4, 0, -4), theme.BROCADE)
    painter.setClipRect(_paper(unrolled))
    painter.drawImage(0, 0, page)
    painter.setClipRect(_PAGE.intersected(_paper(unrolled)))


def draw_progress(painter: QPainter, progress: Progress) -> None:
    shown = progress.signs[-_SIGNS_SHOWN:]
    for slot in range(_SIGNS_SHOWN):
        rect = QRectF(_PAGE.x() + 14 + slot * (_SIGN_PX + 6), _PAGE.y() + 8, _SIGN_PX, _SIGN_PX)
        if slot >= len(shown):
            brush.ring(painter, rect.center(), _SIGN_PX * 0.4, 3, faded(theme.SEPIA, 0.16))
            continue
        newest = slot == len(shown) - 1
        if newest:
            brush.glow(painter, rect.center(), _SIGN_PX * 0.8, theme.CHAKRA)
        medallion.draw_sign(painter, rect, shown[slot], theme.DEEP_CHAKRA if newest else theme.INK)
        caption = QRectF(rect.x(), rect.bottom() + 1, _SIGN_PX, 18)
        brush.write(painter, caption, readable(shown[slot]), serif(13), theme.INK)
    if earlier := len(progress.signs) - len(shown):
        corner = QRectF(_PAGE.x() + 4, _PAGE.y() + 2, 26, 16)
        brush.write(painter, corner, f"+{earlier}", serif(12), theme.BROCADE, brush.LEFT)
    _draw_choices(painter, progress.next_signs)


def _draw_choices(painter: QPainter, next_signs: dict[str, str]) -> None:
    left = _PAGE.x() + 382
    painter.fillRect(QRectF(left, _PAGE.y() + 10, 1, _PAGE.height() - 20), faded(theme.SEPIA, 0.4))
    choices = list(next_signs.items())[:_JUTSUS_SHOWN]
    row_px = min(78.0, (_PAGE.height() - 6) / max(1, len(choices)))
    top = _PAGE.center().y() - row_px * len(choices) / 2
    for index, (jutsu, sign) in enumerate(choices):
        middle = top + row_px * (index + 0.5)
        picture = brush.square(QPointF(left + 8 + row_px / 2, middle), row_px - 2)
        medallion.draw_sign(painter, picture, sign)
        size_px = 11 + row_px * 0.11
        line = QRectF(picture.right() + 8, middle - size_px * 1.15, 0, size_px * 1.2)
        line.setRight(_PAGE.right() - 8)
        brush.write(painter, line, readable(jutsu), serif(size_px), theme.INK, brush.LEFT)
        line.translate(0, line.height() * 0.95)
        then = f"next: {readable(sign)}"
        brush.write(painter, line, then, serif(size_px * 0.8), theme.BROCADE, brush.LEFT)


TIME_BAR = QRectF(_PAGE.x() + 16, _PAGE.bottom() - 17, 352, 11)


def draw_time_left(painter: QPainter, fraction: float) -> None:
    left = QRectF(TIME_BAR)
    left.setWidth(TIME_BAR.width() * fraction)
    brush.dash(painter, left, theme.DEEP_CHAKRA if fraction > 0.3 else theme.VERMILION)


def draw_cast(
    painter: QPainter, jutsu: str, signs: Sequence[str], note: str, picture: QImage | None = None
) -> None:
    """A picture takes the left wheel's place."""
    painter.fillRect(_PAGE, theme.INK)
    centre = _PAGE.center()
    brush.glow(painter, centre, 320, theme.DEEP_CHAKRA)
    if picture is not None:
        fit = Qt.AspectRatioMode.KeepAspectRatio
        frame = QRectF(QPointF(), QSizeF(picture.size()).scaled(QSizeF(PICTURE_ROOM), fit))
        frame.moveCenter(QPointF(_PAGE.x() + 8 + PICTURE_ROOM.width() / 2, centre.y()))
        painter.drawImage(frame, picture)
        centre += QPointF(66, 0)
    stroke = QRectF(centre.x() - (190 if picture is None else 172), _PAGE.y() + 14, 440, 58)
    brush.dash(painter, stroke, faded(theme.INK, 0.7))
    name = QRectF(centre.x() - 165, _PAGE.y() + 12, 330, 58)
    brush.write(painter, name, readable(jutsu), serif(40), QColor("white"))
    stamps = [medallion.kanji(sign) for sign in signs]
    line = QRectF(name.x(), _PAGE.y() + 78, name.width(), 26)
    if note or not all(stamps) or len(stamps) > 10:
        brush.write(painter, line, note or " · ".join(map(readable, signs)), serif(17), theme.GOLD)
    else:
        for index, stamp in enumerate(stamps):
            middle = line.center() + QPointF(31 * (index - (len(stamps) - 1) / 2), 0)
            medallion.draw_stamp(painter, brush.square(middle, 26), stamp)


@lru_cache(maxsize=2)
def _wheel(pixel_ratio: float) -> QImage:
    image = brush.clear_image(QSize(196, 196), pixel_ratio)
    with brush.painting(image) as painter:
        medallion.draw_sealing_circle(painter, QPointF(98, 98), 96, faded(theme.CHAKRA, 0.7))
    return image


def draw_flash(painter: QPainter, age: float, has_picture: bool = False) -> None:
    """What moves on a cast's page. `age` runs from 0 to 1."""
    wheel = _wheel(painter.device().devicePixelRatioF() * painter.transform().m11())
    for side in (1,) if has_picture else (-1, 1):
        with brush.saved(painter):
            painter.translate(_PAGE.center() + QPointF(side * (320 if has_picture else 270), 0))
            painter.rotate(side * 40 * age)
            painter.drawImage(-98, -98, wheel)
    if age < 0.16:
        painter.fillRect(_PAGE, faded(theme.CHAKRA.lighter(130), 0.8 - 5 * age))


def draw_message(painter: QPainter, title: str, text: str) -> None:
    page = _PAGE.adjusted(24, 6, -24, -4)
    heading = QRectF(page.x(), page.y(), page.width(), 42 if text else page.height())
    brush.write(painter, heading, title, serif(26), theme.INK)
    brush.write_wrapped(painter, page.adjusted(0, 44, 0, 0), text, serif(13), theme.BROCADE)


def draw_heading(painter: QPainter, text: str) -> None:
    line = QRectF(_PAGE.x() + 16, _PAGE.y() + 8, _PAGE.width() - 32, 42)
    brush.write(painter, line, text, serif(22), theme.INK)


def draw_miss(painter: QPainter, miss: JutsuMissed) -> None:
    """The jutsu and the reason, then the sign that was wanted and the one that was read."""
    right = _PAGE.right() - 14
    for word, sign, ink in (
        ("read", miss.read, theme.VERMILION),
        ("wanted", miss.wanted, theme.DEEP_CHAKRA),
    ):
        if sign:
            disc = QRectF(right - 84, _PAGE.y() + 7, 80, 80)
            medallion.draw_sign(painter, disc, sign, ink)
            caption = QRectF(disc.x() - 8, disc.bottom() + 2, 96, 18)
            brush.write(painter, caption, word, serif(14), ink.darker(130))
            right -= 98
    stamp = brush.square(QPointF(_PAGE.x() + 50, _PAGE.center().y()), 60)
    with brush.saved(painter):
        painter.translate(stamp.center())
        for turn in (45, 90):
            painter.rotate(turn)
            brush.dash(painter, QRectF(-38, -8, 84, 16), theme.VERMILION)
    words = QRectF(stamp.right() + 18, _PAGE.y() + 12, 0, 40)
    words.setRight(right - 4)
    brush.write(painter, words, readable(miss.jutsu), serif(28), theme.INK, brush.LEFT)
    reason = readable(miss.text.removeprefix(f"{miss.jutsu}: "))
    words = QRectF(words.x(), words.bottom() + 2, words.width(), 54)
    brush.write_wrapped(
        painter, words, reason, serif(17), theme.BROCADE, Qt.AlignmentFlag.AlignLeft
    )


def tag_rect(text: str, at_foot: bool) -> QRectF:
    """Where the tag hangs: on the scroll's edge, so that it hides nothing written."""
    width = min(round(QFontMetricsF(serif(13)).horizontalAdvance(text) / 2) * 2 + 44, 560)
    top = SIZE.height() - _TAG_HEIGHT_PX if at_foot else 0
    return QRectF((SIZE.width() - width) / 2, top, width, _TAG_HEIGHT_PX)


def draw_tag(painter: QPainter, rect: QRectF, text: str) -> None:
    painter.fillRect(rect, theme.GOLD)
    painter.fillRect(rect.adjusted(1, 1, -1, -1), theme.BROCADE)
    lamp = brush.square(QPointF(rect.x() + 15, rect.center().y()), 9)
    brush.fill_rounded(painter, lamp, 4.5, theme.CHAKRA)
    brush.write(painter, rect.adjusted(26, 0, -8, 0), text, serif(13), theme.PAPER)
