"""Starts Qt."""

import ctypes
import os
import signal
import sys

from PySide6.QtCore import QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QWidget

from jutsud.ui import icons, theme

NO_WINDOW = (
    "Cannot open a window. jutsud needs a desktop for this, and on Linux Qt's X11 libraries "
    "(Debian and Ubuntu: libxcb-cursor0, libxkbcommon-x11-0, libxcb-icccm4, libxcb-keysyms1)."
)


def _give_up_if_fatal(kind: QtMsgType, _: QMessageLogContext, __: str) -> None:
    """Qt would print a page and abort."""
    if kind == QtMsgType.QtFatalMsg:
        print(NO_WINDOW, file=sys.stderr, flush=True)
        os._exit(1)


def start_application(in_tray: bool = False) -> QApplication:
    for terminal_editor in ("VISUAL", "EDITOR"):  # a window has no terminal to give one
        os.environ.pop(terminal_editor, None)
    if sys.platform == "linux":
        # A Wayland window can neither place itself nor stay on top; an XWayland one can.
        only_wayland = os.environ.get("WAYLAND_DISPLAY") and not os.environ.get("DISPLAY")
        platform = ["-platform", "wayland" if only_wayland else "xcb"]
    else:
        platform = []
    if sys.platform == "win32":  # or the task bar shows Python's icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("jutsud")
        if hasattr(ctypes.windll.ntdll, "wine_get_version"):
            QApplication.setDesktopSettingsAware(False)  # Wine 8 lacks the colours that Qt asks for
    # On macOS the tray would get a Dock icon, and raising the overlay would take the focus.
    in_background = {
        "QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM": "1",
        "QT_MAC_SET_RAISE_PROCESS": "0",
    }
    for name, value in in_background.items():
        if in_tray:
            os.environ[name] = value
        else:
            os.environ.pop(name, None)  # the tray may have started this process
    qInstallMessageHandler(_give_up_if_fatal)
    # As an argument: from the environment it would reach the games that jutsus start.
    application = QApplication(["jutsud", *([] if "QT_QPA_PLATFORM" in os.environ else platform)])
    qInstallMessageHandler(None)
    application.setWindowIcon(icons.icon("watching"))
    application.setDesktopFileName("jutsud")
    if not in_tray:
        use_theme()
    # Python's own handler would run only when Qt next calls into Python.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return application


def use_theme() -> None:
    """What the style sheet leaves to the style then looks the same on every system."""
    QApplication.setStyle("Fusion")
    palette = QPalette(theme.DUSK, theme.INK)
    palette.setColor(QPalette.ColorRole.Base, theme.NIGHT)
    QApplication.setPalette(palette)


def bring_to_front(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
