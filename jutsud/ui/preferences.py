"""Whether the first run is over, and the migration of what `tray.json` held."""

import logging
from collections.abc import Callable
from pathlib import Path

from jutsud import paths
from jutsud.ui.placement import adopt_place
from jutsud.ui.stored import Stored

log = logging.getLogger(__name__)

SWITCHES = ("overlay", "sounds")  # the table's settings that the tray has entries for


def _flags() -> Stored:
    return Stored(paths.data_dir() / "app.json", lambda _, flag: flag is True, log.warning)


def _tray_file() -> Path:
    return paths.data_dir() / "tray.json"


def _tray_entries() -> Stored:
    def is_valid(name: str, value: object) -> bool:
        return isinstance(value, str if name == "place" else bool)

    return Stored(_tray_file(), is_valid, log.warning)


def is_first_run() -> bool:
    return "set_up" not in _flags().entries and "welcomed" not in _tray_entries().entries


def end_first_run() -> None:
    _flags().put("set_up", True)


def offer_first_run() -> bool:
    """True once, and only before the first run is over."""
    is_due = is_first_run() and "offered" not in _flags().entries
    if is_due:
        _flags().put("offered", True)
    return is_due


def needs_migration() -> bool:
    return _tray_file().exists()


def unmigrated_switches() -> dict[str, bool]:
    entries = _tray_entries().entries
    return {switch: entries[switch] for switch in SWITCHES if switch in entries}


def migrate(set_settings: Callable[[dict[str, object]], object]) -> None:
    """Moves each entry of `tray.json` to its new home. If one cannot be moved, the file stays."""
    old = _tray_entries()
    if not old.load():
        return
    if switches := unmigrated_switches():
        set_settings(dict(switches))
    if place := old.entries.get("place"):
        adopt_place(place)
    if "welcomed" in old.entries:
        end_first_run()
    _tray_file().unlink(missing_ok=True)
