"""A table, as the rest of jutsud sees it. Times are in seconds, names are canonical."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeVar, Union

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    PrivateAttr,
    Tag,
    WithJsonSchema,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from jutsud.table.chords import key_name
from jutsud.table.keys import MODIFIERS, MOUSE_BUTTONS, PAD_CONTROLS
from jutsud.table.spelling import quoted
from jutsud.table.values import (
    ANY_CASE,
    AUTO,
    Argument,
    Chord,
    File,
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
from jutsud.table.webhook import Headers, JsonText, Link

# In a file a name is the key above a jutsu or profile; loading passes it down under this one.
NAME = "<name>"

_Name = Annotated[SkipJsonSchema[str], Field(validation_alias=NAME)]
_PressTime = Annotated[Seconds, seconds_within(0.001, 60)]
_Gap = Annotated[Seconds, seconds_within(0.1, 60)]
_HoldTime = Annotated[Seconds, seconds_within(0, 5)]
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


class Toggle(Part):
    """Keep a key or chord down until the next cast of the jutsu."""

    chord: Chord = Field(validation_alias="toggle", description="Down until it is cast again")


class Type(Part):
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


class Click(Part):
    """Click a mouse button."""

    button: Annotated[
        Literal["left", "right", "middle", "mouse4", "mouse5"], BeforeValidator(_button)
    ] = Field(validation_alias="click", description="A mouse button")
    for_s: _PressTime | None = Field(
        default=None, validation_alias="for", description="How long, if not press_time"
    )

    @property
    def chord(self) -> Chord:
        return (self.button if self.button in MOUSE_BUTTONS else f"mouse_{self.button}",)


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


SteerOutput = Literal["mouse", "pointer", "left_stick", "right_stick", "scroll"]


def _decimal(value: object) -> object:
    return value.replace(",", ".") if isinstance(value, str) else value


def _underscored(word: object) -> object:
    return re.sub(r"[ -]", "_", word) if isinstance(word, str) else word


class Steer(Part):
    """Follow the hand while the last sign is held. The next action waits until it is let go."""

    output: Annotated[SteerOutput, BeforeValidator(_underscored), ANY_CASE] = Field(
        validation_alias="steer", description="What the hand's movement drives"
    )
    speed: Annotated[float, Field(ge=0.05, le=20), BeforeValidator(_decimal)] = Field(
        default=1.0, description="2 goes twice as far for the same movement"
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


class Request(Part):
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
    min_hold_s: _HoldTime | None = Field(
        default=None, validation_alias="min_hold", description="In place of the setting"
    )
    repeat_s: Annotated[
        Annotated[Seconds, seconds_within(0.02, 60)] | None, BeforeValidator(_none_if_off)
    ] = Field(
        default=None,
        validation_alias="repeat",
        description="Do it again this often, while the last sign is held",
    )
    sound: Annotated[File | None, BeforeValidator(_none_if_off)] = Field(
        default=None, description="A sound to play, relative to this table"
    )
    picture: Annotated[File | None, BeforeValidator(_none_if_off)] = Field(
        default=None, description="A picture for the overlay, relative to this table"
    )

    @property
    def uses_pad(self) -> bool:
        return any(
            action.output.endswith("_stick")
            if isinstance(action, Steer)
            else isinstance(action, Key | Hold | Toggle)
            and any(key in PAD_CONTROLS for key in action.chord)
            for action in self.do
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
    if chord and any(key in MOUSE_BUTTONS + PAD_CONTROLS for key in chord):
        raise ValueError("only the keyboard's keys can pause; write it like ctrl+alt+j")
    return chord


def _share(value: object) -> object:
    if isinstance(value, str) and (percent := re.fullmatch(r"(\d{1,3}) ?%", value)):
        return int(percent[1]) / 100
    return _decimal(value)


def _degrees(value: object) -> object:
    if not (turn := re.fullmatch(r"(-?(?:0|90|180|270)) ?\u00b0?", str(value))):
        raise ValueError("expected 0, 90, 180 or 270")
    return int(turn[1]) % 360


def _camera(value: object) -> object:
    if is_nothing(value) or str(value).casefold() == AUTO:
        return None
    if isinstance(value, int):
        return value
    if not isinstance(value, str) or not value.strip() or re.fullmatch(r"-\d+", value):
        raise ValueError("expected auto, or a camera's index (0 is the first), name or path")
    return int(value) if re.fullmatch(r"\d{1,4}", value) else value


class Settings(Part):
    """What holds for the whole table."""

    camera: Annotated[int | str | None, BeforeValidator(_camera)] = Field(
        default=None, description="Index, name or path; auto is the first real camera"
    )
    rotate: Annotated[Literal[0, 90, 180, 270], BeforeValidator(_degrees)] = Field(
        default=0, description="How far to turn the picture clockwise, in degrees"
    )
    max_gap_s: _Gap = Field(
        default=2.0, validation_alias="max_gap", description="Longest pause between two signs"
    )
    min_hold_s: _HoldTime = Field(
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


def _apps(value: object) -> object:
    return () if value is None else (value,) if isinstance(value, str) else value


class When(Part):
    """The focused window that selects a profile. Both parts must match, if both are given."""

    app: Annotated[
        tuple[Text, ...], BeforeValidator(_apps, json_schema_input_type=list[Text] | Text)
    ] = Field(default=(), description="The program's name in any case, or a list of names")
    title: Text | None = Field(default=None, description="Part of the title, in any case")

    @model_validator(mode="after")
    def _names_a_window(self) -> Self:
        if not self.app and self.title is None:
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


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A jutsu that cannot be cast, as a sign of it is not taught, or its lesson is lost."""

    profile: str | None
    jutsu: Jutsu
    missing: tuple[str, ...]
    where: str  # its file and line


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
    _left_out: tuple[LeftOut, ...] = PrivateAttr(default=())

    def placed_jutsus(self) -> Iterator[tuple[str | None, Jutsu]]:
        """The common ones with None, then each profile's with its name."""
        yield from ((None, jutsu) for jutsu in self.jutsus.values())
        for name, profile in self.profiles.items():
            yield from ((name, jutsu) for jutsu in profile.jutsus.values())

    def all_jutsus(self) -> Iterator[Jutsu]:
        return (jutsu for _, jutsu in self.placed_jutsus())

    def without_signs(
        self, missing: Collection[str], where: Callable[[str | None, str], str]
    ) -> Self:
        """Moves the jutsus that use any of them to `left_out`."""

        def kept(jutsus: dict[str, Jutsu]) -> dict[str, dict[str, Jutsu]]:
            return {"jutsus": {n: j for n, j in jutsus.items() if not set(j.signs) & {*missing}}}

        profiles = {name: p.model_copy(update=kept(p.jutsus)) for name, p in self.profiles.items()}
        table = self.model_copy(update={"profiles": profiles, **kept(self.jutsus)})
        table._left_out = tuple(
            LeftOut(profile, jutsu, signs, where(profile, jutsu.name))
            for profile, jutsu in self.placed_jutsus()
            if (signs := tuple(sign for sign in dict.fromkeys(jutsu.signs) if sign in missing))
        )
        return table

    @property
    def left_out(self) -> tuple[LeftOut, ...]:
        return self._left_out

    @property
    def missing_signs(self) -> dict[str, list[str]]:
        """For each, the names of the jutsus that are left out."""
        names: dict[str, list[str]] = {}
        for left in self.left_out:
            for sign in left.missing:
                names.setdefault(sign, []).append(left.jutsu.name)
        return names

    def missing_notice(self) -> str | None:
        first_use = {sign: left.where for left in reversed(self.left_out) for sign in left.missing}
        sentences = [
            f"{first_use[sign]}: the sign {quoted(sign)} is not taught, or its lesson is lost, "
            + f"so {quoted(names[0])} "
            + (f"and {len(names) - 1} more are" if names[1:] else "is")
            + f" off. Run `jutsud teach {sign}`."
            for sign, names in self.missing_signs.items()
        ]
        return " ".join(sentences) or None

    @property
    def uses_pad(self) -> bool:
        return any(jutsu.uses_pad for jutsu in self.all_jutsus())

    def active(self, profile: str | None) -> tuple[Jutsu, ...]:
        """The jutsus in force. A profile's own replace those of the same name or signs."""
        own = {} if profile is None else self.profiles[profile].jutsus
        taken = {jutsu.signs for jutsu in own.values()}
        # One that is left out still replaces: the common one's keys are not meant for this game.
        names = {*own, *(left.jutsu.name for left in self.left_out if left.profile == profile)}
        common = (j for j in self.jutsus.values() if j.name not in names and j.signs not in taken)
        return (*own.values(), *common)
