"""A jutsu that is being made or changed, and its way into the table. No Qt."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Self

from jutsud.table.editing import Review, TableEditor
from jutsud.table.fields import Fields

JutsuKey = tuple[str | None, str]  # the profile that holds it, and its name


def new_fields(*signs: str) -> Fields:
    return {"signs": list(signs), "do": [{"key": ""}]}


@dataclass(slots=True)
class Draft:
    name: str = ""
    profile: str | None = None
    fields: Fields = field(default_factory=new_fields)
    replacing: JutsuKey | None = None
    original: Fields | None = None  # what it replaces, as the player saw it

    @classmethod
    def of(cls, key: JutsuKey, editor: TableEditor) -> Self:
        profile, name = key
        fields = editor.jutsu_fields(name, profile)
        return cls(name, profile, fields, key, deepcopy(fields))

    def check(self, editor: TableEditor) -> Review:
        key = self._replaced(editor)
        in_place = key[1] if key and key[0] == self.profile else None
        return editor.check_jutsu(self.name, self.fields, self.profile, in_place)

    def save(self, editor: TableEditor) -> bool:
        """False, with nothing written, if `original` has been changed elsewhere."""
        with editor.one_step():
            key = self._replaced(editor)
            now = editor.jutsu_fields(key[1], key[0]) if key else None
            if self.original is not None and now != self.original:
                return False
            if key is None:
                editor.save_jutsu(self.name, self.fields, self.profile)
            elif key[0] == self.profile:
                editor.save_jutsu(self.name, self.fields, self.profile, key[1])
            elif self.name == key[1] and self.fields["signs"] == (now or {})["signs"]:
                editor.move_jutsu(self.name, key[0], self.profile)
                editor.save_jutsu(self.name, self.fields, self.profile, self.name)
            else:  # its old name or signs may be taken where it goes
                editor.save_jutsu(self.name, self.fields, self.profile)
                editor.delete_jutsu(key[1], key[0])
        return True

    def _replaced(self, editor: TableEditor) -> JutsuKey | None:
        """None also if it is no longer there."""
        key = self.replacing
        return key if key and key[1] in editor.jutsu_names(key[0]) else None
