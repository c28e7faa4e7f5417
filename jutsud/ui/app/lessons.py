"""Calibrating and teaching, and where the window goes after them."""

from collections.abc import Callable, Sequence

from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.dojo.lesson import LessonPage
from jutsud.ui.widgets import column


class LessonsPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.lesson = LessonPage()
        self.setLayout(column(self.lesson, margin=MARGIN_PX - 4))
        self._is_teaching = False
        self._if_saved: Callable[[], object] = lambda: None
        self._otherwise: Callable[[], object] = lambda: None
        self.lesson.ended.connect(self._ended)
        self.lesson.undone.connect(lambda: self._ended(False))
        self.lesson.left.connect(lambda saved: self._if_saved() if saved else self._otherwise())

    def calibrate(self, signs: Sequence[str], then: Callable[[], object]) -> None:
        self._is_teaching, self._if_saved, self._otherwise = False, then, then
        self.lesson.calibrate(str(self.shell.table.now.path), signs)

    def teach(self, name: str, bind: Callable[[], object], otherwise: Callable[[], object]) -> None:
        self._is_teaching, self._if_saved, self._otherwise = True, bind, otherwise
        self.lesson.teach(str(self.shell.table.now.path), name)

    def leave(self) -> None:
        self.lesson.stop()

    def _ended(self, saved: bool) -> None:
        self.shell.table.refresh()
        if saved and self._is_teaching:
            self.lesson.leave_button.setText("Use it in a jutsu")
