"""A jutsu's times, sound and picture, folded away until they are wanted."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from jutsud.table.fields import Fields
from jutsud.ui.app.fields import Form
from jutsud.ui.layouts import box, clear_layout, column, row
from jutsud.ui.widgets import button, captioned, label

# By the table's word: its name, its help, the most and the step in seconds, and the word for unset.
_TIMES = {
    "cooldown": ("Cooldown", "Least time between two casts", 86_400, 0.5, "none"),
    "repeat": ("Repeat every", "While you hold the last sign", 60, 0.05, "never"),
    "min_hold": ("Hold time", "How long each sign has to be held", 5, 0.1, "usual"),
    "max_gap": ("Time between signs", "The longest pause allowed", 60, 0.5, "usual"),
}
_FILE_KINDS = {
    "sound": "Sounds (*.wav *.mp3 *.ogg *.flac)",
    "picture": "Pictures (*.png *.jpg *.jpeg *.gif *.webp *.bmp)",
}


class JutsuOptions(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._fields: Fields = {}
        self._lines = column(spacing=10, margin=10)
        self._card = box(self._lines, "card")
        self._more = button("", lambda: self._unfold(self._card.isHidden()), "quiet")
        self.setLayout(column(row(self._more, None), self._card, spacing=4))

    def show_fields(self, fields: Fields, table_folder: Path) -> None:
        """Edits change `fields` in place."""
        self._fields = fields
        form = Form(fields, self.changed.emit)
        clear_layout(self._lines)
        for key, (name, help_text, most_s, step_s, unset) in _TIMES.items():
            control = form.seconds(key, name, most_s, step_s, unset)
            self._lines.addLayout(captioned(name, control, help_text))
        for key, kinds in _FILE_KINDS.items():
            caption = label("", key.title())
            caption.setFixedWidth(64)
            self._lines.addLayout(
                row(caption, (form.file(key, key.title(), kinds, table_folder), 1))
            )

    def unfold_if_any_is_set(self) -> None:
        self._unfold(any(key in self._fields for key in (*_TIMES, *_FILE_KINDS)))

    def _unfold(self, is_unfolded: bool) -> None:
        self._card.setVisible(is_unfolded)
        self._more.setText("Fewer &options" if is_unfolded else "More &options…")
