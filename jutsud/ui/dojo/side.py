"""The dojo's left column: the jutsus to pick from, and the ways to start a lesson."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListWidget, QVBoxLayout, QWidget

from jutsud.table.model import Jutsu, Table
from jutsud.ui.theme import spoken
from jutsud.ui.window import button, label


class Side(QWidget):
    picked = Signal()
    calibrate_asked = Signal()
    calibrate_sign_asked = Signal()
    teach_asked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(214)
        self._jutsus: list[Jutsu] = []
        self.list = QListWidget()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self.picked)
        self.list.itemClicked.connect(self.picked)  # the same one again starts it over
        self.name = QLineEdit(placeholderText="New sign's name")
        self.name.returnPressed.connect(self._teach)
        self.calibrate = button("Calibrate", self.calibrate_asked.emit, "main")
        self.calibrate_sign = button("Calibrate this sign", self.calibrate_sign_asked.emit)

        teaching = QHBoxLayout()
        teaching.addWidget(self.name)
        teaching.addWidget(button("Teach", self._teach))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(label("title", "Dojo"))
        layout.addWidget(self.list, 1)
        layout.addWidget(self.calibrate)
        layout.addWidget(self.calibrate_sign)
        layout.addLayout(teaching)
        layout.addWidget(label("aside", "No key is pressed while the dojo is open."))

    @property
    def jutsu(self) -> Jutsu | None:
        return self._jutsus[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def offer(self, table: Table) -> None:
        """Every profile's jutsus too: no game has the focus while the dojo does."""
        named = [(spoken(jutsu.name), jutsu) for jutsu in table.jutsus.values()]
        for profile in table.profiles.values():
            named += [(f"{spoken(j.name)} ({profile.name})", j) for j in profile.jutsus.values()]
        texts = [text for text, _ in named]
        current = self.list.currentItem().text() if self.jutsu else None
        self.list.blockSignals(True)
        self.list.clear()
        self._jutsus = [jutsu for _, jutsu in named]
        self.list.addItems(texts)
        self.list.setCurrentRow(texts.index(current) if current in texts else 0)
        self.list.blockSignals(False)

    def _teach(self) -> None:
        self.teach_asked.emit(self.name.text())
