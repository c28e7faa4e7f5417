"""The user's own table, the programs that it names, and opening it."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from jutsud import paths
from jutsud.atomic import write_atomically
from jutsud.errors import JutsudError

SCHEMA_NAME = "jutsus.schema.json"  # the starter table's first line names it


def user_table() -> Path:
    """Copied from the starter on first use. Never one from the working folder."""
    path = paths.config_dir() / paths.STARTER_TABLE.name
    if not os.path.lexists(path):
        write_schema()
        write_atomically(path, paths.STARTER_TABLE.read_bytes())
    return path


def write_schema() -> None:
    """Beside the user's table, so that an editor needs no network for it."""
    from jutsud.table.schema import schema_text

    write_atomically(paths.config_dir() / SCHEMA_NAME, schema_text().encode())


def find_program(name: str) -> str | None:
    """That of a `run`. A path counts from the home folder, wherever jutsud was started."""
    is_bare = Path(name).name == name
    path = os.path.expanduser(name)  # noqa: PTH111 (Path raises on an unknown ~name)
    return shutil.which(name if is_bare else str(Path.home() / path))


def open_in_editor(path: Path) -> None:
    """Returns when the editor does: at once for most with a window of their own."""
    try:
        editor = _editor()
        program = shutil.which(editor[0])
    except ValueError as error:
        raise JutsudError(f"Cannot read VISUAL or EDITOR: {error}.") from error
    if program is None or subprocess.call([program, *editor[1:], path.absolute()]) != 0:
        raise JutsudError(f"{editor[0]} could not open {path}. Set EDITOR, or open it yourself.")


def _editor() -> list[str]:
    if chosen := (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip():
        if shutil.which(chosen):  # a path with spaces, unquoted
            return [chosen]
        return [word.strip('"') for word in shlex.split(chosen, posix=sys.platform != "win32")]
    if sys.platform == "win32":
        return ["notepad"]  # Windows has no program for .yaml until one is installed
    if sys.platform == "darwin":
        return ["open", "-t"]
    has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return ["xdg-open"] if has_desktop else [shutil.which("nano") or "vi"]
