"""What learning needs of a table, which may well name signs that are not taught yet."""

from pathlib import Path

from jutsud.errors import JutsudError
from jutsud.learn.store import taught_signs
from jutsud.table.loading import build_table, load_table, parse_document, read_source
from jutsud.table.model import Settings


def settings_of(path: Path) -> Settings:
    document = parse_document(read_source(path), path)
    if isinstance(document.value, dict):
        document.value.update(jutsus=None, profiles=None)
    return build_table(document, path, ()).settings


def jutsus_using(sign: str, path: Path) -> list[str]:
    try:
        table = load_table(path, taught_signs())
    except JutsudError:
        return []  # it does not load with the sign either
    sections = [table.jutsus, *(profile.jutsus for profile in table.profiles.values())]
    return [name for jutsus in sections for name, jutsu in jutsus.items() if sign in jutsu.signs]
