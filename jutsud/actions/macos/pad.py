"""macOS lets only signed drivers make a game controller."""

from jutsud.actions.finding import UnavailableError
from jutsud.actions.pad import PadDevice


def open_pad() -> PadDevice:
    raise UnavailableError(
        "macOS has no virtual pad", "use keys and the mouse in the table, in place of the pad"
    )
