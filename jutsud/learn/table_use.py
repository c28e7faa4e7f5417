"""What learning needs of a table, which may well name signs that are not taught yet."""

from pathlib import Path

from jutsud.errors import JutsudError
from jutsud.learn.store import files_by_sign
from jutsud.signs import HELD_SIGNS, NO_SIGN, SEALS
from jutsud.table.loading import build_table, load_table, parse_document, read_source
from jutsud.table.model import Jutsu, Settings


def settings_of(path: Path) -> Settings:
    document = parse_document(read_source(path), path)
    if isinstance(document.value, dict):
        document.value.update(jutsus=None, profiles=None)
    return build_table(document, path, ()).settings


def signs_to_calibrate(path: Path) -> list[str]:
    """The player at rest, then the table's built-in held signs; the seals if it has none."""
    used = {sign for jutsu in _jutsus(path) for sign in jutsu.signs}
    return [NO_SIGN, *([sign for sign in HELD_SIGNS if sign in used] or SEALS)]


def jutsus_using(sign: str, path: Path) -> list[str]:
    try:
        return [jutsu.name for jutsu in _jutsus(path) if sign in jutsu.signs]
    except JutsudError:
        return []  # it does not load with the sign either


def _jutsus(path: Path) -> list[Jutsu]:
    table = load_table(path, tuple(files_by_sign()))
    return [*table.all_jutsus(), *(left.jutsu for left in table.left_out)]
