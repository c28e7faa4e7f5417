"""A table, as the rest of jutsud sees it. Times are in seconds, names are canonical."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeVar, Union

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    Tag,
    WithJsonSchema,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from jutsud.table.keys import MODIFIERS
from jutsud.table.values import (
    ANY_CASE,
    Argument,
    Chord,
    Folder,
    Part,
    ProfileName,
    Seconds,
    Signs,
    Text,
    as_list,
    is_nothing,
    seconds_within,
)

# In a file a name is the key above a jutsu or profile; loading passes it down under this one.
NAME = "<name>"

_Name = Annotated[SkipJsonSchema[str], Field(validation_alias=NAME)]
_PressTime = Annotated[Seconds, seconds_within(0.001, 60)]
_Gap = Annotated[Seconds, seconds_within(0.1, 60)]
_Pixels = Annotated[int, Field(ge=-30_000, le=30_000)]
_Items = TypeVar("_Items", bound=tuple[Any, ...])


def _not_empty(items: _Items) -> _Items:
    if not items:
        raise ValueError("the list is empty; it needs at least one entry")
    return items


def _argv(value: object) -> object:
    if isinstance(value, str) and len(value.split()) > 1:
        raise ValueError("there is no shell; write a list, like [program, first argument]")
    argv = [value] if isinstance(value, str) else value
    if isinstance(argv, list) and argv[:1] == [""]:
        raise ValueError("the list must start with a program")
    return argv


class Key(Part):
    """Press a key or chord, and let go."""

    chord: Chord = Field(validation_alias="key", description="A key or chord, like ctrl+1")
    for_s: _PressTime | None = Field(
        default=None, validation_alias="for", description="How long, if not press_time"
    )


class Hold(Part):
    """Keep a key or chord down for as long as the last sign is held."""

    chord: Chord = Field(validation_alias="hold", description="Down while the last sign is held")


class Type(Part):
    """Write text, whatever the keyboard layout."""

    text: Text = Field(validation_alias="type", description="Text to write")


class Click(Part):
    """Click a mouse button."""

    button: Annotated[Literal["left", "right", "middle"], ANY_CASE] = Field(
        validation_alias="click", description="A mouse button"
    )
    for_s: _PressTime | None = Field(
        default=None, validation_alias="for", description="How long, if not press_time"
    )


class Scroll(Part):
    """Turn the mouse wheel."""

    notches: int = Field(
        validation_alias="scroll", ge=-1000, le=1000, description="Notches up; negative is down"
    )


class Move(Part):
    """Move the mouse from where it is."""

    by_px: Annotated[tuple[_Pixels, _Pixels], BeforeValidator(as_list)] = Field(
        validation_alias="move", description="[right, down], in pixels"
    )


class Wait(Part):
    """Wait before the next action."""

    for_s: Annotated[Seconds, seconds_within(0, 60)] = Field(
        validation_alias="wait", description="How long to wait"
    )


class Run(Part):
    """Start a program, with no shell."""

    argv: Annotated[
        tuple[Argument, ...],
        BeforeValidator(_argv, json_schema_input_type=list[Argument] | str),
        AfterValidator(_not_empty),
    ] = Field(validation_alias="run", description="[program, argument, ...]")


class Open(Part):
    """Open a link or file in its usual program."""

    target: Text = Field(validation_alias="open", description="A link or file")


class SwitchProfile(Part):
    """Choose a profile by hand."""

    name: ProfileName = Field(
        validation_alias="profile", description="A profile's name, or auto to follow the focus"
    )


class Pause(Part):
    """Pause or resume casting."""

    mode: Annotated[
        Literal["toggle", "on", "off"],
        ANY_CASE,
        WithJsonSchema({"anyOf": [{"enum": ["toggle", "on", "off"]}, {"type": "boolean"}]}),
        BeforeValidator(lambda word: {"true": "on", "false": "off"}.get(str(word).lower(), word)),
    ] = Field(validation_alias="pause", description="on pauses, off resumes")


Action = Key | Hold | Type | Click | Scroll | Move | Wait | Run | Open | SwitchProfile | Pause
ACTIONS: Mapping[str, type[Action]] = {
    "key": Key, "hold": Hold, "type": Type, "click": Click, "scroll": Scroll, "move": Move,
    "wait": Wait, "run": Run, "open": Open, "profile": SwitchProfile, "pause": Pause,
}  # fmt: skip


def _verb(action: object) -> str | None:
    if isinstance(action, dict):
        return next((word for word in action if word in ACTIONS), None)
    return next((word for word, kind in ACTIONS.items() if isinstance(action, kind)), None)


if TYPE_CHECKING:
    _TaggedAction = Action
else:
    _TAGGED = tuple(Annotated[kind, Tag(word)] for word, kind in ACTIONS.items())
    _TaggedAction = Annotated[Union[_TAGGED], Discriminator(_verb)]  # noqa: UP007


def _none_if_off(value: object) -> object:
    return None if is_nothing(value) or str(value).casefold() in ("none", "off", "false") else value


def _listed(actions: object) -> object:
    return [actions] if isinstance(actions, dict) else actions


class Jutsu(Part):
    """Signs, and what happens when they are made in this order."""

    name: _Name = ""
    signs: Annotated[Signs, AfterValidator(_not_empty)] = Field(description="The signs, in order")
    do: Annotated[
        tuple[_TaggedAction, ...],
        BeforeValidator(_listed, json_schema_input_type=list[_TaggedAction] | _TaggedAction),
        AfterValidator(_not_empty),
    ] = Field(description="The actions, in order")
    cooldown_s: Annotated[
        Seconds, seconds_within(0, 86_400), BeforeValidator(lambda time: _none_if_off(time) or 0)
    ] = Field(default=0.0, validation_alias="cooldown", description="Least time between two casts")
    max_gap_s: _Gap | None = Field(
        default=None, validation_alias="max_gap", description="In place of the setting"
    )

    @property
    def resumes(self) -> bool:
        """Whether it can end a pause, and so stays in force during one."""
        return any(isinstance(action, Pause) and action.mode != "on" for action in self.do)


def _section(value: object) -> object:
    return {} if is_nothing(value) else value


def _named(section: object) -> object:
    if not isinstance(section := _section(section), dict):
        return section
    parts = {name: _section(part) for name, part in section.items()}
    return {
        name: {**part, NAME: name} if isinstance(part, dict) else part
        for name, part in parts.items()
    }


def _hotkey(chord: Chord | None) -> Chord | None:
    if chord and all(key in MODIFIERS for key in chord):
        raise ValueError("modifiers alone are part of too many shortcuts; write it like ctrl+alt+j")
    return chord


def _share(value: object) -> object:
    if isinstance(value, str) and (percent := re.fullmatch(r"(\d{1,3}) ?%", value)):
        return int(percent[1]) / 100
    return value.replace(",", ".") if isinstance(value, str) else value


def _camera(value: object) -> object:
    if isinstance(value, int):
        return value
    if not isinstance(value, str) or not value.strip() or re.fullmatch(r"-\d+", value):
        raise ValueError("expected a camera's index (0 is the first), name or path")
    return int(value) if re.fullmatch(r"\d{1,4}", value) else value


class Settings(Part):
    """What holds for the whole table."""

    camera: Annotated[int | str, BeforeValidator(_camera)] = Field(
        default=0, description="Index, name or path"
    )
    max_gap_s: _Gap = Field(
        default=2.0, validation_alias="max_gap", description="Longest pause between two signs"
    )
    min_hold_s: Annotated[Seconds, seconds_within(0, 5)] = Field(
        default=0.2, validation_alias="min_hold", description="A sign shown for less is ignored"
    )
    confidence: Annotated[float, Field(gt=0, le=1), BeforeValidator(_share)] = Field(
        default=0.6, description="Least score of a sign"
    )
    recognizer: Annotated[Literal["lstm", "mlp", "combo"], ANY_CASE] = Field(
        default="lstm", description="What turns frames into signs"
    )
    models: Annotated[Folder | None, BeforeValidator(_none_if_off)] = Field(
        default=None, description="A folder of your own models, relative to this table"
    )
    mirrored: bool = Field(default=False, description="True if the camera flips its picture")
    press_time_s: _PressTime = Field(
        default=0.05, validation_alias="press_time", description="How long a key stays down"
    )
    pause_hotkey: Annotated[
        Chord | None, BeforeValidator(_none_if_off), AfterValidator(_hotkey)
    ] = Field(default=("ctrl", "alt", "j"), description="Pauses and resumes; none for no hotkey")
    overlay: bool = Field(default=True, description="Show the cast under way on screen")
    sounds: bool = Field(default=False, description="Play a sound for each sign and cast")


class When(Part):
    """The focused window that selects a profile. Both parts must match, if both are given."""

    app: Text | None = Field(default=None, description="The program's name, in any case")
    title: Text | None = Field(default=None, description="Part of the title, in any case")

    @model_validator(mode="after")
    def _names_a_window(self) -> Self:
        if self.app is None and self.title is None:
            raise ValueError("'when' needs an app or a title")
        return self


_Jutsus = Annotated[
    dict[str, Jutsu], BeforeValidator(_named, json_schema_input_type=dict[str, Jutsu] | None)
]


class Profile(Part):
    """Jutsus for one game or program."""

    name: _Name = ""
    when: Annotated[When | None, BeforeValidator(_none_if_off)] = Field(
        default=None, description="Without it, the profile is only chosen by hand"
    )
    jutsus: _Jutsus = Field(default={}, description="Active in this profile, by name")


class Table(Part):
    """A jutsud table: which hand signs do what."""

    settings: Annotated[
        Settings, BeforeValidator(_section, json_schema_input_type=Settings | None)
    ] = Field(default_factory=Settings)
    jutsus: _Jutsus = Field(default={}, description="Active in every profile, by name")
    profiles: Annotated[
        dict[str, Profile],
        BeforeValidator(_named, json_schema_input_type=dict[str, Profile | None] | None),
    ] = Field(default={}, description="By name; the first that matches the focus wins")

    def active(self, profile: str | None) -> tuple[Jutsu, ...]:
        """The jutsus in force. A profile's own replace those of the same name or signs."""
        own = {} if profile is None else self.profiles[profile].jutsus
        taken = {jutsu.signs for jutsu in own.values()}
        common = (j for j in self.jutsus.values() if j.name not in own and j.signs not in taken)
        return (*own.values(), *common)
