"""How what a player taught changes the shipped models' scores."""

from typing import Protocol

from jutsud.vision.observation import Floats
from jutsud.vision.reader import CropReading


class Adapter(Protocol):
    @property
    def signs(self) -> tuple[str, ...]:
        """The taught signs' names."""

    def adjust(self, reading: CropReading) -> Floats:
        """Probabilities in the order of CLASSES, then `signs`."""
