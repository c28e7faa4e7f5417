"""Uses the window as a player does: by what its controls say, with the mouse and the keyboard."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QWidget

from jutsud.ui.link import Worker
from tests.ui.fake_daemon import until


def name_of(widget):
    """As a screen reader says it."""
    if isinstance(widget, QComboBox):  # on some systems Qt says its value in place of its name
        return widget.accessibleName()
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def controls(root):
    return [
        widget
        for widget in root.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not widget.focusProxy()
    ]


def control(root, name):
    """The last of that name, which in a list of steps is the newest."""
    return until(lambda: [each for each in controls(root) if name_of(each).startswith(name)])[-1]


def click(root, name):
    QTest.mouseClick(control(root, name), Qt.MouseButton.LeftButton)


def click_row(view, text):
    def find():
        rows = (view.model().index(row, 0) for row in range(view.model().rowCount()))
        return [index for index in rows if index.data() == text]

    index = until(find)[0]
    view.scrollTo(index)
    at = view.visualRect(index).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=at)


def choose(root, name, words):
    choice = control(root, name)
    assert choice.findText(words) >= 0
    choice.setCurrentText(words)
    choice.activated.emit(choice.currentIndex())


def menu_choice(menu, *path):
    for text in path:
        menu.aboutToShow.emit()
        action = next(action for action in menu.actions() if action.text() == text)
        menu = action.menu()
    action.trigger()


def press(*chords):
    for chord in chords:
        keys = QKeySequence(chord)[0]
        QTest.keyClick(until(QApplication.focusWidget), keys.key(), keys.keyboardModifiers())


def fill(root, name, text):
    field = control(root, name)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)


def text_of(root):
    return "\n".join(label.text() for label in root.findChildren(QLabel) if label.isVisible())


def shows(root, words):
    until(lambda: words in text_of(root))


def in_next_dialog(act):
    """A dialog blocks whoever opens it, so call this first."""

    def look():
        if dialog := QApplication.activeModalWidget():
            try:
                act(dialog)
            except BaseException:
                dialog.reject()
                raise
            dialog.parent().activateWindow()  # as a window manager would
        else:
            QTimer.singleShot(5, look)

    QTimer.singleShot(0, look)


def settle(window):
    """Until the work behind the page is done, and its results are laid out."""
    for _ in range(3):
        for worker in window.findChildren(Worker):
            worker.finish()
        QApplication.processEvents()
