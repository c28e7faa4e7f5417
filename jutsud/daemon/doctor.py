"""Tries each thing that casting depends on, and names the fix for what fails."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from jutsud import paths
from jutsud.actions.desktop import diagnose, open_focus
from jutsud.actions.finding import Finding, UnavailableError
from jutsud.actions.focus import profile_for
from jutsud.capture.frame import FPS
from jutsud.capture.sources import read_source
from jutsud.daemon.client import Client, NotRunningError
from jutsud.daemon.protocol import Preview, Status
from jutsud.daemon.setup import camera_of
from jutsud.errors import JutsudError
from jutsud.learn.personal import load_vision
from jutsud.learn.store import lost_signs, taught_signs
from jutsud.rules import Rules
from jutsud.table.files import user_table
from jutsud.table.loading import load_table
from jutsud.table.model import Table
from jutsud.vision.hints import Adviser
from jutsud.vision.pipeline import Vision

_SAMPLE_S = 2.0  # a camera's exposure takes about a second to settle
_FEWEST_FPS = 0.7 * FPS
_COVERED = "The camera is covered, or shows a still picture. Open its shutter."


class _Sample(NamedTuple):
    camera: str
    times: list[float]
    brightness: float  # of the last frame
    hints: list[str]


def examine(config: Path | None, source: str | None) -> Iterator[Finding]:
    try:
        with Client() as client:
            daemon = client.status()
    except NotRunningError:
        daemon = None
    table = Table()
    try:
        path = config or (Path(daemon.table) if daemon else user_table())
        table = load_table(path, taught_signs(), lost_signs())
        notice = table.missing_notice()
        yield Finding("table", "warn" if notice else "ok", str(path), notice)
    except JutsudError as error:
        yield Finding("table", "fail", str(error), "Mend it with `jutsud edit`.")
    vision = None
    try:
        vision = load_vision(table.settings.models or paths.MODELS)
        yield _recognizer(table)
    except JutsudError as error:
        yield Finding("models", "fail", str(error))
    yield from _camera(source or camera_of(table), None if source else daemon, table, vision)
    yield from diagnose(pad=table.uses_pad)
    yield from _focused_program(table)


def _recognizer(table: Table) -> Finding:
    rules = Rules(table)
    if rules.fallback_reason:
        return Finding("models", "warn", "The per-sign fallback is in use.", rules.fallback_reason)
    folder = table.settings.models or paths.MODELS
    return Finding("models", "ok", f"{folder}, with the {rules.recognizer} recognizer")


def _focused_program(table: Table) -> Iterator[Finding]:
    with suppress(UnavailableError), closing(open_focus()) as focus:  # `diagnose` says why not
        if (window := focus.current()) and window.app:
            profile = profile_for(table, window)
            chosen = f"the profile {profile}" if profile else "no profile"
            yield Finding("program", "ok", f"{window.app} has the focus, and selects {chosen}")


def _camera(
    source: str | None, daemon: Status | None, table: Table, vision: Vision | None
) -> Iterator[Finding]:
    if daemon and daemon.state in ("paused", "lent", "locked"):
        cause = f"Not tried, as jutsud is {daemon.state}."
        yield Finding("camera", "warn", cause, "Try again while jutsud is watching or stopped.")
        return
    try:
        if daemon:
            sample = _sample_through(daemon)
        else:
            sample = _sample_source(source, table.settings.rotate, vision or Vision())
    except JutsudError as error:
        yield Finding("camera", "fail", str(error))
        return
    fps = (len(sample.times) - 1) / max(sample.times[-1] - sample.times[0], 1 / FPS)
    if fps < _FEWEST_FPS:
        fix = "Add light, as cameras slow down in the dark, or try another USB port."
        yield Finding(
            "camera", "warn", f"{sample.camera} gives only {fps:.0f} frames a second", fix
        )
    else:
        yield Finding("camera", "ok", f"{sample.camera} gives {fps:.0f} frames a second")
    yield from _picture(sample)


def _picture(sample: _Sample) -> Iterator[Finding]:
    """Where the hands are is no finding: they have just typed this command."""
    if turned := next((hint for hint in sample.hints if "`rotate`" in hint), None):
        yield Finding("rotation", "warn", turned)
    fix = next((hint for hint in sample.hints if "light" in hint), None)
    yield Finding("light", "warn" if fix else "ok", f"brightness {sample.brightness:.0%}", fix)


def _sample_source(source: str | None, rotate: int, vision: Vision) -> _Sample:
    with closing(read_source(source, rotate)) as stream:
        first = next(stream)
        frames = [first, *takewhile(lambda frame: frame.t < first.t + _SAMPLE_S, stream)]
    if (last := frames[-1]).covered:
        raise JutsudError(_COVERED)
    adviser = Adviser(vision)
    *_, hints = (adviser.hints(frame, rotate=rotate) for frame in frames)
    name = last.camera or str(source)
    return _Sample(name, [frame.t for frame in frames], float(last.image.mean()) / 255, hints)


def _sample_through(daemon: Status) -> _Sample:
    """The daemon has the camera, and shares what it sees."""
    previews: list[Preview] = []
    with Client() as client:
        client.subscribe(preview=True)
        deadline = time.monotonic() + _SAMPLE_S
        while (left_s := deadline - time.monotonic()) > 0:
            if isinstance(event := client.next_event(left_s), Preview):
                previews.append(event)
    if not previews:
        waiting = "No frame has come yet. Try again in a moment."
        raise JutsudError(daemon.trouble or (_COVERED if daemon.state == "covered" else waiting))
    last = previews[-1]
    return _Sample(daemon.camera, [seen.t for seen in previews], last.brightness, last.hints)
