"""A systemd user unit, an autostart entry and a launcher."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from jutsud import paths
from jutsud.daemon.launch import OPEN_WINDOW, RUN_DAEMON
from jutsud.daemon.service.files import DESCRIPTION, remove_all, write_all

_SYSTEMD_RUNS = Path("/run/systemd/system")
_NAME = "jutsud.service"
_UNIT = """\
[Unit]
Description={description}
PartOf=graphical-session.target
After=graphical-session.target
StartLimitIntervalSec=120
StartLimitBurst=5

[Service]
ExecStart={command}
Restart=on-failure
RestartSec=5
# A game that a jutsu started outlives the daemon.
KillMode=process

[Install]
WantedBy=graphical-session.target
"""
_ENTRY = """\
[Desktop Entry]
Type=Application
Name=jutsud
Comment={description}
Exec={command}
Icon={icon}
Terminal=false
StartupNotify=false
Categories=Utility;
"""


def add_login(jutsud: Sequence[str]) -> list[Path]:
    unit, link, autostart = _login_files()
    command = [*jutsud, *RUN_DAEMON]
    # Xfce, Cinnamon and others never reach graphical-session.target, but all honour autostart.
    at_login = ["systemctl", "--user", "start", _NAME] if _SYSTEMD_RUNS.is_dir() else command
    write_all({unit: _unit(command), autostart: _entry(at_login)})
    # This is all that `systemctl enable` does, and it needs no session bus.
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(unit)
    _tell_systemd()
    return [unit, link, autostart]


def remove_login() -> list[Path]:
    removed = remove_all(_login_files())
    _tell_systemd()
    return removed


def starts_at_login() -> bool:
    _, link, autostart = _login_files()
    return link.exists() or autostart.exists()


def add_launcher(jutsud: Sequence[str]) -> list[Path]:
    return write_all({_launcher(): _entry([*jutsud, *OPEN_WINDOW])})


def remove_launcher() -> list[Path]:
    return remove_all([_launcher()])


def _login_files() -> tuple[Path, Path, Path]:
    units = user_config_path() / "systemd" / "user"
    return (
        units / _NAME,
        units / "graphical-session.target.wants" / _NAME,
        user_config_path() / "autostart" / "jutsud.desktop",
    )


def _launcher() -> Path:
    return user_data_path() / "applications" / "jutsud.desktop"


def _tell_systemd() -> None:
    """It can outlast a logout. Where it is out of reach, it reads the files as it next starts."""
    if _SYSTEMD_RUNS.is_dir():
        subprocess.run(["systemctl", "--user", "daemon-reload"], capture_output=True)


def _unit(command: Sequence[str]) -> bytes:
    # Through env, as systemd refuses quotes and backslashes in the name of the program itself.
    words = (
        re.sub(r'["\\]', r"\\\g<0>", word)
        .replace("\n", r"\n")
        .replace("%", "%%")
        .replace("$", "$$")
        for word in command
    )
    line = "/usr/bin/env " + " ".join(f'"{word}"' for word in words)
    return os.fsencode(_UNIT.format(description=DESCRIPTION, command=line))


def _entry(command: Sequence[str]) -> bytes:
    # Escaped twice: once as an argument, then as a value of the file.
    words = (re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") for word in command)
    line = " ".join(f'"{word}"' for word in words)
    icon = str(paths.DATA / "icon.png")
    text = _ENTRY.format(description=DESCRIPTION, command=_value(line), icon=_value(icon))
    return os.fsencode(text)


def _value(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\n", r"\n")
