"""Edits to a table's file, each saved at once, and their undoing.

Values are plain data, spelt as in the file: {"signs": ["ram", "ox"], "do": [{"key": "f1"}]}.
An editor may be used from any one thread at a time.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jutsud.table import changes, review
from jutsud.table.changes import Imported, jutsus_in, profiles_in, with_entry, without_entry
from jutsud.table.document import MERGE
from jutsud.table.edited_file import (
    EditedFile,
    EditError,
    SignNames,
    StaleError,
    as_edit_error,
    check_unchanged,
)
from jutsud.table.examples import ExampleTable, examples
from jutsud.table.fields import Fields, as_text, mapping, respelt, shown, updated
from jutsud.table.loading import read_source
from jutsud.table.model import Jutsu
from jutsud.table.rewriting import same
from jutsud.table.spelling import quoted
from jutsud.table.surprises import surprises
from jutsud.table.writing import inline

__all__ = [
    "EditError",
    "ExampleTable",
    "Imported",
    "Review",
    "StaleError",
    "TableEditor",
    "examples",
]

LONGEST_NAME = 100


@dataclass(frozen=True, slots=True)
class Review:
    problems: list[str] = field(default_factory=list)  # these forbid saving
    warnings: list[str] = field(default_factory=list)  # each follows the jutsu's name


class TableEditor(EditedFile):
    def __init__(
        self,
        path: Path,
        taught: SignNames = tuple,
        lost: SignNames = tuple,
        remarks: review.Analysis = review.no_analysis,
    ) -> None:
        super().__init__(path, taught, lost)
        self._analysis = remarks

    def warnings(self) -> dict[tuple[str | None, str], list[str]]:
        """By profile, or None, and jutsu's name. Each follows that name."""
        return review.remarks(self._version.table, self._analysis) if self._version else {}

    def jutsu_names(self, profile: str | None = None) -> list[str]:
        return list(jutsus_in(self._version.data, profile)) if self._version else []

    def jutsu_fields(self, name: str, profile: str | None = None) -> Fields:
        """Saving them is refused, once, if that jutsu is changed elsewhere meanwhile."""
        self._opened[profile, name] = self._written(name, profile)
        return shown(self._opened[profile, name], self._valid.jutsus[profile, name])

    def check_jutsu(
        self,
        name: str,
        fields: Mapping[str, Any],
        profile: str | None = None,
        replacing: str | None = None,
    ) -> Review:
        """What saving a draft would meet with. It writes nothing."""
        try:
            jutsu, found = self._draft(name, as_text(fields), profile, replacing)
        except EditError as error:
            return Review(problems=str(error).splitlines())
        table = self._valid.table
        owner = table if profile is None else table.profiles[profile]
        # It goes last, as a remark on two jutsus is made of the later one.
        jutsus = without_entry(owner.jutsus, replacing or name) | {name: jutsu}
        update: Fields = {"jutsus": jutsus}
        if profile is not None:
            update = {"profiles": table.profiles | {profile: owner.model_copy(update=update)}}
        table = table.model_copy(update=update)
        for about, text in review.joint_remarks(table, profile, self._analysis):
            if about is jutsu:
                found.append(text)
            elif quoted(name) in text:
                found.append(f"affects {quoted(about.name)}, which {text}")
        return Review(warnings=found)

    def save_jutsu(
        self,
        name: str,
        fields: Mapping[str, Any],
        profile: str | None = None,
        replacing: str | None = None,
    ) -> None:
        """Adds it or, with `replacing`, changes that one, and renames it if the names differ."""
        label = f"{'add' if replacing is None else 'change'} {quoted(name)}"
        with self._edit(label):
            new = as_text(fields)
            jutsu, _ = self._draft(name, new, profile, replacing)
            if replacing is not None:
                written = self._unchanged(replacing, profile)
                new = respelt(new, jutsu, written, self._valid.jutsus[profile, replacing])
            self._set_jutsus(profile, with_entry(self._jutsus(profile), name, new, replacing))

    def delete_jutsu(self, name: str, profile: str | None = None) -> None:
        with self._edit(f"delete {quoted(name)}", lambda data: jutsus_in(data, profile).get(name)):
            self._written(name, profile)
            self._set_jutsus(profile, without_entry(self._jutsus(profile), name))

    def move_jutsu(self, name: str, from_profile: str | None, to_profile: str | None) -> None:
        with self._edit(f"move {quoted(name)}"):
            written = self._unchanged(name, from_profile)
            if from_profile != to_profile:
                self._draft(name, written, to_profile, None)
                self._set_jutsus(to_profile, with_entry(self._jutsus(to_profile), name, written))
                self._set_jutsus(from_profile, without_entry(self._jutsus(from_profile), name))

    def save_profile(
        self, name: str, when: Mapping[str, Any] | None, replacing: str | None = None
    ) -> None:
        """Like `save_jutsu`. A new name also reaches the `profile` actions that choose it."""
        label = f"{'add' if replacing is None else 'change'} the profile {quoted(name)}"
        with self._edit(
            label, lambda data: mapping(profiles_in(data).get(replacing or name)).get("when")
        ):
            data = self._valid.data
            others = without_entry(profiles_in(data), replacing or "")
            _check_name(name, "profile", {other.casefold() for other in others}, name.casefold())
            if replacing is not None:
                self._jutsus(replacing)
                if name != replacing:
                    data = changes.with_profile_steps_renamed(data, replacing, name)
            old = mapping(profiles_in(data).get(replacing or name))
            new = without_entry(old, "when")
            if given := {key: as_text(value) for key, value in (when or {}).items() if value}:
                place = old if "when" in old else {"when": None} | old
                new = with_entry(place, "when", updated(mapping(old.get("when")), given))
            self._set(data | {"profiles": with_entry(profiles_in(data), name, new, replacing)})

    def delete_profile(self, name: str) -> None:
        """With its jutsus. Refused while another jutsu chooses it."""
        with self._edit(f"delete the profile {quoted(name)}", lambda d: profiles_in(d).get(name)):
            self._jutsus(name)
            data = self._valid.data
            if user := changes.chooser_of(name, self._valid.jutsus):
                raise EditError(f"{quoted(user)} switches to this profile; change that first")
            self._set(data | {"profiles": without_entry(profiles_in(data), name)})

    def set_settings(self, values: Mapping[str, Any]) -> None:
        """None removes one, so that its default holds."""
        with self._edit(f"change {', '.join(values)}"):
            data = self._valid.data
            old = mapping(data.get("settings"))
            kept = {name: value for name, value in old.items() if values.get(name, "") is not None}
            if not same(new := kept | as_text(values), old):
                self._set(data | {"settings": new})

    def import_jutsus(
        self, source: Path, names: Collection[str] | None = None, into: str | None = None
    ) -> Imported:
        """Another table's jutsus, in their profiles or all `into` one. Its settings stay out."""
        with self._edit(f"import {quoted(source.stem)}"):
            theirs = self._parse(read_source(source), source)
            if into is not None:
                self._jutsus(into)
            chosen = {at: j for at, j in theirs.jutsus.items() if names is None or j.name in names}
            data, result = changes.with_imported(
                self._valid.data, self._valid.jutsus, theirs.data, chosen, into
            )
            self._set(data)
            return result

    def _jutsus(self, profile: str | None) -> Fields:
        if profile is not None and profile not in self._valid.table.profiles:
            raise EditError(f"There is no profile {quoted(profile)}.")
        return jutsus_in(self._valid.data, profile)

    def _written(self, name: str, profile: str | None) -> Fields:
        if name not in (jutsus := self._jutsus(profile)):
            raise EditError(f"There is no jutsu {quoted(name)}.")
        return mapping(jutsus[name])

    def _unchanged(self, name: str, profile: str | None) -> Fields:
        """The jutsu as written, if that is still as its form showed it."""
        written = self._written(name, profile)
        check_unchanged(self._opened.pop((profile, name), written), written)
        return written

    def _draft(
        self, name: str, fields: Fields, profile: str | None, replacing: str | None
    ) -> tuple[Jutsu, list[str]]:
        """The jutsu, and the remarks on it alone. Raises EditError."""
        _check_name(name, "jutsu", self._jutsus(profile).keys() - {replacing}, name)
        alone = {"jutsus": {name: fields}, "profiles": dict.fromkeys(profiles_in(self._valid.data))}
        with as_edit_error():
            draft = self._parse(inline(alone).encode())
        jutsu = draft.jutsus[None, name]
        for (at, other), rival in self._valid.jutsus.items():
            if rival.signs == jutsu.signs and at == profile and other != replacing:
                raise EditError(f"{quoted(other)} already has these signs.")
        return jutsu, [
            *review.remarks(draft.table, review.no_analysis).get((None, name), ()),
            *(f"may surprise you: {found.cause}" for found in surprises(draft.document)),
        ]

    def _set_jutsus(self, profile: str | None, jutsus: Fields) -> None:
        self._set(changes.with_jutsus(self._valid.data, profile, jutsus))


def _check_name(name: str, kind: str, taken: Collection[str], compared: str) -> None:
    if not name.strip():
        raise EditError(f"The {kind} needs a name.")
    if len(name) > LONGEST_NAME or name == MERGE:
        raise EditError(f"{quoted(name)} cannot name a {kind}.")
    if compared in taken:
        raise EditError(f"There is already a {kind} named {quoted(name)}.")
