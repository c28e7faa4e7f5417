"""The tray and the overlay. The daemon starts this, and it leaves when the daemon does."""

from jutsud.ui.application import start_application
from jutsud.ui.desktop import Desktop
from jutsud.ui.link import Feed


def main() -> None:
    application = start_application(in_tray=True)
    application.setQuitOnLastWindowClosed(False)
    desktop = Desktop()
    feed = Feed()
    feed.received.connect(desktop.take)
    feed.lost.connect(application.quit)
    feed.start()
    application.exec()


if __name__ == "__main__":
    main()
