"""A list of jutsus, of which the chosen one is practised on a stage."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QListWidget

from jutsud.daemon.protocol import Event
from jutsud.ui.app.draft import JutsuKey
from jutsud.ui.app.table_link import Entry
from jutsud.ui.dojo.best_times import BestTimes
from jutsud.ui.dojo.card import CardFace
from jutsud.ui.dojo.practice import Practice
from jutsud.ui.dojo.stage import DojoStage
from jutsud.ui.widgets import set_up_list


class DrillList(QListWidget):
    began = Signal()

    def __init__(self, stage: DojoStage, when_empty: str, complain: Callable[[str], None]) -> None:
        super().__init__()
        set_up_list(self, "The jutsu to practise")
        self.entry: Entry | None = None
        self.practice: Practice | None = None
        self._stage = stage
        self._when_empty = when_empty
        self._best_times = BestTimes(complain)
        self._entries: Sequence[Entry] = ()
        self.currentRowChanged.connect(self.begin)
        self.itemClicked.connect(self.begin)  # the same one again starts it over

    def offer(self, entries: Sequence[Entry], title_of: Callable[[Entry], str]) -> None:
        """A run goes on unless its own jutsu has changed."""
        if entries != self._entries:
            self._entries = entries
            with QSignalBlocker(self):
                self.clear()
                self.addItems([title_of(entry) for entry in entries])
                self.setCurrentRow(0)
                if self.entry:
                    self.choose(self.entry.key)
        if self.entry not in entries:
            self.begin()

    def choose(self, key: JutsuKey) -> None:
        keys = [entry.key for entry in self._entries]
        if key in keys:
            self.setCurrentRow(keys.index(key))

    def begin(self) -> None:
        entry = self.entry = self._entries[self.currentRow()] if self.currentItem() else None
        if entry:
            self.practice = Practice(
                self._stage, self._best_times, entry.name, entry.signs, entry.do
            )
        else:
            self.practice = None
            self._stage.clear("", CardFace(name="No jutsus", text=self._when_empty))
        self.began.emit()

    def take(self, event: Event) -> None:
        self._stage.mirror.take(event)
        if self.practice:
            self.practice.take(event)
