"""The last casts and misses, each miss with its reason and a way to mend it."""

import time
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from jutsud.daemon.protocol import Event, JutsuCast, JutsuMissed, Recent
from jutsud.signs import HELD_SIGNS
from jutsud.ui import brush, theme
from jutsud.ui.app.history import Attempt
from jutsud.ui.app.jutsus import open_jutsu
from jutsud.ui.app.page import MARGIN_PX, Page, Shell
from jutsud.ui.app.sign_lists import draw_disc
from jutsud.ui.app.table_link import Entry
from jutsud.ui.layouts import box, column, order_tabs, row, scrolling
from jutsud.ui.summary import describe
from jutsud.ui.widgets import button, label, literal
from jutsud.ui.words import readable, sentence

_DISC_PX = 48


class _Disc(QWidget):
    def __init__(self, sign: str, is_cast: bool) -> None:
        super().__init__()
        self.setFixedSize(_DISC_PX + 4, _DISC_PX + 4)
        self._sign = sign
        self._rim = theme.CHAKRA if is_cast else theme.EMBER

    def paintEvent(self, _: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            draw_disc(painter, QPointF(self.rect().center()), _DISC_PX, self._sign, self._rim)


class RecentPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.tally = label("aside", wrap=False)
        self._rows = column(spacing=4)
        self._made: dict[tuple[Attempt, Entry | None], QWidget] = {}
        self._nothing = label("message", "Nothing yet. Your casts and near misses will show here.")
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._area = scrolling(box(column(self._rows, None)))
        heading = row(label("title", "Recent", wrap=False), None, self.tally)
        parts = (heading, (self._area, 1), (self._nothing, 1))
        self.setLayout(column(*parts, margin=MARGIN_PX))

    def take(self, event: Event) -> None:
        if isinstance(event, JutsuCast | JutsuMissed | Recent):
            self.show_table()

    def show_table(self) -> None:
        attempts = self.shell.history.attempts
        missed = sum(attempt.miss is not None for attempt in attempts)
        self.tally.setText(f"{len(attempts) - missed} cast, {missed} missed" if attempts else "")
        self._nothing.setVisible(not attempts)
        self._area.setVisible(bool(attempts))
        status = self.shell.daemon.status
        in_force = status.profile if status else None
        # Of two jutsus with one name, that of the profile in force is the likelier.
        entries = sorted(self.shell.table.now.entries, key=lambda entry: entry.profile == in_force)
        by_name = {entry.name: entry for entry in entries}
        # A row that stays is not made again: this may run behind a game, at each cast.
        wanted = [(attempt, by_name.get(attempt.jutsu)) for attempt in reversed(attempts)]
        for gone in self._made.keys() - wanted:
            self._rows.removeWidget(self._made[gone])
            self._made.pop(gone).deleteLater()
        for index, key in enumerate(dict.fromkeys(wanted)):
            if key not in self._made:
                self._made[key] = self._row(*key)
                self._rows.insertWidget(index, self._made[key])
        order_tabs(self)

    def _row(self, attempt: Attempt, entry: Entry | None) -> QWidget:
        shell, name, is_cast = self.shell, readable(attempt.jutsu), attempt.miss is None
        if not is_cast:
            reason = attempt.text.removeprefix(f"{attempt.jutsu}: ")
            outcome = label("problem", f"Missed. {sentence(reason)}")
        elif attempt.performed:
            outcome = label("good", f"Cast. {describe(entry.do) if entry else ''}")
        else:
            outcome = label("aside", "Cast in practice: nothing was pressed.")
        title = label("heading", name)
        for words in (title, outcome):
            words.setMinimumWidth(1)
        line = row(
            _Disc(attempt.wanted or (entry.signs[-1] if entry else attempt.jutsu), is_cast),
            (column(title, outcome, spacing=0), 1),
            spacing=12,
            margin=7,
        )
        if entry and not is_cast:
            line.addWidget(
                button("Practise", partial(shell.practise, entry.key), name=f"Practise {name}")
            )
            is_held = attempt.wanted in (*HELD_SIGNS, *shell.table.now.taught)
            if attempt.miss == "wrong_sign" and attempt.wanted and is_held:
                calibrate = partial(shell.calibrate, [attempt.wanted])
                line.addWidget(button(literal(f"Calibrate {readable(attempt.wanted)}"), calibrate))
            elif attempt.miss == "profile" and entry.profile:
                line.addWidget(button("See the game", partial(shell.show_game, entry.profile)))
            else:
                line.addWidget(
                    button("Edit", partial(open_jutsu, shell, entry), name=f"Edit {name}")
                )
        line.addWidget(label("small", time.strftime("%H:%M:%S", time.localtime(attempt.at)), False))
        line.addSpacing(4)
        return box(line, "card")
