"""Runs `calibrate` or `teach`, which need OpenCV and so a process of their own, and shows it."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, QProcess, Signal

from jutsud.daemon.launch import python_command
from jutsud.daemon.protocol import Preview
from jutsud.learn import steps
from jutsud.signs import NO_SIGN
from jutsud.ui import theme
from jutsud.ui.dojo.card import Face
from jutsud.ui.dojo.stage import Stage

_AT_REST = "at rest"


def lesson_command(verb: str, signs: Sequence[str], table: str) -> list[str]:
    return [*python_command("jutsud"), verb, "--json", "--preview", "--config", table, "--", *signs]


class Lesson(QObject):
    noted = Signal(str)  # worth leaving on screen
    ended = Signal()

    def __init__(self, stage: Stage, title: str) -> None:
        super().__init__()
        self._stage = stage
        self._signs: list[str] = []
        self._cautions: list[str] = []
        self._rejected = 0
        self._has_result = False
        self._process = QProcess(self)
        self._process.setStandardInputFile(QProcess.nullDevice())
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._fail_to_start)
        stage.clear(title, Face(name="One moment"))
        stage.mirror.blank("Opening the camera")

    def start(self, command: Sequence[str]) -> None:
        self._process.start(command[0], list(command[1:]))

    def stop(self) -> None:
        """A lesson saves nothing before its end, and the daemon takes the camera back."""
        self._process.blockSignals(True)
        self._process.kill()
        self._process.waitForFinished()

    def take(self, step: steps.Step) -> None:
        stage, face = self._stage, self._stage.card.face
        match step:
            case steps.Plan():
                self._signs = [_AT_REST if sign == NO_SIGN else sign for sign in step.signs]
                self.noted.emit(step.keeps)
            case steps.Sign():
                sign = _AT_REST if step.sign == NO_SIGN else step.sign
                heading = f"Sign {step.number} of {step.of}"
                stage.card.turn_to(Face(heading, theme.spoken(sign), step.description, sign))
                stage.row.mark(self._signs, step.number - 1)
            case steps.Countdown():
                stage.clock.setText(str(step.seconds_left))
                stage.say(f"Get ready: {step.seconds_left}", theme.GOLD)
            case steps.Progress():
                stage.clock.setText("Recording")
                stage.card.turn_to(replace(face, filled=step.done / max(1, step.wanted)))
                rejecting, self._rejected = step.rejected > self._rejected, step.rejected
                stage.say(
                    step.hint or "Stay as you are.", theme.EMBER if rejecting else theme.CHAKRA
                )
            case steps.Picture():
                stage.mirror.show_frame(Preview(0, step.jpeg_base64, step.box, [], {}, 0))
            case steps.Caution():
                self._cautions.append(step.text)
                self.noted.emit("\n".join(self._cautions[-3:]))
            case steps.Fitting():
                stage.clock.clear()
                stage.row.mark(self._signs, len(self._signs))
                stage.card.turn_to(Face(name="Learning", text="This takes a few seconds."))
                stage.mirror.blank("You can lower your hands")
                stage.say("")
            case steps.Result():
                self._show_result(step)

    def _show_result(self, result: steps.Result) -> None:
        self._has_result = True
        face = Face(name="Learned" if result.saved else "Nothing changed")
        if result.after is not None:
            before = "" if result.before is None else f", {result.before:.0%} before"
            text = f"{result.after:.0%} read right{before}."
            face = replace(face, text=text, figure=f"{result.after:.0%}")
        self._stage.card.turn_to(face)
        self._stage.say(result.text, theme.CHAKRA if result.saved else theme.GOLD)

    def _read(self) -> None:
        while self._process.canReadLine():
            self.take(steps.decode(bytes(self._process.readLine().data())))

    def _fail_to_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._finish()

    def _finish(self) -> None:
        if not self._has_result:
            said = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
            cause = said.strip().splitlines()[-3:] or ["It stopped before the end."]
            self._stage.clock.clear()
            self._stage.card.turn_to(Face(name="Stopped"))
            self._stage.say("\n".join(cause), theme.EMBER)
        self.ended.emit()
