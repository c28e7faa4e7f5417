"""What a jutsu can do: a class for each word under `do`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Literal, Union

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    Tag,
    WithJsonSchema,
)

from jutsud.table.chords import key_name
from jutsud.table.keys import MOUSE_BUTTONS
from jutsud.table.values import (
    ANY_CASE,
    Argument,
    Chord,
    PressTime,
    ProfileName,
    Seconds,
    TablePart,
    Text,
    as_list,
    decimal_point,
    not_empty,
    seconds_within,
)
from jutsud.table.webhook import Headers, JsonText, Link

_Pixels = Annotated[int, Field(ge=-30_000, le=30_000)]


def _argv(value: object) -> object:
    if isinstance(value, str) and len(value.split()) > 1:
        raise ValueError("there is no shell; write a list, like [program, first argument]")
    argv = [value] if isinstance(value, str) else value
    if isinstance(argv, list) and argv[:1] == [""]:
        raise ValueError("the list must start with a program")
    return argv


class Key(TablePart):
    """Press a key or chord, and let go."""

    chord: Chord = Field(validation_alias="key", description="A key or chord, like ctrl+1")
    for_s: PressTime | None = Field(
        default=None, validation_alias="for", description="How long, if not press_time"
    )


class Hold(TablePart):
    """Keep a key or chord down for as long as the last sign is held."""

    chord: Chord = Field(validation_alias="hold", description="Down while the last sign is held")


class Toggle(TablePart):
    """Keep a key or chord down until the next cast of the jutsu."""

    chord: Chord = Field(validation_alias="toggle", description="Down until it is cast again")


class Type(TablePart):
    """Write text, whatever the keyboard layout."""

    text: Text = Field(validation_alias="type", description="Text to write")


def _button(word: object) -> object:
    """`left`, or any name that the button has in a chord."""
    if not isinstance(word, str) or word.isdigit():  # games and X11 number them differently
        return word
    for spelling in (word.strip(), f"mouse_{word.strip()}"):
        with suppress(ValueError):
            if (name := key_name(spelling)) in MOUSE_BUTTONS:
                return name.removeprefix("mouse_")
    return word


class Click(TablePart):
    """Click a mouse button."""

    button: Annotated[
        Literal["left", "right", "middle", "mouse4", "mouse5"], BeforeValidator(_button)
    ] = Field(validation_alias="click", description="A mouse button")
    for_s: PressTime | None = Field(
        default=None, validation_alias="for", description="How long, if not press_time"
    )

    @property
    def chord(self) -> Chord:
        return (self.button if self.button in MOUSE_BUTTONS else f"mouse_{self.button}",)


class Scroll(TablePart):
    """Turn the mouse wheel."""

    notches: int = Field(
        validation_alias="scroll", ge=-1000, le=1000, description="Notches up; negative is down"
    )


class Move(TablePart):
    """Move the mouse from where it is."""

    by_px: Annotated[tuple[_Pixels, _Pixels], BeforeValidator(as_list)] = Field(
        validation_alias="move", description="[right, down], in pixels"
    )


SteerOutput = Literal["mouse", "pointer", "left_stick", "right_stick", "scroll"]


def _underscored(word: object) -> object:
    return re.sub(r"[ -]", "_", word) if isinstance(word, str) else word


class Steer(TablePart):
    """Follow the hand while the last sign is held. The next action waits until it is let go."""

    output: Annotated[SteerOutput, BeforeValidator(_underscored), ANY_CASE] = Field(
        validation_alias="steer", description="What the hand's movement drives"
    )
    speed: Annotated[float, Field(ge=0.05, le=20), BeforeValidator(decimal_point)] = Field(
        default=1.0, description="2 goes twice as far for the same movement"
    )


class Wait(TablePart):
    """Wait before the next action."""

    for_s: Annotated[Seconds, seconds_within(0, 60)] = Field(
        validation_alias="wait", description="How long to wait"
    )


class Run(TablePart):
    """Start a program, with no shell."""

    argv: Annotated[
        tuple[Argument, ...],
        BeforeValidator(_argv, json_schema_input_type=list[Argument] | str),
        AfterValidator(not_empty),
    ] = Field(validation_alias="run", description="[program, argument, ...]")


class Open(TablePart):
    """Open a link or file in its usual program."""

    target: Text = Field(validation_alias="open", description="A link or file")


class Request(TablePart):
    """Call a webhook."""

    url: Link = Field(validation_alias="request", repr=False, description="An http or https link")
    body: JsonText = Field(
        default=None, validation_alias="json", repr=False, description="Sent as JSON"
    )
    headers: Headers = Field(default=(), repr=False, description="Names and values")
    method: Annotated[
        Literal["GET", "POST", "PUT", "PATCH", "DELETE"] | None,
        BeforeValidator(lambda word: word.upper() if isinstance(word, str) else word),
    ] = Field(default=None, description="Without it, POST if there is json, else GET")
    timeout_s: Annotated[Seconds, seconds_within(0.1, 60)] = Field(
        default=5.0, validation_alias="timeout", description="How long to wait for the answer"
    )

    @property
    def http_method(self) -> str:
        return self.method or ("GET" if self.body is None else "POST")


class SwitchProfile(TablePart):
    """Choose a profile by hand."""

    name: ProfileName = Field(
        validation_alias="profile", description="A profile's name, or auto to follow the focus"
    )


class Pause(TablePart):
    """Pause or resume casting."""

    mode: Annotated[
        Literal["toggle", "on", "off"],
        ANY_CASE,
        WithJsonSchema({"anyOf": [{"enum": ["toggle", "on", "off"]}, {"type": "boolean"}]}),
        BeforeValidator(lambda word: {"true": "on", "false": "off"}.get(str(word).lower(), word)),
    ] = Field(validation_alias="pause", description="on pauses, off resumes")


Action = (
    Key | Hold | Toggle | Type | Click | Scroll | Move | Steer
    | Wait | Run | Open | Request | SwitchProfile | Pause
)  # fmt: skip
ACTIONS: Mapping[str, type[Action]] = {
    "key": Key, "hold": Hold, "toggle": Toggle, "type": Type, "click": Click, "scroll": Scroll,
    "move": Move, "steer": Steer, "wait": Wait, "run": Run, "open": Open, "request": Request,
    "profile": SwitchProfile, "pause": Pause,
}  # fmt: skip


def _verb(action: object) -> str | None:
    if isinstance(action, dict):
        return next((word for word in action if word in ACTIONS), None)
    return next((word for word, kind in ACTIONS.items() if isinstance(action, kind)), None)


if TYPE_CHECKING:
    TaggedAction = Action
else:
    _TAGGED = tuple(Annotated[kind, Tag(word)] for word, kind in ACTIONS.items())
    TaggedAction = Annotated[Union[_TAGGED], Discriminator(_verb)]  # noqa: UP007
