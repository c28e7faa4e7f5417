"""Controls that each change one field of a jutsu or action, and leave the rest as written."""

import json
import os
import shlex
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QLineEdit, QPlainTextEdit, QWidget

from jutsud.table.fields import Fields
from jutsud.table.values import parse_seconds
from jutsud.ui.app.key_field import KeyField, chord_of
from jutsud.ui.app.number_box import Number
from jutsud.ui.layouts import row
from jutsud.ui.widgets import Dropdown, button, text_box
from jutsud.ui.words import duration


def seconds_text(seconds: float) -> str:
    return duration(seconds).replace(" ", "")


def _number(value: object, usual: float) -> float:
    with suppress(ValueError):
        return float(str(value).replace(",", "."))
    return usual


def split_arguments(line: str) -> list[str]:
    """At spaces outside double quotes. A backslash is a part of a path, not an escape."""
    lexer = shlex.shlex(line + '"' * (line.count('"') % 2), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape, lexer.quotes = True, "", "", '"'
    return list(lexer)


class Form:
    """Makes controls for `fields`. An optional field that is emptied is removed."""

    def __init__(self, fields: Fields, changed: Callable[[], None]) -> None:
        self._fields = fields
        self._changed = changed

    def put(self, key: str, value: object) -> None:
        if value is None:
            self._fields.pop(key, None)
        else:
            self._fields[key] = value
        self._changed()

    def chord(self, key: str, name: str) -> KeyField:
        control = KeyField(name, chord_of(self._fields[key]))
        control.changed.connect(lambda text: self.put(key, text))
        return control

    def choice(self, key: str, name: str, options: Mapping[Any, str], value: object) -> Dropdown:
        control = Dropdown(name, options, value)
        control.chosen.connect(lambda chosen: self.put(key, chosen))
        return control

    def seconds(self, key: str, name: str, most_s: float, step_s: float, unset: str = "") -> Number:
        control = Number(name, 0, most_s, step_s, "s", unset)
        with suppress(ValueError):
            control.setValue(parse_seconds(str(self._fields.get(key))))
        control.valueChanged.connect(
            lambda seconds: self.put(key, seconds_text(seconds) if seconds or not unset else None)
        )
        return control

    def number(self, key: str, control: Number, usual: float) -> Number:
        control.setValue(_number(self._fields.get(key), usual))
        control.valueChanged.connect(lambda value: self.put(key, f"{value:g}"))
        return control

    def pair(self, key: str, values: tuple[float, float], *controls: Number) -> None:
        for control, value in zip(controls, values, strict=True):
            control.setValue(value)
            control.valueChanged.connect(
                lambda: self.put(key, [f"{each.value():g}" for each in controls])
            )

    def text(self, key: str, name: str, hint: str = "", is_optional: bool = False) -> QLineEdit:
        control = text_box(name, hint, str(self._fields.get(key) or ""))
        control.textChanged.connect(
            lambda text: self.put(key, text or (None if is_optional else ""))
        )
        return control

    def file(self, key: str, name: str, kinds: str, folder: Path) -> QHBoxLayout:
        """One in the table's folder is named from there, so that the two can move together."""
        control = self.text(key, name, "None", is_optional=True)
        return with_browse(control, kinds, folder)

    def command(self, key: str) -> tuple[QHBoxLayout, QLineEdit]:
        written = self._fields[key]
        first, *rest = map(str, written if isinstance(written, list) and written else [written])
        line = " ".join(word if word and " " not in word else f'"{word}"' for word in rest)
        program = text_box("Program", "The program", first)
        arguments = text_box("Arguments", "Arguments, if any", line)

        def put() -> None:
            is_as_written = arguments.text() == line
            words = rest if is_as_written else split_arguments(arguments.text())
            self.put(key, [program.text(), *words])

        program.textChanged.connect(put)
        arguments.textChanged.connect(put)
        return with_browse(program), arguments

    def json(self, key: str, name: str) -> QLineEdit:
        written = self._fields.get(key)
        shown = "" if written is None else json.dumps(written, ensure_ascii=False)
        control = text_box(name, 'JSON to send, like {"colour": "red"}', shown)

        def put(text: str) -> None:
            try:
                self.put(key, json.loads(text))
            except (ValueError, RecursionError):
                self.put(key, text.strip() or None)  # the table's check refuses it

        control.textChanged.connect(put)
        return control

    def headers(self, key: str, name: str) -> QWidget:
        written = self._fields.get(key)
        pairs = written.items() if isinstance(written, dict) else ()
        control = QPlainTextEdit("\n".join(f"{header}: {value}" for header, value in pairs))
        control.setPlaceholderText("Headers, one a line, like X-Token: abc")
        control.setAccessibleName(name)
        control.setTabChangesFocus(True)
        control.setFixedHeight(58)

        def put() -> None:
            lines = (line.partition(":") for line in control.toPlainText().splitlines())
            found = {header.strip(): value.strip() for header, _, value in lines if header.strip()}
            self.put(key, found or None)

        control.textChanged.connect(put)
        return control


def with_browse(control: QLineEdit, kinds: str = "", folder: Path | None = None) -> QHBoxLayout:
    def browse() -> None:
        name = control.accessibleName()
        chosen, _ = QFileDialog.getOpenFileName(control, name, str(folder or Path.home()), kinds)
        if chosen:
            path = Path(chosen)
            is_beside = folder is not None and path.is_relative_to(folder)
            control.setText(os.path.relpath(path, folder) if is_beside else str(path))

    name = f"{control.accessibleName()}: choose a file"
    return row((control, 1), button("Browse…", browse, "quiet", name), spacing=2)
