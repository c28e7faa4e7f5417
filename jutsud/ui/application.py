"""Starts Qt."""

import os
import signal
import sys

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from jutsud.ui import icons

NO_WINDOW = (
    "Cannot open a window. jutsud needs a desktop for this, and on Linux Qt's X11 libraries "
    "(Debian and Ubuntu: libxcb-cursor0, libxkbcommon-x11-0, libxcb-icccm4, libxcb-keysyms1)."
)


def _give_up_if_fatal(kind: QtMsgType, _: QMessageLogContext, __: str) -> None:
    """Qt would print a page and abort."""
    if kind == QtMsgType.QtFatalMsg:
        print(NO_WINDOW, file=sys.stderr, flush=True)
        os._exit(1)


def start_application() -> QApplication:
    if sys.platform == "linux":
        # A Wayland window can neither place itself nor stay on top; an XWayland one can.
        only_wayland = os.environ.get("WAYLAND_DISPLAY") and not os.environ.get("DISPLAY")
        os.environ.setdefault("QT_QPA_PLATFORM", "wayland" if only_wayland else "xcb")
    qInstallMessageHandler(_give_up_if_fatal)
    application = QApplication(["jutsud"])
    qInstallMessageHandler(None)
    application.setWindowIcon(icons.icon("watching"))
    # Python's own handler would run only when Qt next calls into Python.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return application
