"""The tray and the overlay. The daemon starts this, and it leaves when the daemon does."""

from jutsud.ui.application import start_application
from jutsud.ui.link import EventStream
from jutsud.ui.tray_app import TrayApp


def main() -> None:
    application = start_application(in_tray=True)
    application.setQuitOnLastWindowClosed(False)
    tray_app = TrayApp()
    events = EventStream()
    events.received.connect(tray_app.take)
    events.lost.connect(application.quit)
    events.start()
    application.exec()


if __name__ == "__main__":
    main()
