"""What jutsud needs of the system: a start at login, and permission to press keys."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from jutsud.actions.desktop import ask_permission, diagnose
from jutsud.actions.finding import Finding
from jutsud.daemon import service
from jutsud.ui.app.page import Shell
from jutsud.ui.layouts import clear_layout, column
from jutsud.ui.link import Worker
from jutsud.ui.widgets import Banner, OnOffSwitch, label
from jutsud.ui.words import commands_in, plain, sentence

_CONSEQUENCES = {
    "input": "jutsud cannot press keys yet.",
    "focus": "jutsud cannot tell which game has the focus.",
    "pad": "The jutsus that use a gamepad will not work.",
    "hotkey": "The pause hotkey will not work.",
}


def copy_choice(shell: Shell, message: str) -> dict[str, Callable[[], object]]:
    """A button for the commands in a message, where only a terminal can mend the fault."""

    def copy() -> None:
        QGuiApplication.clipboard().setText("\n".join(commands))
        shell.say("Copied. Paste it into a terminal.")

    commands = [line for line in commands_in(message) if not line.startswith("jutsud ")]
    return {"Copy the fix": copy} if commands else {}


class LoginSwitch(OnOffSwitch):
    def __init__(self, shell: Shell) -> None:
        super().__init__("Start when I log in", self._turn)
        self._worker = Worker(self)
        self._worker.failed.connect(shell.complain)

    def refresh(self) -> None:
        self._worker.run(service.starts_at_login, self.setChecked)

    def _turn(self, on: bool) -> None:
        self._worker.run(partial(service.set_start_at_login, on))
        self.refresh()


class Permissions(QWidget):
    """Whatever the system does not allow yet, each with how to allow it."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._worker = Worker(self)
        self._findings: list[Finding] | None = None
        self._lines = column()
        self.setLayout(self._lines)

    def refresh(self) -> None:
        self._worker.run(partial(diagnose, pad=self._shell.table.now.table.uses_pad), self._show)

    def _ask(self) -> None:
        self._worker.run(ask_permission)
        self.refresh()

    def _show(self, findings: list[Finding]) -> None:
        faults = [finding for finding in findings if finding.level != "ok"]
        if faults == self._findings:
            return
        self._findings = faults
        clear_layout(self._lines)
        if not faults:
            self._lines.addWidget(
                label("good", "jutsud may press keys, and can tell which game is in front.")
            )
        for fault in faults:
            parts = (_CONSEQUENCES.get(fault.topic, ""), fault.detail, fault.fix or "")
            text = " ".join(filter(None, (sentence(plain(part)) for part in parts)))
            banner = Banner("alert" if fault.level == "fail" else "banner")
            self._lines.addWidget(banner)
            choices = copy_choice(self._shell, fault.fix or "")
            if sys.platform == "darwin" and fault.topic == "input":
                choices["Allow it"] = self._ask
            banner.tell(text, choices)
