"""The virtual Xbox pad, as the performer uses it and as a system's driver takes it."""

from collections.abc import Collection, Mapping
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from jutsud.actions.backend import Switch

Tilt = tuple[float, float]  # right and up, each from -1 to 1
STICKS = ("left_stick", "right_stick")


class Pad(Protocol):
    def plug(self, wanted: bool) -> None:
        """Makes the pad exist, or not. Raises JutsudError where it cannot."""

    def send(self, switch: Switch, down: bool) -> None: ...

    def tilt(self, stick: str, right: float, up: float) -> None: ...


class PadReport(NamedTuple):
    """The whole state of the pad."""

    pressed: Collection[str] = ()  # by their names in the table
    left_stick: Tilt = (0.0, 0.0)
    right_stick: Tilt = (0.0, 0.0)


class PadDevice(Protocol):
    def report(self, report: PadReport) -> None: ...

    def close(self) -> None: ...


def direction(pressed: Collection[str], prefix: str) -> tuple[int, int]:
    """Right and up, from the four controls whose names start so. Opposite ones cancel."""
    right, left, up, down = (
        f"{prefix}_{way}" in pressed for way in ("right", "left", "up", "down")
    )
    return right - left, up - down


def pad_report(pressed: Collection[str], tilts: Mapping[str, Tilt]) -> PadReport:
    """Along each axis, a direction that is pressed overrides steering."""

    def tilt(stick: str) -> Tilt:
        right, up = direction(pressed, f"pad_{stick}")
        steered_right, steered_up = (max(-1.0, min(1.0, axis)) for axis in tilts.get(stick, (0, 0)))
        return right or steered_right, up or steered_up

    return PadReport(pressed, *map(tilt, STICKS))


def open_pad_device(system: str) -> PadDevice:
    """Raises UnavailableError, with what to do, where there can be none."""
    folder = "linux" if system in ("x11", "wayland") else system
    return cast(PadDevice, import_module(f"jutsud.actions.{folder}.pad").open_pad())
