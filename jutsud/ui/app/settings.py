"""The table's settings, the taught signs, and what jutsud needs of the system."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QWidget

from jutsud.daemon.client import Client
from jutsud.table.model import Settings
from jutsud.ui.app.fields import seconds_text
from jutsud.ui.app.key_field import KeyField
from jutsud.ui.app.learned import LearnedSigns
from jutsud.ui.app.number_box import Number, finish_typing
from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.app.system import LoginSwitch, Permissions
from jutsud.ui.arranger import Arranger
from jutsud.ui.layouts import column, order_tabs, row
from jutsud.ui.widgets import Dropdown, OnOffSwitch, button, captioned, card

_SAVE_DELAY_MS = 400  # a number is saved once it rests
_RECOGNIZERS = {"lstm": "By movement", "mlp": "Frame by frame", "combo": "Your combo model"}


class SettingsPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._unsaved: dict[str, object] = {}
        self._save_timer = QTimer(self, singleShot=True, interval=_SAVE_DELAY_MS)
        self._save_timer.timeout.connect(self._save)
        self._followers: list[Callable[[Settings], object]] = []
        self._arranger: Arranger | None = None
        self.learned = LearnedSigns(shell)
        self.learned.rebuilt.connect(lambda: order_tabs(self))
        self.login = LoginSwitch(shell)
        self.permissions = Permissions(shell)
        self.hotkey = KeyField("Pause hotkey", is_hotkey=True)
        self.hotkey.changed.connect(lambda text: self._set("pause_hotkey", text or "none"))
        self.recognizer = Dropdown("Read signs", _RECOGNIZERS)
        self.recognizer.chosen.connect(partial(self._set, "recognizer"))
        self._overlay = self._switch("overlay", "Show the overlay")
        left = column(self._playing(), self._system(), None, spacing=12)
        right = column(self._reading(), card("Your hands", self.learned), None, spacing=12)
        self.setLayout(row((left, 1), (right, 1), spacing=12, margin=MARGIN_PX))

    def _playing(self) -> QWidget:
        move = button("Move the overlay…", self._arrange)
        return card(
            "While you play",
            captioned("Show the overlay", row(move, self._overlay), "Your signs, over the game"),
            captioned("Sounds", self._switch("sounds", "Sounds"), "A note for each sign"),
            captioned("Pause hotkey", self.hotkey, "Works in any game"),
            self._seconds(
                "press_time", "Key press", "Longer if a game misses keys", 0.001, 60, 0.01
            ),
        )

    def _reading(self) -> QWidget:
        confidence = Number("Strictness", 1, 100, 5, "%")
        confidence.valueChanged.connect(lambda share: self._later("confidence", f"{share / 100:g}"))
        self._follow(confidence, lambda settings: settings.confidence * 100)
        return card(
            "Reading your signs",
            self._seconds(
                "max_gap", "Time between signs", "The longest pause allowed", 0.1, 60, 0.5
            ),
            self._seconds("min_hold", "Hold time", "A sign held for less is ignored", 0, 5, 0.1),
            captioned("Strictness", confidence, "Higher asks for cleaner signs"),
            captioned("Read signs", self.recognizer, "By movement is best for most"),
        )

    def _system(self) -> QWidget:
        return card(
            "On this computer",
            captioned("Start when I log in", self.login, "jutsud waits in the tray"),
            self.permissions,
            row(
                button("Open the file", self.shell.open_table_file, name="Open the table's file"),
                button("Set up again", partial(self.shell.go, "welcome")),
                button("Quit jutsud", self._quit),
                None,
            ),
        )

    def enter(self) -> None:
        self.login.refresh()
        self.permissions.refresh()
        self._overlay.setFocus()

    def leave(self) -> None:
        finish_typing(self)
        self._save()

    def show_table(self) -> None:
        settings = self.shell.table.now.table.settings
        if not self._unsaved:
            for follow in self._followers:
                follow(settings)
        self.hotkey.show_chord(settings.pause_hotkey or ())
        usable = {k: words for k, words in _RECOGNIZERS.items() if k != "combo" or settings.models}
        self.recognizer.offer(usable, settings.recognizer)
        self.learned.show_table()

    def _switch(self, setting: str, name: str) -> OnOffSwitch:
        switch = OnOffSwitch(name, partial(self._set, setting))
        self._followers.append(lambda settings: switch.setChecked(getattr(settings, setting)))
        return switch

    def _seconds(
        self, setting: str, name: str, help_text: str, least_s: float, most_s: float, step_s: float
    ) -> QHBoxLayout:
        control = Number(name, least_s, most_s, step_s, "s")
        control.valueChanged.connect(lambda seconds: self._later(setting, seconds_text(seconds)))
        self._follow(control, lambda settings: getattr(settings, f"{setting}_s"))
        return captioned(name, control, help_text)

    def _follow(self, control: Number, value_of: Callable[[Settings], float]) -> None:
        self._followers.append(lambda settings: control.show_value(value_of(settings)))

    def _later(self, setting: str, value: object) -> None:
        self._unsaved[setting] = value
        self._save_timer.start()

    def _set(self, setting: str, value: object) -> None:
        self._unsaved[setting] = value
        self._save()

    def _save(self) -> None:
        unsaved, self._unsaved = self._unsaved, {}
        if unsaved:
            self.shell.table.set_settings(**unsaved)

    def _arrange(self) -> None:
        self._arranger = self._arranger or Arranger()
        self._arranger.present()

    def _quit(self) -> None:
        self.shell.daemon.remote.ask(Client.quit)
        self.window().close()
