"""The dojo: pick a jutsu and practise it, or start a lesson."""

from jutsud.daemon.client import Client
from jutsud.daemon.protocol import Event
from jutsud.learn import store
from jutsud.signs import SWIPES
from jutsud.ui.app.draft import JutsuKey
from jutsud.ui.app.drill_list import DrillList
from jutsud.ui.app.live import show_state
from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.dojo.stage import DojoStage
from jutsud.ui.layouts import box, column, row
from jutsud.ui.widgets import Banner, button, restyle


class DojoPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.stage = DojoStage()
        self.list = DrillList(self.stage, "Make one on the Jutsus page.", shell.say)
        self.banner = Banner()
        self.calibrate = button("&Calibrate", shell.calibrate)
        self.calibrate.setToolTip("About a minute. It helps jutsud read your hands.")
        self.calibrate_sign = button("Calibrate this &sign", self._calibrate_sign)
        self.teach = button("&Teach a sign", self.shell.teach)
        side = column((self.list, 1), self.calibrate, self.calibrate_sign, self.teach, spacing=6)
        right = column(self.banner, (self.stage, 1), spacing=4)
        self.setLayout(row(box(side, width_px=200), (right, 1), spacing=18, margin=MARGIN_PX))
        self.list.began.connect(self._began)

    @property
    def wants_pictures(self) -> bool:
        return self.shell.is_listening

    @property
    def drill(self) -> JutsuKey | None:
        return self.list.entry.key if self.list.entry and self.shell.is_listening else None

    def enter(self) -> None:
        restyle(self.calibrate, "" if store.kept_signs() else "main")
        self.list.setFocus()
        if self.list.entry:
            self.list.begin()

    def leave(self) -> None:
        self.stage.mirror.blank("")

    def show_table(self) -> None:
        """Every profile's jutsus too: no game has the focus while the dojo does."""
        if (now := self.shell.table.now).path:
            self.list.offer([entry for entry in now.entries if entry.do], lambda entry: entry.title)

    def show_status(self) -> None:
        show_state(self.stage.mirror, self.shell)
        status = self.shell.daemon.status
        resume = {"Resume": lambda: self.shell.daemon.remote.ask(Client.resume)}
        is_paused = status is not None and status.state == "paused"
        self.banner.tell("jutsud is paused, and the camera is off." if is_paused else "", resume)

    def take(self, event: Event) -> None:
        if self.shell.is_listening:  # or the events are a game's
            self.list.take(event)

    def _began(self) -> None:
        self.calibrate_sign.setEnabled(self.list.entry is not None)
        self.needs_changed.emit()

    def _calibrate_sign(self) -> None:
        if self.list.practice is None:  # the table has not been read yet
            return
        if (sign := self.list.practice.drill.next_sign) in SWIPES:
            self.shell.say("A swipe is a movement, and needs no calibration.")
        else:
            self.shell.calibrate([sign])
