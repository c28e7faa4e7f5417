"""Runs `calibrate` or `teach`, which need OpenCV and so a process of their own, and shows it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, QProcess, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from jutsud.daemon.launch import python_command
from jutsud.daemon.protocol import Preview
from jutsud.learn import steps
from jutsud.signs import NO_SIGN
from jutsud.ui import theme
from jutsud.ui.dojo.card import CardFace
from jutsud.ui.dojo.stage import DojoStage
from jutsud.ui.layouts import box, column, row
from jutsud.ui.widgets import button, label
from jutsud.ui.words import plain, readable, sentence

_LEAST_HEIGHT_PX, _ROOMY_HEIGHT_PX = 400, 560


def _shown(sign: str) -> str:
    return "at rest" if sign == NO_SIGN else sign


def lesson_command(
    verb: str, signs: Sequence[str], table: str, options: Sequence[str] = ()
) -> list[str]:
    options = ["--json", "--preview", "--config", table, *options]
    return [*python_command("jutsud"), verb, *options, "--", *signs]


class LessonProcess(QObject):
    noted = Signal(str)  # worth leaving on screen
    fitting = Signal()
    ended = Signal()

    def __init__(self, stage: DojoStage, title: str) -> None:
        super().__init__()
        self._stage = stage
        self._signs: list[str] = []
        self._cautions: list[str] = []
        self._rejected = 0
        self._is_saving = False
        self.result = steps.Result(False, "")
        self._process = QProcess(self)
        self._process.setStandardInputFile(QProcess.nullDevice())
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._fail_to_start)
        stage.clear(title, CardFace(name="One moment"))
        stage.mirror.blank("Opening the camera")

    def start(self, command: Sequence[str]) -> None:
        self._is_saving = "--undo" in command
        self._process.start(command[0], list(command[1:]))

    def stop(self) -> None:
        """Before the fit, this saves nothing. A fit that has begun is seen through."""
        self._process.blockSignals(True)
        if self._is_saving:
            self._process.waitForFinished()
        self._process.kill()
        self._process.waitForFinished()

    def take(self, step: steps.Step) -> None:
        stage, face = self._stage, self._stage.card.face
        match step:
            case steps.Plan():
                self._signs = [_shown(sign) for sign in step.signs]
                self.noted.emit(step.keeps)
            case steps.Sign():
                sign = _shown(step.sign)
                stage.aside.setText(f"Sign {step.number} of {step.of}")
                stage.card.turn_to(CardFace("", readable(sign), step.description, sign))
                stage.row.mark(self._signs, step.number - 1)
            case steps.Countdown():
                stage.clock.setText(str(step.seconds_left))
                stage.say(f"Get ready: {step.seconds_left}", theme.GOLD)
            case steps.Progress():
                stage.clock.setText("Recording")
                stage.card.turn_to(replace(face, filled=step.done / max(1, step.wanted)))
                rejecting, self._rejected = step.rejected > self._rejected, step.rejected
                stage.say(
                    self._worded(step.hint) or "Stay as you are.",
                    theme.EMBER if rejecting else theme.CHAKRA,
                )
            case steps.Picture():
                stage.mirror.show_frame(Preview(0, step.jpeg_base64, step.box, [], {}, 0))
            case steps.Caution():
                self._cautions.append(sentence(plain(step.text)))
                more = [f"and {len(self._cautions) - 2} more"] if len(self._cautions) > 3 else []
                self.noted.emit("\n".join(self._cautions[: 2 if more else 3] + more))
            case steps.Fitting():
                self._is_saving = True
                self.fitting.emit()
                stage.clock.clear()
                stage.aside.clear()
                stage.row.mark(self._signs, len(self._signs))
                stage.card.turn_to(CardFace(name="Learning", text="This takes a few seconds."))
                stage.mirror.blank("You can lower your hands")
                stage.say("")
            case steps.Result():
                self._show_result(step)

    def _show_result(self, result: steps.Result) -> None:
        self.result = result
        face = CardFace(name="Learned" if result.saved else "Nothing changed")
        if result.after is not None:
            before = "" if result.before is None else f", {result.before:.0%} before"
            text = f"Read right {result.after:.0%} of the time{before}."
            face = replace(face, text=text, figure=f"{result.after:.0%}")
        self._stage.card.turn_to(face)
        self._stage.mirror.blank("")
        self._stage.row.mark([_shown(sign) for sign in result.learned], len(result.learned))
        self._stage.say(self._worded(result.text), theme.CHAKRA if result.saved else theme.GOLD)

    def _worded(self, message: str) -> str:
        for sign in self._signs:
            message = message.replace(sign, sign.replace("_", " "))
        return plain(message)

    def _read(self) -> None:
        while self._process.canReadLine():
            self.take(steps.decode(bytes(self._process.readLine().data())))

    def _fail_to_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._finish()

    def _finish(self) -> None:
        if not self.result.text:
            said = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
            cause = said.strip().splitlines()[-3:] or ["It stopped before the end."]
            self._stage.clock.clear()
            self._stage.aside.clear()
            self._stage.card.turn_to(CardFace(name="Stopped"))
            self._stage.say(plain("\n".join(cause)), theme.EMBER)
            self._stage.mirror.blank("")
        self.ended.emit()


class LessonView(QWidget):
    """A lesson from its start to its result, which the player can undo or try again."""

    ended = Signal(bool)  # whether it saved anything
    undone = Signal()
    left = Signal(bool)  # the player pressed Done or Stop; whether something stays saved

    def __init__(self) -> None:
        super().__init__()
        self.stage = DojoStage()
        self.note = label("small")
        self.note.setMinimumWidth(1)
        self.undo_button = button("Undo", self.undo)
        self.retry_button = button("Try again", self._retry)
        self.leave_button = button("Stop", self._leave, "main")
        self.signs: list[str] = []  # as they were asked for
        self._command, self._table = "calibrate", ""
        self._result = steps.Result(False, "")
        self._lesson: LessonProcess | None = None

        choices = row((self.note, 1), self.undo_button, self.retry_button, self.leave_button)
        choices.setContentsMargins(12, 6, 8, 6)
        self.setLayout(column((self.stage, 1), box(choices, "banner")))
        self.setMinimumHeight(_LEAST_HEIGHT_PX)

    def resizeEvent(self, _: QResizeEvent) -> None:
        """On a short screen the sign's picture needs the room more than the row of signs does."""
        self.stage.row.setVisible(self.height() >= _ROOMY_HEIGHT_PX)

    @property
    def is_running(self) -> bool:
        return self._lesson is not None

    def calibrate(self, table: str, signs: Sequence[str] = ()) -> None:
        """With no signs, those that the table uses."""
        self._command, self._table = "calibrate", table
        self.signs = list(signs)
        self._begin(signs)

    def teach(self, table: str, name: str) -> None:
        self._command, self._table = "teach", table
        self.signs = [name]
        self._begin([name])

    def undo(self) -> None:
        if self._result.learned and not self.is_running:
            self._run("Undo", ["--undo"], [], self._undo_ended)
            self.stage.mirror.blank("")

    def stop(self) -> None:
        if self._lesson:
            self._lesson.stop()
            self._lesson.deleteLater()
            self._lesson = None

    def _begin(self, signs: Sequence[str]) -> None:
        self._result = steps.Result(False, "")
        verb = "Teaching" if self._command == "teach" else "Calibrating"
        title = f"{verb} {readable(signs[0])}" if len(signs) == 1 else "Calibration"
        self._run(title, [], signs, self._lesson_ended)

    def _run(
        self,
        title: str,
        options: Sequence[str],
        signs: Sequence[str],
        then: Callable[[steps.Result], None],
    ) -> None:
        self.stop()
        self.note.clear()
        lesson = self._lesson = LessonProcess(self.stage, title)
        lesson.setParent(self)

        def end() -> None:
            self._lesson = None
            then(lesson.result)
            lesson.deleteLater()

        lesson.noted.connect(self.note.setText)
        lesson.fitting.connect(lambda: self.leave_button.setEnabled(False))
        lesson.ended.connect(end)
        self._offer_choices()
        lesson.start(lesson_command(self._command, signs, self._table, options))

    def _lesson_ended(self, result: steps.Result) -> None:
        self._result = result
        self._offer_choices()
        self.ended.emit(result.saved)

    def _undo_ended(self, result: steps.Result) -> None:
        if result.saved:
            self._result = steps.Result(False, result.text)
            self.stage.card.turn_to(CardFace(name="Undone"))
        self._offer_choices()
        if result.saved:
            self.undone.emit()

    def _offer_choices(self) -> None:
        result, over = self._result, not self.is_running
        self.undo_button.setVisible(over and bool(result.learned))
        self.retry_button.setVisible(over and (bool(result.retry) or not result.saved))
        self.leave_button.setText("Done" if over else "Stop")
        self.leave_button.setEnabled(True)
        self.leave_button.setFocus()

    def _retry(self) -> None:
        self._begin(self._result.retry or self.signs)

    def _leave(self) -> None:
        self.stop()
        self.left.emit(self._result.saved)
