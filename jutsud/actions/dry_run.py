"""A back end and a launcher that log what the real ones would do."""

import logging
from collections.abc import Callable, Iterator, Sequence

from jutsud.actions.backend import Switch, Switches

log = logging.getLogger(__name__)


class DryRun:
    name = "dry run"

    def find(self, key: str) -> Switches:
        return (Switch("key", key),)

    def spell(self, text: str) -> Iterator[Switches]:
        log.info("Would type %d characters", len(text))
        return (() for _ in text)  # takes as long as typing, and shows nothing of the text

    def send(self, switch: Switch, down: bool) -> None:
        log.info("Would %s %s %s", "press" if down else "release", switch.kind, switch.code)

    def scroll(self, up_notches: int) -> None:
        log.info("Would scroll %d", up_notches)

    def move(self, right_px: int, down_px: int) -> None:
        log.info("Would move the mouse by %d, %d", right_px, down_px)

    def run(self, argv: Sequence[str], on_failure: Callable[[str], None]) -> None:
        log.info("Would run %s", argv[0])  # arguments may hold a password

    def open(self, target: str, on_failure: Callable[[str], None]) -> None:
        log.info("Would open %s", target)

    def close(self) -> None: ...
