"""A table, as the rest of jutsud sees it. Times are in seconds, names are canonical."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PrivateAttr,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from jutsud.table.actions import (
    ACTIONS,
    Action,
    Click,
    Hold,
    Key,
    Move,
    Open,
    Pause,
    Request,
    Run,
    Scroll,
    Steer,
    SteerOutput,
    SwitchProfile,
    TaggedAction,
    Toggle,
    Type,
    Wait,
)
from jutsud.table.keys import PAD_CONTROLS
from jutsud.table.settings import Settings
from jutsud.table.spelling import quoted
from jutsud.table.values import (
    File,
    Gap,
    HoldTime,
    Seconds,
    Signs,
    TablePart,
    Text,
    is_nothing,
    none_if_off,
    not_empty,
    seconds_within,
)

__all__ = [
    "ACTIONS", "NAME", "Action", "Click", "Hold", "Jutsu", "Key", "LeftOut", "Move", "Open",
    "Pause", "Profile", "Request", "Run", "Scroll", "Settings", "Steer", "SteerOutput",
    "SwitchProfile", "Table", "Toggle", "Type", "Wait", "When",
]  # fmt: skip

# In a file a name is the key above a jutsu or profile; loading passes it down under this one.
NAME = "<name>"

_Name = Annotated[SkipJsonSchema[str], Field(validation_alias=NAME)]


def _listed(actions: object) -> object:
    return [actions] if isinstance(actions, dict) else actions


class Jutsu(TablePart):
    """Signs, and what happens when they are made in this order."""

    name: _Name = ""
    signs: Annotated[Signs, AfterValidator(not_empty)] = Field(description="The signs, in order")
    do: Annotated[
        tuple[TaggedAction, ...],
        BeforeValidator(_listed, json_schema_input_type=list[TaggedAction] | TaggedAction),
        AfterValidator(not_empty),
    ] = Field(description="The actions, in order")
    cooldown_s: Annotated[
        Seconds, seconds_within(0, 86_400), BeforeValidator(lambda time: none_if_off(time) or 0)
    ] = Field(default=0.0, validation_alias="cooldown", description="Least time between two casts")
    max_gap_s: Gap | None = Field(
        default=None, validation_alias="max_gap", description="In place of the setting"
    )
    min_hold_s: HoldTime | None = Field(
        default=None, validation_alias="min_hold", description="In place of the setting"
    )
    repeat_s: Annotated[
        Annotated[Seconds, seconds_within(0.02, 60)] | None, BeforeValidator(none_if_off)
    ] = Field(
        default=None,
        validation_alias="repeat",
        description="Do it again this often, while the last sign is held",
    )
    sound: Annotated[File | None, BeforeValidator(none_if_off)] = Field(
        default=None, description="A sound to play, relative to this table"
    )
    picture: Annotated[File | None, BeforeValidator(none_if_off)] = Field(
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


def _apps(value: object) -> object:
    return () if value is None else (value,) if isinstance(value, str) else value


class When(TablePart):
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


class Profile(TablePart):
    """Jutsus for one game or program."""

    name: _Name = ""
    when: Annotated[When | None, BeforeValidator(none_if_off)] = Field(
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


class Table(TablePart):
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
