"""The first run: the camera, a first jutsu, and the last choices before Play."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from jutsud.daemon.client import Client
from jutsud.daemon.protocol import Event, JutsuCast, Preview
from jutsud.signs import GESTURES, SWIPES
from jutsud.table.editing import TableEditor
from jutsud.table.model import Key
from jutsud.ui import icons, preferences
from jutsud.ui.app.camera import CameraChooser
from jutsud.ui.app.draft import Draft, JutsuKey
from jutsud.ui.app.drill_list import DrillList
from jutsud.ui.app.key_field import KeyField
from jutsud.ui.app.live import LiveMirror, show_state
from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.app.system import LoginSwitch, Permissions
from jutsud.ui.app.table_link import Entry
from jutsud.ui.dojo.stage import DojoStage
from jutsud.ui.layouts import box, column, row, scrolling
from jutsud.ui.widgets import button, captioned, card, label, restyle
from jutsud.ui.words import key_label

_CAMERA, _JUTSU, _READY = range(3)
_TITLES = ("Show jutsud your hands", "Cast your first jutsu", "Ready to play")
_STEP_NAMES = ("Camera", "First jutsu", "Play")
_JUTSUS_OFFERED = 4
_SIDE_PX = 230


def _easiest(entries: tuple[Entry, ...]) -> list[Entry]:
    """The shortest of those that work everywhere, and the shortest for one hand."""
    usable = sorted((e for e in entries if e.do and not e.profile), key=lambda e: len(e.signs))
    one_handed = [entry for entry in usable if _is_one_handed(entry)][:1]
    others = [entry for entry in usable if entry not in one_handed]
    return others[: _JUTSUS_OFFERED - len(one_handed)] + one_handed


def _is_one_handed(entry: Entry) -> bool:
    return set(entry.signs) <= {*GESTURES, *SWIPES}


def _title_of(entry: Entry) -> str:
    return f"{entry.title} (one hand)" if _is_one_handed(entry) else entry.title


def _bind(key: JutsuKey, chord: str, editor: TableEditor) -> None:
    draft = Draft.of(key, editor)
    draft.fields["do"][0]["key"] = chord
    draft.save(editor)


class WelcomePage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.step = _CAMERA
        self._has_cast = False
        self.title = label("title", wrap=False)
        self._marks = [
            label("aside", f"{n}  {name}", False) for n, name in enumerate(_STEP_NAMES, 1)
        ]
        self._steps = QStackedWidget()
        for build in (self._camera_step, self._jutsu_step, self._ready_step):
            self._steps.addWidget(build())
        self.verdict = label("good")
        self.skip = button("&Skip the setup", partial(self._finish, False), "quiet")
        self.back = button("&Back", lambda: self._turn_to(self.step - 1), "quiet")
        self.resume = button("&Resume", lambda: shell.daemon.remote.ask(Client.resume))
        self.more = button("&Make more jutsus", partial(self._finish, False))
        self.next = button("", self._go_on, "main")
        self.next.setMinimumWidth(130)
        emblem = label(wrap=False)
        emblem.setPixmap(icons.icon("watching").pixmap(36))
        self.setLayout(
            column(
                row(emblem, (self.title, 1), row(*self._marks, spacing=22), spacing=12),
                (self._steps, 1),
                row(self.skip, self.back, (self.verdict, 1), self.resume, self.more, self.next),
                margin=MARGIN_PX,
            )
        )
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def _camera_step(self) -> QWidget:
        self.mirror = LiveMirror(self.shell, needs_focus=False)
        self.chooser = CameraChooser(self.shell)
        side = column(
            label("", "Sit an arm's length away, with the light in front of you."),
            label("heading", "Pick your camera"),
            (self.chooser, 1),
            label(
                "small",
                "If your computer asks whether jutsud may use the camera, allow it. "
                "The picture stays on this computer, and is never saved.",
            ),
        )
        return box(row(box(side, width_px=_SIDE_PX + 30), (self.mirror, 1), spacing=18))

    def _jutsu_step(self) -> QWidget:
        self.stage = DojoStage()
        self.jutsus = DrillList(self.stage, "You can make one after this.", self.shell.say)
        self.jutsus.began.connect(self._began)
        self.key = KeyField("Its key")
        self.key.changed.connect(self._rebind)
        self._key_part = box(
            column(
                label("heading", "Its key"),
                label("small", "Click it, then press your game's key."),
                row(self.key, None),
                spacing=4,
            )
        )
        side = column(label("heading", "Pick one"), (self.jutsus, 1), self._key_part)
        return box(row(box(side, width_px=_SIDE_PX), (self.stage, 1), spacing=18))

    def _ready_step(self) -> QWidget:
        self.login = LoginSwitch(self.shell)
        self.permissions = Permissions(self.shell)
        self.calibrate = button("&Calibrate", self.shell.calibrate)
        self._how = label()
        choices = card(
            "Two last choices",
            captioned("Fit jutsud to your hands", self.calibrate, "About a minute. It can wait."),
            captioned("Start when I log in", self.login, "jutsud then waits in the tray."),
        )
        cards = box(column(choices, card("In your game", self._how, self.permissions), spacing=12))
        cards.setMaximumWidth(680)
        return scrolling(box(column(None, row(None, (cards, 20), None), None)))

    @property
    def wants_pictures(self) -> bool:
        return self.step == _CAMERA or (self.step == _JUTSU and self.shell.is_listening)

    @property
    def drill(self) -> JutsuKey | None:
        is_on = self.step == _JUTSU and self.shell.is_listening
        return self.jutsus.entry.key if self.jutsus.entry and is_on else None

    def enter(self) -> None:
        self._turn_to(self.step)

    def show_table(self) -> None:
        now = self.shell.table.now
        self.chooser.show_table()
        hotkey = " + ".join(map(key_label, now.table.settings.pause_hotkey or ()))
        self._how.setText(
            "Press Play, go to your game, and make the signs. jutsud stays in the tray, "
            "where a click brings this window back."
            + (f" {hotkey} pauses it at any time." if hotkey else "")
            + "\n\nSome online games forbid tools that press keys. Check your game's rules."
        )
        if now.path:
            self.jutsus.offer(_easiest(now.entries), _title_of)

    def show_status(self) -> None:
        self.mirror.show_status()
        self.chooser.show_status()
        show_state(self.stage.mirror, self.shell)
        status = self.shell.daemon.status
        self.resume.setVisible(status is not None and status.paused)
        if self.step == _READY and self.shell.is_listening:
            self.permissions.refresh()  # the player may be back from the system's settings

    def take(self, event: Event) -> None:
        if self.step == _CAMERA and isinstance(event, Preview):
            self.mirror.take(event)
            self.verdict.setText("" if self.mirror.hint else "Good: jutsud sees your hands.")
        elif self.drill:
            self.jutsus.take(event)
            if isinstance(event, JutsuCast):
                self._has_cast = True
                self._show_next()

    def _turn_to(self, step: int) -> None:
        self.step = step
        self._steps.setCurrentIndex(step)
        self.title.setText(_TITLES[step])
        for index, mark in enumerate(self._marks):
            restyle(mark, "warning" if index == step else "good" if index < step else "aside")
        self.skip.setVisible(step == _CAMERA)
        self.back.setVisible(step != _CAMERA)
        self.more.setVisible(step == _READY)
        self._show_next()
        self.next.setFocus()
        if step == _READY:
            self.login.refresh()
            self.permissions.refresh()
        self.needs_changed.emit()

    def _show_next(self) -> None:
        has_landed = self.step == _JUTSU and self._has_cast
        self.verdict.setText("It landed! That is all there is to it." if has_landed else "")
        self.next.setText("&Play" if self.step == _READY else "&Next")

    def _go_on(self) -> None:
        if self.step == _READY:
            self._finish(True)
        else:
            self._turn_to(self.step + 1)

    def _finish(self, is_playing: bool) -> None:
        preferences.end_first_run()
        self.step = _CAMERA
        self.shell.go("jutsus")
        if is_playing:
            self.shell.play()

    def _began(self) -> None:
        first = self.jutsus.entry.do[0] if self.jutsus.entry else None
        self._key_part.setVisible(isinstance(first, Key))
        if isinstance(first, Key):
            self.key.show_chord(first.chord)
        self.needs_changed.emit()

    def _rebind(self, chord: str) -> None:
        if self.jutsus.entry:
            self.shell.table.edit(partial(_bind, self.jutsus.entry.key, chord))
