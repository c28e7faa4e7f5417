"""What a jutsu does, as a list of steps to edit: one card for each action."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import TypeVar

from pydantic import ValidationError
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from jutsud.table import model
from jutsud.table.fields import Fields
from jutsud.table.values import AUTO
from jutsud.ui.app.fields import Form, with_browse
from jutsud.ui.app.key_field import KeyField
from jutsud.ui.app.number_box import Number
from jutsud.ui.layouts import Part, box, clear_layout, column, row
from jutsud.ui.summary import STEERED
from jutsud.ui.widgets import Dropdown, button, label
from jutsud.ui.words import key_label, readable

# By the table's word for it: what a player calls it, and the value that a new one has.
KINDS: dict[str, tuple[str, object]] = {
    "key": ("Press a key", ""),
    "hold": ("Hold a key", ""),
    "toggle": ("Toggle a key", ""),
    "click": ("Click the mouse", "left"),
    "type": ("Type text", ""),
    "steer": ("Steer with your hand", "mouse"),
    "scroll": ("Scroll", "3"),
    "move": ("Move the mouse", ["100", "0"]),
    "wait": ("Wait", "200ms"),
    "run": ("Start a program", [""]),
    "open": ("Open a link or file", ""),
    "request": ("Call a webhook", ""),
    "profile": ("Switch game", AUTO),
    "pause": ("Pause jutsud", "toggle"),
}
_CHORD_KINDS = ("key", "hold", "toggle")
_HELP = {
    "hold": "Down for as long as you hold the last sign.",
    "toggle": "Down until you cast this jutsu again.",
    "steer": "Hold the last sign and move your hands. The next step waits until you let go.",
}
_BUTTONS = {
    name: key_label(name if name.startswith("mouse") else f"mouse_{name}")
    for name in ("left", "right", "middle", "mouse4", "mouse5")
}
_PAUSES = {"toggle": "Pause or resume", "on": "Pause", "off": "Resume"}
_METHODS = {None: "Automatic"} | {word: word for word in ("GET", "POST", "PUT", "PATCH", "DELETE")}

_Action = TypeVar("_Action", bound=model.Action)


def kind_of(step: Fields) -> str:
    return next(word for word in step if word in KINDS)


def is_unfinished(step: Fields) -> bool:
    value = step[kind_of(step)]
    return str(value[0] if isinstance(value, list) else value) == ""


def _read(kind: type[_Action], step: Fields) -> _Action | None:
    """Its main value as the model reads it, which knows every spelling."""
    word = kind_of(step)
    with suppress(ValidationError):
        return kind.model_validate({word: step[word]})  # type: ignore[return-value]
    return None


def _aside(text: str) -> QWidget:
    return label("aside", text, wrap=False)


def _controls(step: Fields, form: Form, profiles: Sequence[str]) -> list[Part]:
    """The lines of a step's card."""

    def press_time() -> tuple[Part, ...]:
        return _aside("for"), form.seconds("for", "How long to press", 60, 0.05, "a tap")

    match kind := kind_of(step):
        case "key":
            return [row(form.chord(kind, "Key"), None, *press_time())]
        case "hold" | "toggle":
            return [row(form.chord(kind, "Key"), None)]
        case "click":
            click = _read(model.Click, step)
            which = form.choice(kind, "Button", _BUTTONS, click and click.button)
            return [row(which, None, *press_time())]
        case "type":
            return [form.text(kind, "Text to type", "Good game!")]
        case "steer":
            steer = _read(model.Steer, step)
            outputs = {output: readable(words) for output, words in STEERED.items()}
            what = form.choice(kind, "What to steer", outputs, steer and steer.output)
            speed = form.number("speed", Number("Speed", 0.05, 20, 0.25), 1)
            return [row(what, None, _aside("speed"), speed)]
        case "scroll":
            notches = form.number(kind, Number("Notches", -1000, 1000, 1), 0)
            return [row(notches, _aside("notches up; minus is down"), None)]
        case "move":
            move = _read(model.Move, step)
            right, down = (Number(way, -30_000, 30_000, 10, "px") for way in ("Right", "Down"))
            form.pair(kind, move.by_px if move else (0, 0), right, down)
            return [row(_aside("right"), right, _aside("down"), down, None)]
        case "wait":
            return [row(form.seconds(kind, "How long to wait", 60, 0.1), None)]
        case "run":
            return list(form.command(kind))
        case "open":
            return [with_browse(form.text(kind, "Link or file", "https://…"))]
        case "request":
            written = str(step["method"]).upper() if "method" in step else None
            method = form.choice("method", "Method", _METHODS, written)
            timeout = form.seconds("timeout", "How long to wait for the answer", 60, 0.5, "usual")
            return [
                form.text(kind, "The webhook's link", "http://…"),
                form.json("json", "What to send"),
                form.headers("headers", "Headers"),
                row(method, None, _aside("wait"), timeout),
            ]
        case "profile":
            games = {AUTO: "Whichever has the focus"} | {name: readable(name) for name in profiles}
            same = (name for name in games if name.casefold() == str(step[kind]).casefold())
            return [row(form.choice(kind, "Game", games, next(same, AUTO)), None)]
        case _:
            pause = _read(model.Pause, step)
            return [row(form.choice(kind, "Pause or resume", _PAUSES, pause and pause.mode), None)]


