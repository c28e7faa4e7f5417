"""Keeps a mirror true to the daemon's state, and to whether the window is listening."""

from jutsud.ui.app.page import Shell
from jutsud.ui.mirror import Mirror
from jutsud.ui.words import why_no_picture

_NOT_LISTENING = "Click here to go on.\nWhile another window has the focus, your jutsus go to it."


def show_state(mirror: Mirror, shell: Shell, needs_focus: bool = True) -> None:
    status = shell.daemon.status
    if status is None:
        mirror.blank("Starting" if shell.daemon.is_starting else "jutsud is not running")
    elif reason := why_no_picture(status):
        mirror.blank(reason)
    elif needs_focus and not shell.is_listening:
        mirror.blank(_NOT_LISTENING)
    else:
        mirror.await_picture()


class LiveMirror(Mirror):
    def __init__(self, shell: Shell, needs_focus: bool = True) -> None:
        super().__init__()
        self._shell = shell
        self._needs_focus = needs_focus

    def show_status(self) -> None:
        show_state(self, self._shell, self._needs_focus)
