"""The dojo's window. The daemon presses nothing for as long as it is open."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from jutsud.daemon.client import Client
from jutsud.daemon.protocol import Event, Jutsus, Status
from jutsud.errors import JutsudError
from jutsud.learn import store
from jutsud.learn.names import new_sign_name
from jutsud.table.loading import load_table
from jutsud.table.model import Table
from jutsud.ui.dojo.best_times import BestTimes
from jutsud.ui.dojo.card import Face
from jutsud.ui.dojo.drill import Drill
from jutsud.ui.dojo.lesson import Lesson, lesson_command
from jutsud.ui.dojo.practice import Practice
from jutsud.ui.dojo.side import Side
from jutsud.ui.dojo.stage import Stage
from jutsud.ui.link import Remote
from jutsud.ui.theme import spoken
from jutsud.ui.window import LiveWindow, button, label

_OFFER = (
    "New here? Calibrate takes about a minute, and helps jutsud read your hands. "
    "Teach adds a sign of your own."
)


class DojoWindow(LiveWindow):
    def __init__(self) -> None:
        super().__init__("jutsud dojo", practise=True)
        self.side = Side()
        self.stage = Stage()
        self.note = label()
        self.note.setMinimumWidth(1)
        self._remote = Remote()
        self.resume = button("Resume", lambda: self._remote.ask(Client.resume), "main")
        self.leave = button("Stop", self._practise)
        self._banner = QFrame()
        self._banner.setObjectName("banner")
        self._lay_out()

        self._status = Status("starting")
        self._table: Table | None = None
        self._practice: Practice | None = None
        self.lesson: Lesson | None = None
        self._tell("" if store.kept_signs() else _OFFER)
        self._best_times = BestTimes(self._tell)
        self.received.connect(self.take)
        self.closed.connect(self._stop_lesson)
        self.side.picked.connect(self._practise)
        self.side.calibrate_asked.connect(lambda: self.begin("calibrate", [], "Calibration"))
        self.side.calibrate_sign_asked.connect(self._calibrate_sign)
        self.side.teach_asked.connect(self._teach)

    def _lay_out(self) -> None:
        banner = QHBoxLayout(self._banner)
        banner.addWidget(self.note, 1)
        for choice in (self.resume, self.leave):
            banner.addWidget(choice)
            choice.hide()
        floor = QVBoxLayout()
        floor.addWidget(self._banner)
        floor.addWidget(self.stage, 1)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 10, 16, 10)
        layout.setSpacing(18)
        layout.addWidget(self.side)
        layout.addLayout(floor, 1)
        floor.setSpacing(4)
        self.resize(1100, 660)

    def take(self, event: Event) -> None:
        if isinstance(event, Status):
            before, self._status = self._status, event
            if before.table_error and not event.table_error and self.lesson is None:
                self.note.clear()
                self._load_table()
            self._tell(self.note.text())
        elif isinstance(event, Jutsus):
            self._load_table()
        if self.lesson is None or self.side.isEnabled():  # else the lesson has the camera
            self.stage.mirror.take(event)
        if self._practice:
            self._practice.take(event)

    def begin(self, verb: str, signs: Sequence[str], title: str) -> None:
        self._practice = None
        self.lesson = Lesson(self.stage, title)
        self.lesson.noted.connect(self._tell)
        self.lesson.ended.connect(self._lesson_ended)
        self.side.setEnabled(False)
        self.leave.setText("Stop")
        self._tell("")
        self.lesson.start(lesson_command(verb, signs, self._status.table))

    def _tell(self, text: str) -> None:
        in_lesson = self.lesson is not None
        paused = self._status.state == "paused" and not in_lesson
        self.note.setText(text)
        self.resume.setVisible(paused)
        self.leave.setVisible(in_lesson)
        self._banner.setVisible(bool(text) or paused or in_lesson)

    def _load_table(self) -> None:
        try:
            table = load_table(Path(self._status.table), store.taught_signs())
        except JutsudError as error:
            self._tell(str(error).splitlines()[0])
            return
        if table != self._table:
            self._table = table
            self.side.offer(table)
            if self.lesson is None:
                self._practise()

    def _practise(self) -> None:
        self._stop_lesson()
        if self._table and (jutsu := self.side.jutsu):
            drill = Drill(jutsu.signs, jutsu.max_gap_s or self._table.settings.max_gap_s)
            self._practice = Practice(self.stage, self._best_times, jutsu.name, drill)
        else:
            self._practice = None
            self.stage.clear("", Face(name="No jutsus", text="Add one with `jutsud edit`."))

    def _calibrate_sign(self) -> None:
        if self._practice:
            sign = self._practice.drill.next_sign
            self.begin("calibrate", [sign], f"Calibrating {spoken(sign)}")
        else:
            self._tell("Pick a jutsu first. This calibrates the sign that it shows.")

    def _teach(self, text: str) -> None:
        self.side.name.setFocus()
        if not text.strip():
            self._tell("Type a name for the new sign, then press Teach.")
            return
        try:
            name = new_sign_name(text)
        except JutsudError as error:
            self._tell(str(error))
        else:
            self.begin("teach", [name], f"Teaching {spoken(name)}")

    def _lesson_ended(self) -> None:
        self.side.setEnabled(True)
        self.leave.setText("Back to practice")
        self.stage.mirror.take(self._status)

    def _stop_lesson(self) -> None:
        if self.lesson:
            self.lesson.stop()
            self.lesson = None
            self._lesson_ended()
            self._tell("")
