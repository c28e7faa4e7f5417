"""The window's process, from start to end."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher

from jutsud.errors import JutsudError
from jutsud.ui import preferences, single
from jutsud.ui.app.daemon_link import DaemonLink
from jutsud.ui.app.practice_daemon import PracticeDaemon, is_daemon_running
from jutsud.ui.app.window import MainWindow
from jutsud.ui.application import start_application


def run_window(request: str, daemon_options: Sequence[str], config: Path | None) -> None:
    """Call while holding `single.only_window`. The options are for a daemon that it starts."""
    application = start_application()
    application.setQuitOnLastWindowClosed(False)
    was_running = is_daemon_running()
    is_practice = request == single.PRACTISE
    if was_running and is_practice and daemon_options:
        raise JutsudError(
            "jutsud is running, and the dojo uses its camera and table. "
            "Leave out --source and --config, or run `jutsud stop` first."
        )
    own = PracticeDaemon(daemon_options) if is_practice and not was_running else None
    daemon = DaemonLink(daemon_options, own)
    window = MainWindow(daemon)
    window.closed.connect(application.exit)

    def obey() -> None:
        if asked := single.take_request():
            window.obey(asked)

    try:
        requests = QFileSystemWatcher([str(single.request_folder())])
        requests.directoryChanged.connect(obey)
        window.obey(request)
        application.processEvents()  # the window shows before anything slow is begun
        if not was_running:
            window.table.open(config)
            if not own:
                daemon.start()
        elif daemon_options:
            window.say("jutsud was running already, and keeps its camera and its jutsus.")
        daemon.follow()
        _migrate_when_read(window)
        obey()
        if window.isVisible():
            application.exec()
    finally:
        window.table.close()
        if daemon.own:
            daemon.own.stop()


def _migrate_when_read(window: MainWindow) -> None:
    def migrate() -> None:
        window.table.changed.disconnect(migrate)
        window.table.edit(lambda editor: preferences.migrate(editor.set_settings), failed=str)

    if preferences.needs_migration():
        window.table.changed.connect(migrate)
