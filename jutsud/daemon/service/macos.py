"""A launchd agent, and a small application bundle as the launcher."""

import os
import plistlib
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from jutsud.daemon.service.files import DESCRIPTION, remove_all, write_all

_LABEL = "local.jutsud"


def _files() -> tuple[Path, Path]:
    return (
        Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist",
        Path.home() / "Applications" / "jutsud.app",
    )


def install(command: Sequence[str]) -> list[Path]:
    agent, bundle = _files()
    script = bundle / "Contents" / "MacOS" / "jutsud"
    job = {
        "Label": _LABEL,
        "ProgramArguments": list(command),
        "RunAtLoad": True,
        "KeepAlive": {"Crashed": True},
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",  # or launchd throttles the timers that key presses rely on
        "AbandonProcessGroup": True,  # a game that a jutsu started outlives the daemon
    }
    about = {
        "CFBundleName": "jutsud",
        "CFBundleIdentifier": _LABEL,
        "CFBundleExecutable": script.name,
        "CFBundlePackageType": "APPL",
        "LSUIElement": True,
        "NSCameraUsageDescription": DESCRIPTION,
    }
    write_all(
        {
            agent: plistlib.dumps(job),
            bundle / "Contents" / "Info.plist": plistlib.dumps(about),
            script: os.fsencode(f"#!/bin/sh\nexec {shlex.join(command)}\n"),
        }
    )
    script.chmod(0o755)
    return [agent, bundle]


def uninstall() -> list[Path]:
    agent, bundle = _files()
    removed = remove_all([agent])
    if bundle.exists():
        shutil.rmtree(bundle)
        removed.append(bundle)
    return removed
