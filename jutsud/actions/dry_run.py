"""A back end, a launcher and a pad that log what the real ones would do."""

import logging
import math
import time
from collections.abc import Callable, Iterator, Sequence

from jutsud.actions.backend import Backend, Switch, Switches
from jutsud.actions.programs import without_secrets
from jutsud.table.keys import MOUSE_BUTTONS
from jutsud.table.model import Request
from jutsud.table.spelling import without_link
from jutsud.text import printable

log = logging.getLogger(__name__)

_MOTION_INTERVAL_S = 0.5  # steering would fill the log


class DryRun(Backend):
    name = "dry run"
    _motion_logged_at = -math.inf

    def find(self, key: str) -> Switches:
        if key in MOUSE_BUTTONS:
            return (Switch("button", key.removeprefix("mouse_")),)
        return (Switch("key", key),)

    def spell(self, text: str) -> Iterator[Switches]:
        log.info("Would type %d characters", len(text))
        return (() for _ in text)  # takes as long as typing, and shows nothing of the text

    def send(self, switch: Switch, down: bool) -> None:
        log.info("Would %s %s %s", "press" if down else "release", switch.kind, switch.code)

    def scroll(self, up_notches: int) -> None:
        self._log_motion(f"Would scroll {up_notches}")

    def move(self, right_px: int, down_px: int) -> None:
        self._log_motion(f"Would move the mouse by {right_px}, {down_px}")

    def point(self, x: float, y: float) -> None:
        self._log_motion(f"Would point at {x:.0%}, {y:.0%}")

    def plug(self, wanted: bool) -> None: ...

    def tilt(self, stick: str, right: float, up: float) -> None:
        self._log_motion(f"Would tilt {stick} to {right:.2f}, {up:.2f}")

    def run(self, argv: Sequence[str], on_failure: Callable[[str], None]) -> None:
        log.info("Would run %s", printable(without_link(argv[0])))  # arguments may be secret

    def open(self, target: str, on_failure: Callable[[str], None]) -> None:
        log.info("Would open %s", printable(without_secrets(target)))

    def request(self, step: Request, on_failure: Callable[[str], None]) -> None:
        log.info("Would send a %s request", step.http_method)

    def _log_motion(self, line: str) -> None:
        if time.monotonic() - self._motion_logged_at >= _MOTION_INTERVAL_S:
            self._motion_logged_at = time.monotonic()
            log.info("%s", line)
