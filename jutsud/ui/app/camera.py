"""The camera's live picture, what is read in it, and which camera it is."""

from PySide6.QtCore import QRectF, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QListWidgetItem, QWidget

from jutsud.daemon.client import Client
from jutsud.daemon.protocol import Event, Preview
from jutsud.signs import NO_SIGN
from jutsud.ui import brush, theme
from jutsud.ui.app.live import LiveMirror
from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.app.sign_lists import draw_disc
from jutsud.ui.layouts import box, column, row
from jutsud.ui.widgets import Dropdown, OnOffSwitch, captioned, label, list_box
from jutsud.ui.words import camera_label, readable, why_no_picture

_NAME = Qt.ItemDataRole.UserRole
_TURNS = {degrees: f"{degrees}°" for degrees in (0, 90, 180, 270)}
_SEARCH_INTERVAL_MS = 3000
_SCORES_SHOWN = 3
_SCORES_HEIGHT_PX = 60


class CameraChooser(QWidget):
    """A choice takes effect at once, so the player picks by the picture."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._names: list[str] = []
        self.list = list_box("Cameras")
        self.none = label("warning", "No camera yet. Plug one in, and it shows up here.")
        self.turn = Dropdown("Rotate", _TURNS)
        self.setLayout(column((self.list, 1), self.none, captioned("Rotate", self.turn)))
        self._search = QTimer(self, interval=_SEARCH_INTERVAL_MS)
        self._search.timeout.connect(self._find_cameras)
        self.list.currentItemChanged.connect(self._choose)
        self.turn.chosen.connect(lambda degrees: shell.table.set_settings(rotate=degrees or None))

    def show_table(self) -> None:
        self.turn.select(self._shell.table.now.table.settings.rotate)

    def show_status(self) -> None:
        status = self._shell.daemon.status
        names = [*dict.fromkeys(filter(None, [*status.cameras, status.camera]))] if status else []
        with QSignalBlocker(self.list):
            if names != self._names:
                self._names = names
                self.list.clear()
                for name in names:
                    QListWidgetItem(camera_label(name), self.list).setData(_NAME, name)
            self.list.setCurrentRow(names.index(status.camera) if status and status.camera else -1)
        self.none.setVisible(status is not None and status.state == "trouble" and not names)

    def showEvent(self, _: QShowEvent) -> None:
        self._search.start()
        self._shell.daemon.remote.ask(Client.find_cameras)

    def hideEvent(self, _: QHideEvent) -> None:
        self._search.stop()

    def _find_cameras(self) -> None:
        if self._shell.is_listening:
            self._shell.daemon.remote.ask(Client.find_cameras)

    def _choose(self, item: QListWidgetItem | None, before: QListWidgetItem | None) -> None:
        status = self._shell.daemon.status
        # Taking the focus makes a list's first row current, which is no choice.
        if item is None or status is None or (before is None and not item.isSelected()):
            return
        name = item.data(_NAME)
        self._shell.daemon.remote.ask(lambda client: client.choose_camera(name))
        if name in status.cameras:
            self._shell.table.set_settings(camera=name)


class _Scores(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(_SCORES_HEIGHT_PX)
        self.setAccessibleName("The likeliest signs")
        self._scores: dict[str, float] = {}

    def show_scores(self, scores: dict[str, float]) -> None:
        self._scores = {sign: score for sign, score in scores.items() if sign != NO_SIGN}
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        column_px = self.width() / _SCORES_SHOWN
        with brush.painting(self) as painter:
            for index, (sign, score) in enumerate(list(self._scores.items())[:_SCORES_SHOWN]):
                painter.setOpacity(min(1.0, 0.45 + score))
                picture = QRectF(index * column_px, 0, _SCORES_HEIGHT_PX, _SCORES_HEIGHT_PX)
                draw_disc(
                    painter, picture.center(), 58, sign, theme.MIST if index else theme.CHAKRA
                )
                line = QRectF(picture.right() + 8, 6, column_px - picture.width() - 24, 26)
                name = line.adjusted(0, 0, -44, 0)
                font = theme.serif(16)
                brush.write(painter, name, readable(sign), font, theme.PAPER, brush.LEFT)
                brush.write(painter, line, f"{score:.0%}", font, theme.CHAKRA, brush.RIGHT)
                bar = QRectF(line.x(), 38, line.width(), 10)
                brush.dash(painter, bar, theme.DUSK)
                bar.setWidth(bar.width() * score)
                brush.dash(painter, bar, theme.CHAKRA)


class CameraPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.mirror = LiveMirror(shell, needs_focus=False)
        self.scores = _Scores()
        self.chooser = CameraChooser(shell)
        self.mirrored = OnOffSwitch(
            "Mirrored", lambda on: shell.table.set_settings(mirrored=on or None)
        )
        side = column(
            label("title", "Camera"),
            (self.chooser, 1),
            captioned("Mirrored", self.mirrored, "If swipes go the wrong way"),
            label("small", "The picture stays on this computer, and is never saved."),
        )
        picture = column((self.mirror, 1), self.scores)
        self.setLayout(row(box(side, width_px=260), (picture, 1), spacing=18, margin=MARGIN_PX))

    @property
    def wants_pictures(self) -> bool:
        return True

    def enter(self) -> None:
        self.chooser.list.setFocus()

    def leave(self) -> None:
        self.mirror.blank("")

    def show_table(self) -> None:
        self.chooser.show_table()
        self.mirrored.setChecked(self.shell.table.now.table.settings.mirrored)

    def show_status(self) -> None:
        self.mirror.show_status()
        self.chooser.show_status()
        status = self.shell.daemon.status
        if status is None or why_no_picture(status):
            self.scores.show_scores({})

    def take(self, event: Event) -> None:
        self.mirror.take(event)
        if isinstance(event, Preview):
            self.scores.show_scores(event.scores)
