"""Start at login, and a launcher in the applications menu.

Login starts the daemon; the launcher opens the window. Each system's module offers the same five
functions. Those that add or remove return the files concerned.
"""

import sys
from pathlib import Path

from jutsud.daemon.launch import jutsud_command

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
    return _system.add_launcher(jutsud_command())


def set_start_at_login(wanted: bool) -> list[Path]:
    return _system.add_login(jutsud_command()) if wanted else _system.remove_login()


def starts_at_login() -> bool:
    return _system.starts_at_login()
