"""The dojo: pick a jutsu and practise it, or start a lesson."""

from jutsud.daemon.client import Client
from jutsud.daemon.protocol import Event
from jutsud.learn import store
from jutsud.signs import SWIPES
from jutsud.ui.app.draft import JutsuKey
from jutsud.ui.app.live import show_state
from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.app.sign_name import ask_sign_name
from jutsud.ui.app.table_link import Entry
from jutsud.ui.dojo.best_times import BestTimes
from jutsud.ui.dojo.card import CardFace
from jutsud.ui.dojo.practice import Practice
from jutsud.ui.dojo.stage import DojoStage
from jutsud.ui.layouts import box, column, row
from jutsud.ui.widgets import Banner, button, list_box, restyle


class DojoPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._entries: list[Entry] = []
        self._entry: Entry | None = None
        self._practice: Practice | None = None
        self._best_times = BestTimes(shell.say)
        self.list = list_box("The jutsu to practise")
        self.stage = DojoStage()
        self.banner = Banner()
        self.calibrate = button("&Calibrate", shell.calibrate)
        self.calibrate.setToolTip("About a minute. It helps jutsud read your hands.")
        self.calibrate_sign = button("Calibrate this &sign", self._calibrate_sign)
        self.teach = button("&Teach a sign", self._teach)
        side = column((self.list, 1), self.calibrate, self.calibrate_sign, self.teach, spacing=6)
        right = column(self.banner, (self.stage, 1), spacing=4)
        self.setLayout(row(box(side, width_px=200), (right, 1), spacing=18, margin=MARGIN_PX))
        self.list.currentRowChanged.connect(self._begin)
        self.list.itemClicked.connect(self._begin)  # the same one again starts it over

    @property
    def wants_pictures(self) -> bool:
        return self.shell.is_listening

    @property
    def drill(self) -> JutsuKey | None:
        return self._entry.key if self._entry and self.shell.is_listening else None

    def choose(self, key: JutsuKey) -> None:
        keys = [entry.key for entry in self._entries]
        if key in keys:
            self.list.setCurrentRow(keys.index(key))

    def enter(self) -> None:
        restyle(self.calibrate, "" if store.kept_signs() else "main")
        self.list.setFocus()
        self._begin()

    def leave(self) -> None:
        self.stage.mirror.blank("")

    def show_table(self) -> None:
        """Every profile's jutsus too: no game has the focus while the dojo does."""
        entries = [entry for entry in self.shell.table.now.entries if entry.do]
        if entries == self._entries and entries:
            return
        self._entries, keys = entries, [entry.key for entry in entries]
        current = self._entry.key if self._entry else None
        self.list.blockSignals(True)
        self.list.clear()
        self.list.addItems([entry.title for entry in entries])
        self.list.setCurrentRow(keys.index(current) if current in keys else 0)
        self.list.blockSignals(False)
        if self._entry is None or self._entry not in entries:
            self._begin()

    def show_status(self) -> None:
        show_state(self.stage.mirror, self.shell)
        status = self.shell.daemon.status
        resume = {"Resume": lambda: self.shell.daemon.remote.ask(Client.resume)}
        is_paused = status is not None and status.state == "paused"
        self.banner.tell("jutsud is paused, and the camera is off." if is_paused else "", resume)

    def take(self, event: Event) -> None:
        if self.shell.is_listening:  # or the events are a game's
            self.stage.mirror.take(event)
            if self._practice:
                self._practice.take(event)

    def _begin(self) -> None:
        index = self.list.currentRow()
        entry = self._entry = self._entries[index] if index >= 0 else None
        self._practice = None
        if entry:
            self._practice = Practice(
                self.stage, self._best_times, entry.name, entry.signs, entry.do
            )
        elif self.shell.table.now.path:
            self.stage.clear("", CardFace(name="No jutsus", text="Make one on the Jutsus page."))
        self.calibrate_sign.setEnabled(entry is not None)
        self.needs_changed.emit()

    def _calibrate_sign(self) -> None:
        assert self._practice
        if (sign := self._practice.drill.next_sign) in SWIPES:
            self.shell.say("A swipe is a movement, and needs no calibration.")
        else:
            self.shell.calibrate([sign])

    def _teach(self) -> None:
        if name := ask_sign_name(self, self.shell.table.now.taught):
            self.shell.teach(name)
