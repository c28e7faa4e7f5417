"""Calibrating and teaching, and where the window goes after them."""

from collections.abc import Callable, Sequence

from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.dojo.lesson import LessonView
from jutsud.ui.layouts import column

_Next = Callable[[], object]


class LessonPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.lesson = LessonView()
        self.setLayout(column(self.lesson, margin=MARGIN_PX))
        self._bind: _Next | None = None
        self._go_back: _Next = lambda: None
        self.lesson.ended.connect(self._ended)
        self.lesson.undone.connect(lambda: self._ended(False))
        self.lesson.left.connect(
            lambda saved: self._bind() if saved and self._bind else self._go_back()
        )

    def calibrate(self, signs: Sequence[str], go_back: _Next) -> None:
        self._bind, self._go_back = None, go_back
        self.lesson.calibrate(str(self.shell.table.now.path), signs)

    def teach(self, name: str, bind: _Next | None, go_back: _Next) -> None:
        self._bind, self._go_back = bind, go_back
        self.lesson.teach(str(self.shell.table.now.path), name)

    def leave(self) -> None:
        self.lesson.stop()

    def _ended(self, saved: bool) -> None:
        self.shell.table.refresh()
        if saved and self._bind:
            self.lesson.leave_button.setText("Use it in a jutsu")
