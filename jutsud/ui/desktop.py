"""Wires the daemon's events to the tray, the overlay and the sounds."""

import threading
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal

from jutsud.daemon.protocol import Event, JutsuCast, Notice, Progress, Status
from jutsud.errors import JutsudError
from jutsud.learn.store import kept_signs
from jutsud.table.files import open_in_editor
from jutsud.ui.hints import STATE_WORDS
from jutsud.ui.link import Remote
from jutsud.ui.overlay import Overlay
from jutsud.ui.preferences import Preferences
from jutsud.ui.preview import PreviewWindow
from jutsud.ui.sounds import Sounds
from jutsud.ui.tray import Tray
from jutsud.ui.window import LiveWindow

_WELCOME = Notice(
    "Make jutsud yours",
    "A minute of calibration helps it read your hands, and you can teach it new signs. "
    "Both start in the dojo: choose Dojo in the tray, or run `jutsud dojo`.",
)


class Desktop(QObject):
    _complaint = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        # Queued, as complaints come from other threads, and before there is a tray.
        self._complaint.connect(self._complain, Qt.ConnectionType.QueuedConnection)
        self._preferences = Preferences(self._complaint.emit)
        self._remote = Remote()
        self._remote.refused.connect(self._complaint)
        self._sounds = Sounds()
        self._can_sound = True
        self._status = Status("starting")
        self._last_told = ""
        self._signs: list[str] = []
        self.windows: dict[str, LiveWindow] = {}
        self.overlay = Overlay()
        self.tray = Tray(self._remote, self._preferences)
        self.tray.preferences_changed.connect(self._show_choice)
        self.tray.edit_asked.connect(self._edit_table)
        self.tray.preview_asked.connect(lambda: self._present("preview", PreviewWindow))
        self.tray.dojo_asked.connect(self._open_dojo)
        self.tray.reflect(self._status)
        self.tray.show()

    def take(self, event: Event) -> None:
        self.overlay.take(event)
        match event:
            case Status():
                self._follow(event)
            case Notice():
                self._notify(event, self._mend_table)
            case Progress():
                if event.signs and event.signs != self._signs:
                    self._sound(lambda: self._sounds.sign(len(event.signs)))
                self._signs = event.signs
            case JutsuCast():
                self._sound(self._sounds.cast)

    def _follow(self, status: Status) -> None:
        before, self._status = self._status, status
        self._preferences.follow(status)
        self._apply_preferences()
        if status.paused != before.paused:
            self.overlay.announce(STATE_WORDS[status.state] if status.paused else "Watching")
        if status.trouble and status.trouble != before.trouble:
            self._notify_once(Notice("jutsud cannot watch", status.trouble, "error"))
        if status.table_error and status.table_error != before.table_error:
            self._notify_once(Notice("The table was refused", status.table_error, "error"))
        if before.trouble and status.state == "watching":
            self._last_told = ""
        for_real = status.state == "watching" and not status.dry_run
        if for_real and self._preferences.is_first_run() and not kept_signs():
            self._notify(_WELCOME, self._open_dojo)

    def _apply_preferences(self) -> None:
        self.tray.reflect(self._status)
        self.overlay.move_to(self._preferences.place)
        self.overlay.setVisible(self._preferences.is_on("overlay"))

    def _show_choice(self) -> None:
        self._apply_preferences()
        self.overlay.announce("Your signs show here")
        self._can_sound = True
        self._sound(lambda: self._sounds.sign(1))

    def _sound(self, play: Callable[[], None]) -> None:
        if self._can_sound and self._preferences.is_on("sounds"):
            try:
                play()
            except (JutsudError, OSError) as error:
                self._can_sound = False
                self._complain(str(error))

    def _complain(self, text: str) -> None:
        self._notify(Notice("jutsud", text, "warning"))

    def _notify(self, notice: Notice, clicked: Callable[[], None] | None = None) -> None:
        self._last_told = notice.text
        if Tray.isSystemTrayAvailable():
            self.tray.notify(notice, clicked)
        else:
            self.overlay.announce(notice.title, notice.text, for_s=8)

    def _notify_once(self, notice: Notice) -> None:
        """A status repeats what the daemon may have sent a notice of."""
        if notice.text != self._last_told:
            self._notify(notice, self._mend_table)

    def _mend_table(self) -> None:
        if self._status.table_error:
            self._edit_table()

    def _edit_table(self) -> None:
        def edit() -> None:
            try:
                open_in_editor(Path(self._status.table))
            except JutsudError as error:
                self._complaint.emit(str(error))

        threading.Thread(target=edit, name="editor", daemon=True).start()

    def _open_dojo(self) -> None:
        from jutsud.ui.dojo.window import DojoWindow  # brings the table's model, which is heavy

        self._present("dojo", DojoWindow)

    def _present(self, name: str, make: Callable[[], LiveWindow]) -> None:
        if name not in self.windows:
            window = self.windows[name] = make()
            window.closed.connect(lambda: self.windows.pop(name).deleteLater())
        self.windows[name].present()
