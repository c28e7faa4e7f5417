"""The tray and the overlay. The daemon starts this, and it leaves when the daemon does."""

import os

from jutsud.ui.application import start_application
from jutsud.ui.desktop import Desktop
from jutsud.ui.link import Feed


def main() -> None:
    for terminal_editor in ("VISUAL", "EDITOR"):  # Edit table has no terminal to give one
        os.environ.pop(terminal_editor, None)
    application = start_application()
    application.setQuitOnLastWindowClosed(False)
    desktop = Desktop()
    feed = Feed()
    feed.received.connect(desktop.take)
    feed.lost.connect(application.quit)
    feed.start()
    application.exec()


if __name__ == "__main__":
    main()
