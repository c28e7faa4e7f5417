"""Chooses this system's folder, and opens its parts."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from jutsud import paths
from jutsud.actions.backend import Backend
from jutsud.actions.down_note import DownNote
from jutsud.actions.dry_run import DryRun
from jutsud.actions.finding import Finding, UnavailableError
from jutsud.actions.focus import Focus
from jutsud.actions.hotkey import KeyListener
from jutsud.actions.programs import Launcher, Programs


@dataclass(frozen=True, slots=True)
class Desktop:
    backend: Backend
    launcher: Launcher
    focus: Focus
    listener: KeyListener | None = None
    note: DownNote | None = None

    def close(self) -> None:
        for part in (self.listener, self.focus, self.backend):
            if part:
                part.close()


class _System(Protocol):
    """What a system's folder offers. Each `open` raises UnavailableError where it cannot work."""

    def open_backend(self) -> Backend: ...

    def open_focus(self) -> Focus: ...

    def open_listener(self) -> KeyListener: ...


def system_name() -> str:
    if name := {"win32": "windows", "darwin": "macos"}.get(sys.platform):
        return name
    # A Wayland session has a DISPLAY too, which reaches only some of its windows. A session
    # that says it is X11 is believed: WAYLAND_DISPLAY can outlive an earlier login.
    session = os.environ.get("XDG_SESSION_TYPE")
    wayland = session == "wayland" or (session != "x11" and os.environ.get("WAYLAND_DISPLAY"))
    return "wayland" if wayland else "x11"


def this_system() -> _System:
    return cast(_System, import_module(f"jutsud.actions.{system_name()}"))


def open_desktop(dry_run: bool = False) -> Desktop:
    """Call on the main thread. Raises JutsudError where no input can be sent."""
    system = this_system()
    backend = DryRun() if dry_run else system.open_backend()
    focus, listener = Focus(), None
    # Casting works without these two; `diagnose` tells what is missing.
    with suppress(UnavailableError):
        focus = system.open_focus()
    with suppress(UnavailableError):
        listener = system.open_listener()
    if isinstance(backend, DryRun):
        return Desktop(backend, backend, focus, listener)
    note = DownNote(paths.state_dir() / f"keys-down-{backend.name}.json")
    return Desktop(backend, Programs(), focus, listener, note)


def diagnose() -> list[Finding]:
    """Tries each part for real, and sends no input."""
    system, name = this_system(), system_name()
    findings = [
        _try("input", system.open_backend, f"keys and mouse go through the {name} back end"),
        _try("focus", system.open_focus, "profiles follow the focused window"),
        _try("hotkey", system.open_listener, "the pause hotkey is heard in every window"),
        *getattr(system, "remarks", list)(),  # limits of parts that do open
    ]
    return list({finding.topic: finding for finding in findings}.values())


def _try(topic: str, open_part: Callable[[], Backend | Focus | KeyListener], works: str) -> Finding:
    try:
        open_part().close()
    except UnavailableError as error:
        return Finding(topic, "fail" if topic == "input" else "warn", error.cause, error.fix)
    return Finding(topic, "ok", works)
