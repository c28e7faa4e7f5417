"""Wires the daemon's events to the tray, the overlay and the sounds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, Qt, Signal

from jutsud.daemon.client import Client
from jutsud.daemon.launch import python_command
from jutsud.daemon.protocol import Event, JutsuCast, Notice, Progress, Status
from jutsud.errors import JutsudError
from jutsud.ui import preferences, single
from jutsud.ui.arranger import Arranger
from jutsud.ui.link import Remote, Worker, open_table_file
from jutsud.ui.overlay import Overlay
from jutsud.ui.sounds import Sounds
from jutsud.ui.tray import Tray
from jutsud.ui.words import plain, state_words

_WELCOME = Notice(
    "Make jutsud yours",
    "Choose Open jutsud in the tray to try your camera, make a jutsu, "
    "and start a calibration that helps it read your hands.",
)


def open_window(request: str) -> None:
    """In a process of its own, so that a closed window costs nothing."""
    program, *arguments = python_command("jutsud")
    single.let_others_take_focus()
    QProcess.startDetached(program, [*arguments, "app", "--page", request])


def _save_settings(table: str, settings: dict[str, object]) -> None:
    # Imported here: most trays never save anything, and the table's model is large.
    from jutsud.learn import store
    from jutsud.table.editing import TableEditor

    TableEditor(Path(table), store.taught_signs, store.lost_signs).set_settings(settings)


class TrayApp(QObject):
    _complaint = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        # Queued, as complaints come from other threads, and before there is a tray.
        self._complaint.connect(self._complain, Qt.ConnectionType.QueuedConnection)
        self._remote = Remote(self)
        self._remote.failed.connect(self._complaint)
        self._saver = Worker(self)
        self._saver.failed.connect(self._complaint)
        self._sounds = Sounds()
        self._can_sound = True
        self._status = Status("starting")
        self._last_told = ""
        self._signs: list[str] = []
        self._is_offer_due = True
        self._is_migration_due = preferences.needs_migration()
        self._old_switches = preferences.unmigrated_switches()  # hold until the table has them
        self._arranger: Arranger | None = None
        self.overlay = Overlay()
        self.overlay.complained.connect(self._complaint)
        self.tray = Tray(self._remote)
        self.tray.window_asked.connect(lambda request: open_window(request))
        self.tray.setting_chosen.connect(self._save_setting)
        self.tray.edit_asked.connect(self._edit_table)
        self.tray.arranging_asked.connect(self._arrange)
        self.tray.quit_asked.connect(self._quit)
        self.tray.reflect(self._status)
        self.tray.show()

    def take(self, event: Event) -> None:
        self.overlay.take(event)
        match event:
            case Status():
                self._follow(event)
            case Notice() if not self._status.practice:  # or the window tells of it
                self._notify(event, self._show_problem)
            case Progress():
                if event.signs and event.signs != self._signs:
                    self._sound(lambda: self._sounds.sign(len(event.signs)))
                self._signs = event.signs
            case JutsuCast(sound=str(file)):
                try:
                    self._sounds.play_file(file)
                except (JutsudError, OSError) as error:
                    self._complain(str(error))
            case JutsuCast():
                self._sound(self._sounds.cast)

    def _follow(self, status: Status) -> None:
        if self._is_migration_due and status.table and not status.table_error:
            self._is_migration_due = False
            self._saver.run(partial(preferences.migrate, partial(_save_settings, status.table)))
        self._old_switches = {
            switch: on for switch, on in self._old_switches.items() if on != getattr(status, switch)
        }
        status = replace(status, **self._old_switches)  # type: ignore[arg-type]
        before, self._status = self._status, status
        self.tray.reflect(status)
        self.overlay.setVisible(status.overlay)
        if before.table:
            self._show_switches(before)
        if status.paused != before.paused:
            self.overlay.announce(state_words(status) if status.paused else "Watching")
        if not status.practice:
            if status.trouble and (before.practice or status.trouble != before.trouble):
                self._notify_once(Notice("jutsud cannot watch", status.trouble, "error"))
            if status.table_error and status.table_error != before.table_error:
                self._notify_once(Notice("The table was refused", status.table_error, "error"))
        if before.trouble and status.state == "watching":
            self._last_told = ""
        if self._is_offer_due and status.state == "watching" and not status.dry_run:
            self._is_offer_due = False
            if not single.is_window_open() and preferences.offer_first_run():
                self._notify(_WELCOME, partial(open_window, single.RAISE))

    def _show_switches(self, before: Status) -> None:
        """What has just been turned on shows itself."""
        if self._status.overlay and not before.overlay:
            self.overlay.announce("Your signs show here")
        if self._status.sounds and not before.sounds:
            self._can_sound = True
            self._sound(lambda: self._sounds.sign(1))

    def _save_setting(self, name: str, value: object) -> None:
        self._old_switches.pop(name, None)
        if name == "camera":  # the table may name it already, and be overruled by --source
            self._remote.ask(lambda client: client.choose_camera(str(value)))
            if value not in self._status.cameras:  # a video, or one that is unplugged
                return
        self._saver.run(partial(_save_settings, self._status.table, {name: value}))

    def _sound(self, play: Callable[[], None]) -> None:
        if self._can_sound and self._status.sounds:
            try:
                play()
            except (JutsudError, OSError) as error:
                self._can_sound = False
                self._complain(str(error))

    def _complain(self, text: str) -> None:
        self._notify(Notice("jutsud", text, "warning"))

    def _notify(self, notice: Notice, clicked: Callable[[], None] | None = None) -> None:
        self._last_told = notice.text
        notice = replace(notice, text=plain(notice.text))
        if Tray.isSystemTrayAvailable():
            self.tray.notify(notice, clicked)
        else:
            self.overlay.announce(notice.title, notice.text, for_s=8)

    def _notify_once(self, notice: Notice) -> None:
        """A status repeats what the daemon may have sent a notice of."""
        if notice.text != self._last_told:
            self._notify(notice, self._show_problem)

    def _show_problem(self) -> None:
        if self._status.table_error:
            self._edit_table()
        else:
            open_window("camera" if self._status.trouble else single.RAISE)

    def _edit_table(self) -> None:
        open_table_file(Path(self._status.table), self._complaint.emit)

    def _arrange(self) -> None:
        self._arranger = self._arranger or Arranger()
        self._arranger.present()

    def _quit(self) -> None:
        single.ask_to_close()
        self._remote.ask(Client.quit)