class StepCards(QWidget):
    changed = Signal()
    rebuilt = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._steps: list[Fields] = []
        self._profiles: Sequence[str] = ()
        self._cards = column()
        self.cards: list[QWidget] = []
        self.add = button("+ &Add a step", lambda: None, "quiet")
        menu = QMenu(self)
        for kind, (words, _) in KINDS.items():
            menu.addAction(words, partial(self._append, kind))
        self.add.setMenu(menu)
        self.setLayout(column(self._cards, row(self.add, None), spacing=4))

    def show_steps(self, steps: list[Fields], profiles: Sequence[str]) -> None:
        """Edits change `steps` in place."""
        self._steps, self._profiles = steps, profiles
        self._build()

    def capture_key(self) -> None:
        """For the first step that lacks its key, or else the first that has one."""
        fields = sorted(self._key_fields(), key=lambda field: bool(field.chord))
        if fields:
            fields[0].capture()

    def _key_fields(self) -> list[KeyField]:
        return [field for card in self.cards for field in card.findChildren(KeyField)]

    def _build(self) -> None:
        clear_layout(self._cards)
        self.cards = [self._card(index, step) for index, step in enumerate(self._steps)]
        for card in self.cards:
            self._cards.addWidget(card)
            card.show()
        self.rebuilt.emit()

    def _card(self, index: int, step: Fields) -> QWidget:
        kind, number = kind_of(step), f"step {index + 1}"
        kinds = Dropdown(
            f"Kind of {number}", {word: text for word, (text, _) in KINDS.items()}, kind
        )
        kinds.chosen.connect(partial(self._change_kind, index))
        head = row(kinds, None, spacing=0)
        tools: list[tuple[str, str, bool, Callable[[], None]]] = [
            ("↑", f"Move {number} up", index > 0, partial(self._move, index, -1)),
            (
                "↓",
                f"Move {number} down",
                step is not self._steps[-1],
                partial(self._move, index, 1),
            ),
            ("✕", f"Remove {number}", True, partial(self._remove, index)),
        ]
        for symbol, name, is_possible, act in tools if len(self._steps) > 1 else ():
            head.addWidget(tool := button(symbol, act, "icon", name))
            tool.setEnabled(is_possible)
        lines = _controls(step, Form(step, self.changed.emit), self._profiles)
        if kind in _HELP:
            lines.append(label("small", _HELP[kind]))
        return box(column(head, *lines, margin=10), "card")

    def _restructured(self, focus_index: int, focus_name: str = "") -> None:
        self._build()
        card = self.cards[min(focus_index, len(self.cards) - 1)]
        tools = (tool for tool in card.findChildren(QPushButton) if tool.isEnabled())
        same = (tool for tool in tools if focus_name and tool.text() == focus_name)
        next(same, card.findChildren(Dropdown)[0]).setFocus()
        self.changed.emit()

    def _append(self, kind: str) -> None:
        self._steps.append({kind: deepcopy(KINDS[kind][1])})
        self._restructured(len(self._steps) - 1)
        self.focusNextChild()

    def _change_kind(self, index: int, kind: str) -> None:
        old = self._steps[index]
        if (old_kind := kind_of(old)) != kind:
            keeps_key = kind in _CHORD_KINDS and old_kind in _CHORD_KINDS
            self._steps[index] = {kind: old[old_kind] if keeps_key else deepcopy(KINDS[kind][1])}
            self._restructured(index)

    def _move(self, index: int, by: int) -> None:
        self._steps.insert(index + by, self._steps.pop(index))
        self._restructured(index + by, "↑" if by < 0 else "↓")

    def _remove(self, index: int) -> None:
        del self._steps[index]
        self._restructured(index)
