"""A launchd agent and a launcher. Both start jutsud through one bundle, the host.

macOS grants the camera and Accessibility to the bundle that Launch Services started, and refuses
a bare Python. The launcher is a second bundle that leaves at once: a click on a bundle that is
still running would start nothing.
"""

import io
import os
import plistlib
import shlex
from collections.abc import Sequence
from pathlib import Path

from jutsud import paths
from jutsud.daemon.launch import OPEN_WINDOW, RUN_DAEMON
from jutsud.daemon.service.files import remove_all, write_all

_LABEL = "local.jutsud"
_OPEN = "/usr/bin/open"
_HOST_SCRIPT = """\
# No exec: the permissions are this script's, so it stays for as long as jutsud does.
jutsud() {{ {command} "$@"; }}
if [ "$1" = run ]; then
    for _ in 1 2 3 4 5; do
        jutsud "$@"
        # Start again after a crash, which launchd cannot see through `open`.
        case $? in 13[2-689]) sleep 1 ;; *) exit ;; esac
    done
elif jutsud status >/dev/null 2>&1; then
    jutsud "$@"
else
    jutsud "$@"
    jutsud events >/dev/null 2>&1  # until the daemon that the window started ends
fi
"""


def add_login(jutsud: Sequence[str]) -> list[Path]:
    host = _write_host(jutsud)
    job = {
        "Label": _LABEL,
        "AssociatedBundleIdentifiers": [_LABEL],  # its name among the Login Items
        "ProgramArguments": [_OPEN, "-n", "-g", str(host), "--args", *RUN_DAEMON],
        "RunAtLoad": True,
        "LimitLoadToSessionType": "Aqua",
    }
    return [*write_all({_agent(): plistlib.dumps(job)}), host]


def remove_login() -> list[Path]:
    return remove_all([_agent()]) + _remove_unused_host()


def starts_at_login() -> bool:
    return _agent().exists()


def add_launcher(jutsud: Sequence[str]) -> list[Path]:
    host = _write_host(jutsud)
    script = f"exec {shlex.join([_OPEN, '-n', str(host), '--args', *OPEN_WINDOW])}\n"
    return [_write_bundle(_launcher(), f"{_LABEL}.launcher", script), host]


def remove_launcher() -> list[Path]:
    return remove_all([_launcher()]) + _remove_unused_host()


def _agent() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"


def _launcher() -> Path:
    return Path.home() / "Applications" / "jutsud.app"


def _host() -> Path:
    return Path.home() / "Library" / "Application Support" / "jutsud" / "jutsud.app"


def _write_host(jutsud: Sequence[str]) -> Path:
    return _write_bundle(_host(), _LABEL, _HOST_SCRIPT.format(command=shlex.join(jutsud)))


def _remove_unused_host() -> list[Path]:
    return [] if _agent().exists() or _launcher().exists() else remove_all([_host()])


def _write_bundle(bundle: Path, identifier: str, script: str) -> Path:
    from PIL import Image

    about = {
        "CFBundleName": "jutsud",
        "CFBundleIdentifier": identifier,
        "CFBundleExecutable": "jutsud",
        "CFBundleIconFile": "jutsud.icns",
        "CFBundlePackageType": "APPL",
        "LSArchitecturePriority": ["arm64"],  # or a bundle of scripts runs under Rosetta
        "LSUIElement": True,
        "NSAppSleepDisabled": True,  # App Nap would delay the timers that key presses rely on
        "NSCameraUsageDescription": "jutsud watches your hands to read their signs.",
    }
    icon = io.BytesIO()
    with Image.open(paths.DATA / "icon.png") as picture:
        picture.save(icon, "ICNS")
    contents = bundle / "Contents"
    program = contents / "MacOS" / "jutsud"
    write_all(
        {
            contents / "Info.plist": plistlib.dumps(about),
            contents / "Resources" / "jutsud.icns": icon.getvalue(),
            program: os.fsencode(f"#!/bin/sh\n{script}"),
        }
    )
    program.chmod(0o755)
    return bundle
