"""Tries each thing that casting depends on, and names the fix for what fails."""

import time
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile
from pathlib import Path

from jutsud import paths
from jutsud.actions.desktop import diagnose
from jutsud.actions.finding import Finding
from jutsud.capture.frame import FPS
from jutsud.capture.sources import read_source
from jutsud.daemon.client import Client, NotRunningError
from jutsud.daemon.protocol import Preview, Status
from jutsud.daemon.setup import read_table
from jutsud.errors import JutsudError
from jutsud.learn.personal import load_vision
from jutsud.sequence.caster import Caster
from jutsud.table.files import user_table
from jutsud.table.model import Settings
from jutsud.ui.hints import light_hint

_LOOK_S = 1.5  # a camera's exposure takes about a second to settle
_FEWEST_FPS = 0.7 * FPS

_Look = list[tuple[float, float]]  # each frame's time and brightness


def examine(config: Path | None, source: str | None) -> Iterator[Finding]:
    try:
        with Client() as client:
            daemon = client.status()
    except NotRunningError:
        daemon = None
    settings = Settings()
    try:
        path = config or (Path(daemon.table) if daemon else user_table())
        settings = read_table(path).settings
        yield Finding("table", "ok", str(path))
    except JutsudError as error:
        yield Finding("table", "fail", str(error), "Mend it with `jutsud edit`.")
    yield _models(settings)
    yield from _camera(source or str(settings.camera), None if source else daemon)
    yield from diagnose()


def _models(settings: Settings) -> Finding:
    folder = settings.models or paths.MODELS
    try:
        load_vision(folder)
    except JutsudError as error:
        return Finding("models", "fail", str(error))
    caster = Caster(settings, (), folder)
    if caster.fallback_reason:
        return Finding("models", "warn", "The per-sign fallback is in use.", caster.fallback_reason)
    return Finding("models", "ok", f"{folder}, with the {caster.recognizer} recognizer")


def _camera(source: str, daemon: Status | None) -> Iterator[Finding]:
    if daemon and daemon.state in ("paused", "lent"):
        cause = f"Not tried, as it is {daemon.state}."
        yield Finding("camera", "warn", cause, "Try again while jutsud is watching or stopped.")
        return
    try:
        look = _look_through(daemon) if daemon else _look_at(source)
    except JutsudError as error:
        yield Finding("camera", "fail", str(error))
        return
    name = daemon.camera if daemon else source
    (first_t, _), (last_t, brightness) = look[0], look[-1]
    fps = (len(look) - 1) / max(last_t - first_t, 1 / FPS)
    if fps < _FEWEST_FPS:
        fix = "Add light, as cameras slow down in the dark, or try another USB port."
        yield Finding("camera", "warn", f"{name} gives only {fps:.0f} frames a second", fix)
    else:
        yield Finding("camera", "ok", f"{name} gives {fps:.0f} frames a second")
    fix = light_hint(brightness)
    yield Finding("light", "warn" if fix else "ok", f"brightness {brightness:.0%}", fix or None)


def _look_at(source: str) -> _Look:
    with closing(read_source(source)) as frames:
        first = next(frames)
        rest = takewhile(lambda frame: frame.t < first.t + _LOOK_S, frames)
        return [(frame.t, float(frame.image.mean()) / 255) for frame in (first, *rest)]


def _look_through(daemon: Status) -> _Look:
    """The daemon has the camera, and shares what it sees."""
    look: _Look = []
    with Client() as client:
        client.subscribe(preview=True)
        deadline = time.monotonic() + _LOOK_S
        while (left_s := deadline - time.monotonic()) > 0:
            if isinstance(event := client.next_event(left_s), Preview):
                look.append((event.t, event.brightness))
    if not look:
        raise JutsudError(daemon.trouble or "No frame has come yet. Try again in a moment.")
    return look
