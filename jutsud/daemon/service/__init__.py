"""Start at login, and a launcher in the applications menu.

Login starts the daemon; the launcher opens the window. Each system's module offers the same five
functions. Those that add or remove return the files concerned.
"""

import os
import sys
from pathlib import Path

from jutsud import paths
from jutsud.daemon.launch import python_command

if sys.platform == "win32":
    from jutsud.daemon.service import windows as _system
elif sys.platform == "darwin":
    from jutsud.daemon.service import macos as _system
else:
    from jutsud.daemon.service import linux as _system


def install() -> list[Path]:
    return list(dict.fromkeys(set_start_at_login(True) + add_launcher()))


def uninstall() -> list[Path]:
    return set_start_at_login(False) + _system.remove_launcher()


def add_launcher() -> list[Path]:
    return _system.add_launcher(_jutsud())


def set_start_at_login(wanted: bool) -> list[Path]:
    return _system.add_login(_jutsud()) if wanted else _system.remove_login()


def starts_at_login() -> bool:
    return _system.starts_at_login()


def _jutsud() -> list[str]:
    """The command, less its subcommand. It names JUTSUD_HOME, which a login would not know."""
    home = ["--home", str(paths.state_dir())] if os.environ.get("JUTSUD_HOME") else []
    return [*python_command("jutsud"), *home]
