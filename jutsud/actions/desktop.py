"""Chooses this system's folder, and opens its parts.

Each folder has the same modules: `backend`, `sender`, `focus`, `listener` and `lock`. Each of
those has a function `open_<module>`, which raises UnavailableError where the part cannot work.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any, cast

from jutsud import paths
from jutsud.actions.backend import Backend
from jutsud.actions.dry_run import DryRun
from jutsud.actions.finding import Finding, UnavailableError
from jutsud.actions.focus import Focus
from jutsud.actions.hotkey import KeyListener
from jutsud.actions.lock import ScreenLock
from jutsud.actions.pad import Pad, open_pad_device
from jutsud.actions.programs import Launcher, Programs
from jutsud.actions.watchdog.client import Watchdog


@dataclass(frozen=True, slots=True)
class Desktop:
    backend: Backend
    launcher: Launcher
    focus: Focus
    listener: KeyListener | None = None
    lock: ScreenLock = field(default_factory=ScreenLock)
    pad: Pad = field(default_factory=DryRun)
    watchdog: Watchdog | None = None

    def close(self) -> None:
        for part in (self.listener, self.focus, self.lock, self.watchdog, self.backend):
            if part:
                part.close()


def system_name() -> str:
    if name := {"win32": "windows", "darwin": "macos"}.get(sys.platform):
        return name
    # A Wayland session has a DISPLAY too, which reaches only some of its windows. A session
    # that says it is X11 is believed: WAYLAND_DISPLAY can outlive an earlier login.
    session = os.environ.get("XDG_SESSION_TYPE")
    wayland = session == "wayland" or (session != "x11" and os.environ.get("WAYLAND_DISPLAY"))
    return "wayland" if wayland else "x11"


def open_desktop(dry_run: bool = False) -> Desktop:
    """Call on the main thread. Raises JutsudError where no input can be sent."""
    if not dry_run:
        ask_permission()
    backend: Backend = DryRun() if dry_run else _open("backend")
    focus, listener, lock = Focus(), None, ScreenLock()
    # Casting works without these; `diagnose` tells what is missing.
    with suppress(UnavailableError):
        focus = open_focus()
    with suppress(UnavailableError):
        listener = _open("listener")
    with suppress(UnavailableError):
        lock = _open("lock")
    if isinstance(backend, DryRun):
        return Desktop(backend, backend, focus, listener, lock, backend)
    note = paths.state_dir() / f"keys-down-{backend.name}.json"
    watchdog = Watchdog(backend.name, note, backend.descriptor)
    return Desktop(backend, Programs(), focus, listener, lock, watchdog, watchdog)


def open_focus() -> Focus:
    return cast(Focus, _open("focus"))


def ask_permission() -> None:
    """On macOS, asks for Accessibility if it is missing, and waits a while for the answer."""
    if system_name() == "macos":
        _module("connection").ask_for_accessibility()


def diagnose(pad: bool = False) -> list[Finding]:
    """Tries each part for real, and sends no input. `pad` is whether the table uses one."""
    name = system_name()
    works = {
        "input": ("backend", f"keys and mouse go through the {name} back end"),
        "focus": ("focus", "profiles follow the focused window"),
        "hotkey": ("listener", "the pause hotkey is heard in every window"),
    }
    findings = {
        topic: _try(topic, partial(_open, part), detail) for topic, (part, detail) in works.items()
    }
    for part in ("backend", "listener"):  # limits of parts that do open
        findings |= {found.topic: found for found in getattr(_module(part), "remarks", list)()}
    if pad:
        findings["pad"] = _try("pad", partial(open_pad_device, name), "a virtual pad can be made")
    return list(findings.values())


def _module(part: str) -> Any:
    return import_module(f"jutsud.actions.{system_name()}.{part}")


def _open(part: str) -> Any:
    return getattr(_module(part), f"open_{part}")()


def _try(topic: str, open_part: Callable[[], Any], works: str) -> Finding:
    try:
        open_part().close()
    except UnavailableError as error:
        needed = topic in ("input", "pad")
        return Finding(topic, "fail" if needed else "warn", error.cause, error.fix)
    return Finding(topic, "ok", works)
