"""A pause outlasts the daemon. Each kind is an empty file, which no crash leaves half written."""

import logging
from typing import NamedTuple

from jutsud import paths

log = logging.getLogger(__name__)

_FILES = "paused", "paused-by-jutsu"


class Pauses(NamedTuple):
    by_user: bool
    by_jutsu: bool


def load_pauses() -> Pauses:
    return Pauses(*((paths.state_dir() / name).exists() for name in _FILES))


def store_pauses(pauses: Pauses) -> None:
    try:
        for name, paused in zip(_FILES, pauses, strict=True):
            if paused:
                (paths.state_dir() / name).touch()
            else:
                (paths.state_dir() / name).unlink(missing_ok=True)
    except OSError as error:
        log.warning("Cannot store the pause in %s: %s", paths.state_dir(), error.strerror)
