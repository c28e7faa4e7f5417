"""What learning needs of a table, which may well name signs that are not taught yet."""

from pathlib import Path

from jutsud.errors import JutsudError
from jutsud.learn.store import files_by_sign, taught_signs
from jutsud.signs import HELD_SIGNS, NO_SIGN, SEALS
from jutsud.table.loading import build_table, load_table, parse_document, read_source
from jutsud.table.model import Jutsu, Settings

_SWIPING_HAND = "palm"


def settings_of(path: Path) -> Settings:
    document = parse_document(read_source(path), path)
    if isinstance(document.value, dict):
        document.value.update(jutsus=None, profiles=None)
    return build_table(document, path, ()).settings


def signs_to_calibrate(path: Path) -> list[str]:
    """The player at rest, then the table's built-in held signs, or failing those its others."""
    used = {sign for jutsu in _jutsus(path) for sign in jutsu.signs} or set(SEALS)
    built_in = [sign for sign in HELD_SIGNS if sign in used]
    taught = [sign for sign in taught_signs() if sign in used]
    return [NO_SIGN, *(built_in or taught or [_SWIPING_HAND])]


def jutsus_using(sign: str, path: Path) -> list[str]:
    return [jutsu.name for jutsu in _jutsus(path) if sign in jutsu.signs]


def _jutsus(path: Path) -> list[Jutsu]:
    try:
        table = load_table(path, tuple(files_by_sign()))
    except JutsudError:
        return []  # a mistake in a jutsu is no reason to refuse a lesson
    return [*table.all_jutsus(), *(left.jutsu for left in table.left_out)]
