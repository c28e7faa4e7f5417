"""Edits to a table's plain data. Each returns new data, and shares what it leaves alone."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any

from jutsud.table.fields import Fields, mapping
from jutsud.table.model import Jutsu, SwitchProfile
from jutsud.table.values import profile_name

Placed = dict[tuple[str | None, str], Jutsu]  # by profile, or None, and name


@dataclass(frozen=True, slots=True)
class Imported:
    added: list[str] = field(default_factory=list)  # by the names they were given
    skipped: list[str] = field(default_factory=list)  # as another jutsu has their signs


def with_entry(section: object, name: str, value: Any, replacing: str | None = None) -> Fields:
    """It takes the place of the one it replaces, or else goes last."""
    entries = mapping(section)
    if replacing not in entries:
        return entries | {name: value}
    return dict((name, value) if key == replacing else (key, old) for key, old in entries.items())


def without_entry(section: object, name: str) -> Fields:
    return {key: value for key, value in mapping(section).items() if key != name}


def profiles_in(data: Fields) -> Fields:
    return mapping(data.get("profiles"))


def jutsus_in(data: Fields, profile: str | None) -> Fields:
    owner = data if profile is None else mapping(profiles_in(data).get(profile))
    return mapping(owner.get("jutsus"))


def with_jutsus(data: Fields, profile: str | None, jutsus: Fields) -> Fields:
    if profile is None:
        return data | {"jutsus": jutsus}
    owner = with_entry(profiles_in(data).get(profile), "jutsus", jutsus)
    return data | {"profiles": with_entry(profiles_in(data), profile, owner)}


def chooser_of(profile: str, jutsus: Placed) -> str | None:
    """A jutsu outside the profile that switches to it."""
    switch = SwitchProfile(name=profile)
    return next((j.name for (at, _), j in jutsus.items() if at != profile and switch in j.do), None)


def with_profile_steps_renamed(data: Fields, old: str, new: str) -> Fields:
    """`data` still has the profile under its old name."""
    profiles = profiles_in(data)

    def renamed(do: Any) -> Any:
        if isinstance(do, list):
            return list(map(renamed, do))
        chooses_it = "profile" in do and profile_name(do["profile"], profiles) == old
        return do | {"profile": new} if chooses_it else do

    for profile in (None, *profiles):
        for name, jutsu in jutsus_in(data, profile).items():
            if (do := renamed(jutsu["do"])) != jutsu["do"]:
                jutsus = with_entry(jutsus_in(data, profile), name, jutsu | {"do": do})
                data = with_jutsus(data, profile, jutsus)
    return data


def with_imported(
    data: Fields, present: Placed, source: Fields, chosen: Placed, into: str | None
) -> tuple[Fields, Imported]:
    """Adds the `chosen` jutsus as `source` spells them: all to one profile, or each to its own."""
    result = Imported()
    taken = {(profile, jutsu.signs) for (profile, _), jutsu in present.items()}
    sections: dict[str | None, Fields] = {}
    written = {profile: jutsus_in(source, profile) for profile in (None, *profiles_in(source))}
    for (origin, _), jutsu in chosen.items():
        profile = origin if into is None else into
        if (profile, jutsu.signs) in taken:
            result.skipped.append(jutsu.name)
            continue
        taken.add((profile, jutsu.signs))
        if profile not in sections:
            sections[profile] = jutsus_in(data, profile)
        names = (f"{jutsu.name}_{number}" if number > 1 else jutsu.name for number in count(1))
        name = next(name for name in names if name not in sections[profile])
        sections[profile][name] = written[origin][jutsu.name]
        result.added.append(name)
    for profile, jutsus in sections.items():
        if profile is not None and profile not in profiles_in(data):
            rest = without_entry(profiles_in(source).get(profile), "jutsus")
            data = data | {"profiles": with_entry(profiles_in(data), profile, rest)}
        data = with_jutsus(data, profile, jutsus)
    return data, result
